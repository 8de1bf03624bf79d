#!/bin/bash
# Grades a class as a Slurm job array, then merges the shards into OUT.
#
#   grade.sh SHARDS OUT [ARGUMENTS OF judge grade...]
#   grade.sh 8 results hw3.zip --assignment hw3 --roster class.xlsx
#   TASKS=3 grade.sh 8 results hw3.zip ...        run only shard 3 again, then merge
#
# Run it in the problem set, on a file system that the nodes share, with judge on PATH.
# SBATCH_PARTITION and its kin choose the nodes: they should all have the same processor.
set -euo pipefail
shards=$1 out=$2
shift 2
mkdir -p "$out/logs"
# A report of an earlier grading must not stand in for a task that dies.
[[ -n ${TASKS:-} ]] || rm -f "$out"/shard-*-of-*.json

array=$(sbatch --parsable --job-name judge --array "${TASKS:-1-$shards}" \
  --cpus-per-task "${CPUS:-1}" --output "$out/logs/shard-%a.log" /dev/stdin "$shards" "$out" "$@" <<'TASK'
#!/bin/bash
exec judge grade "${@:3}" --out "$2" --shard "$SLURM_ARRAY_TASK_ID/$1" -j "$SLURM_CPUS_PER_TASK"
TASK
)
# After any ending: merge itself names the shards that are missing.
merge=$(sbatch --parsable --job-name judge-merge --dependency "afterany:${array%%;*}" \
  --output "$out/logs/merge.log" /dev/stdin "$out" <<'MERGE'
#!/bin/bash
exec judge merge "$1"/shard-*-of-*.json --out "$1"
MERGE
)
echo "array $array, merge $merge; the table will be in $out/logs/merge.log"
