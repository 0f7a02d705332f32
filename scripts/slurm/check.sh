#!/usr/bin/env bash
# Runs balance.sh on a real one-node Slurm, kills a task midway, and checks that Slurm requeues it, that it keeps
# its games, and that the merged run equals one process's, byte for byte.
#
# The cluster lives in a temporary folder, and in a network namespace that has only loopback. It needs root, and
# Debian's slurm-wlm, munge and iproute2.
#
# usage: scripts/slurm/check.sh HPCHESS
set -euo pipefail

fail() { echo "FAILED: $*" >&2; exit 1; }

[ $# -eq 1 ] || fail "usage: check.sh HPCHESS"
for tool in slurmctld slurmd sbatch munged ip unshare; do
  command -v $tool >/dev/null || fail "$tool is missing: apt-get install slurm-wlm munge iproute2"
done
[ "$(id -u)" = 0 ] || fail "slurmd must run as root"
[ -n "${IN_NAMESPACE:-}" ] || IN_NAMESPACE=1 exec unshare --net --uts "$0" "$@"
ip link set lo up
# Slurm's lookups find no IPv4 on a machine whose only address is 127.0.0.1.
ip address add 127.0.0.2/8 dev lo
hostname localhost

export HPCHESS
HPCHESS=$(realpath "$1")
here=$(dirname "$(realpath "$0")")
work=$(mktemp -d)
chmod 755 "$work"
cd "$work"
daemons=()
stop() {
  scancel --quiet --user=root 2>/dev/null || true
  kill "${daemons[@]}" 2>/dev/null || true
  wait
  rm -rf "$work"
}
trap stop EXIT

# Repeats a command until it succeeds, for two minutes at most.
await() {
  local deadline=$((SECONDS + 120))
  until "$@"; do
    ((SECONDS < deadline)) || { tail -n 20 "$work"/*.log >&2; fail "timed out waiting for: $*"; }
    sleep 0.1
  done
}

export SLURM_CONF=$work/slurm.conf
mkdir state spool
cat >slurm.conf <<CONF
ClusterName=check
SlurmctldHost=localhost(127.0.0.1)
SlurmUser=root
# A requeued job waits for its old credential to expire, which by default takes two minutes.
AuthInfo=socket=$work/munge.socket,cred_expire=5
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/slurmd.pid
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
SchedulerParameters=sched_interval=1,batch_sched_delay=0
MpiDefault=none
NodeName=localhost NodeAddr=127.0.0.1 CPUs=2
PartitionName=all Nodes=localhost Default=YES State=UP
CONF

(umask 077; head -c 128 /dev/urandom >munge.key)
munged --foreground --key-file=munge.key --socket="$work/munge.socket" --pid-file=munge.pid \
  --seed-file=munge.seed >munged.log 2>&1 &
daemons+=($!)
await test -S munge.socket
slurmctld -D >slurmctld.log 2>&1 &
daemons+=($!)
slurmd -D -N localhost >slurmd.log 2>&1 &
daemons+=($!)
is_idle() { [ "$(sinfo --noheader --format=%T 2>/dev/null)" = idle ]; }
await is_idle

# A per cent sign and a space, in the current folder and in the run's.
mkdir "100%x" && cd "100%x"
run=(--variant battle --games 240 --nodes 2000 --seed 7 --skill 3)
read -r array merge < <("$here/balance.sh" 4 "my run" "${run[@]}")
echo "Submitted the array $array and the merge job $merge."

victim="my run/shards/1/games.pgn"
games() { grep -cs '^\[Event ' "$1" || true; }
is_under_way() { [ -f "$victim" ] && [ "$(games "$victim")" -ge 10 ]; }
await is_under_way
# As pre-emption would, this kills the task and puts it back in the queue.
scontrol requeue "${array}_1"
is_pending() { [ "$(squeue --noheader --format=%T --jobs="${array}_1")" = PENDING ]; }
await is_pending
saved=$(games "$victim")
[ "$saved" -lt 60 ] || fail "task 1 finished before it was killed"
echo "Task 1 was killed with $saved of its 60 games saved."
[ ! -e "my run/report.json" ] || fail "the merge did not wait for task 1"

has_ended() { [ -z "$(squeue --noheader)" ]; }
await has_ended
scontrol show job "${array}_1" | grep -q 'Restarts=1' || fail "task 1 was not requeued"
scontrol show job "$merge" | grep -q 'JobState=COMPLETED' || { tail "my run"/logs/* >&2; fail "the merge failed"; }
grep "^Carrying on from" "my run/logs/shard-1.log" || fail "task 1 started afresh"

"$HPCHESS" balance "${run[@]}" --out alone >/dev/null
for file in games.pgn skill.pgn report.json report.html; do
  cmp "my run/$file" "alone/$file" || fail "$file differs from one process's"
done
echo "PASSED: the merged run equals one process's."
