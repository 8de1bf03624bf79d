#!/bin/sh
# Gradescope runs this for each submission. `judge export --to gradescope` wrote it.
set -eu
root=$(dirname "$(readlink -f "$0")")
[ -d "$root/source/set" ] || root=$(dirname "$root")
cd "$root/source/set"
# The system's compilers come first: a spare user id cannot reach any in root's home folder.
PATH=/usr/local/bin:/usr/bin:/bin:$PATH

# Where the kernel has no Landlock, programs run under a spare user id. It needs no account, and
# can enter neither the autograder's folder nor anything that is made from here on.
chmod go= "$root"
umask 077
JUDGE_SPARE_UID=$((50000 + $$ % 9000))
while getent passwd "$JUDGE_SPARE_UID" > /dev/null; do JUDGE_SPARE_UID=$((JUDGE_SPARE_UID + 1)); done
TMPDIR=$(mktemp -d /tmp/autograder.XXXXXX)
trap 'rm -rf "$TMPDIR"' EXIT
export JUDGE_SPARE_UID TMPDIR JUDGE_CACHE_DIR="$TMPDIR/cache"

../judge autograde "$root" --jobs 1 @OPTIONS@
