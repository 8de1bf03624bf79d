#!/bin/bash
# Tries grade.sh on a real one-node Slurm: kills a task midway, resubmits it, and compares the
# marks with a single run's. Run as root, with Debian's slurmctld, slurmd, slurm-client, munge and
# iproute2. Slurm lives in namespaces and a folder of its own, and uses no cgroups.
set -euo pipefail
repository=$(cd "$(dirname "$0")/../.." && pwd)
if [[ -z ${INSIDE_TRIAL:-} ]]; then
  [[ -n ${JUDGE:-} ]] || cargo build --release --locked --manifest-path "$repository/Cargo.toml"
  work=$(mktemp -d)
  trap 'rm -rf "$work"' EXIT
  # Every daemon ends with the first process of the PID namespace.
  INSIDE_TRIAL=$work timeout 900 unshare --net --uts --pid --fork --kill-child --mount-proc "$0"
  exit
fi

work=$INSIDE_TRIAL
chmod 755 "$work"
mkdir "$work"/{bin,state,spool}
cp "${JUDGE:-$repository/target/release/judge}" "$work/bin/judge"
export PATH=$work/bin:$PATH SLURM_CONF=$work/slurm.conf JUDGE_CACHE_DIR=$work/cache
hostname localhost
ip link set lo up
# Names resolve only once there is an address besides 127.0.0.1.
ip address add 127.0.0.2/8 dev lo

cat > "$SLURM_CONF" <<CONF
ClusterName=trial
SlurmctldHost=localhost(127.0.0.1)
AuthInfo=socket=$work/munge.socket
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
JobAcctGatherType=jobacct_gather/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/slurmd.pid
SlurmctldLogFile=$work/slurmctld.log
SlurmdLogFile=$work/slurmd.log
NodeName=localhost NodeAddr=127.0.0.1 CPUs=2
PartitionName=all Nodes=localhost Default=YES State=UP
CONF
mungekey --create --keyfile "$work/munge.key"
munged --force --key-file "$work/munge.key" --socket "$work/munge.socket" --pid-file "$work/munge.pid" \
  --log-file "$work/munge.log" --seed-file "$work/munge.seed"
slurmctld
slurmd -N localhost

wait_until() {
  for _ in $(seq 3000); do "$@" && return; sleep 0.2; done
  tail "$work"/*.log >&2
  echo "never happened: $*" >&2
  exit 1
}
node_is_idle() { [[ $(sinfo --noheader --format %T) == idle ]]; }
task_runs() { squeue --noheader --array --states RUNNING --format %i | grep -qx "$1"; }
queue_is_empty() { [[ -z $(squeue --noheader) ]]; }

cd "$repository"
wait_until node_is_idle
read -r _ array _ < <(examples/slurm/grade.sh 3 "$work/sharded")
task=${array%,}_2
wait_until task_runs "$task"
sleep 2
scancel --signal KILL --full "$task"
wait_until queue_is_empty
grep 'shard-missing' "$work/sharded/logs/merge.log"
[[ ! -e $work/sharded/grades.csv ]]

TASKS=2 examples/slurm/grade.sh 3 "$work/sharded"
wait_until queue_is_empty
cat "$work/sharded/logs/merge.log"
JUDGE_CACHE_DIR=$work/other-cache judge grade -q --out "$work/single" > /dev/null
cmp "$work/single/grades.csv" "$work/sharded/grades.csv"
echo "The marks after a killed and resubmitted task equal a single run's."
