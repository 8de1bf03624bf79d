#!/bin/sh
# Gradescope runs this once, to build the autograder. `judge export --to gradescope` wrote it.
set -eu
source=$(dirname "$(readlink -f "$0")")
chmod +x "$source/judge"
cd "$source/set"

packages=
need() { command -v "$1" > /dev/null || packages="$packages $2"; }
@NEEDS@
if [ -n "$packages" ]; then
  apt-get update
  # shellcheck disable=SC2086
  DEBIAN_FRONTEND=noninteractive apt-get install --yes $packages
fi
[ ! -e autograder-setup.sh ] || bash -e autograder-setup.sh

# As in run_autograder.
PATH=/usr/local/bin:/usr/bin:/bin:$PATH
# The build fails, rather than the students, if a reference solution does not pass here.
JUDGE_CACHE_DIR=$(mktemp -d)
trap 'rm -rf "$JUDGE_CACHE_DIR"' EXIT
export JUDGE_CACHE_DIR
@TRIALS@
