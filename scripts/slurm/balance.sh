#!/usr/bin/env bash
# Submits `hpchess balance` to Slurm: an array of shards, and a job that merges them once all have succeeded.
# A task that is requeued carries on from its last finished game, and so does the whole run if submitted again.
#
# usage: balance.sh SHARDS DIR BALANCE-ARGUMENTS...
#   e.g. CPUS=16 balance.sh 40 runs/idea --variant idea.toml --games 100000 --nodes 20000
#
# The current folder, DIR, the ruleset and hpchess must have the same paths on every node, since Slurm copies none
# of them. The report is DIR/report.html.
# HPCHESS names the program (default: from PATH), and CPUS the cores of each task (default: 1). sbatch's own
# variables, such as SBATCH_PARTITION, SBATCH_ACCOUNT, SBATCH_TIMELIMIT and SBATCH_CLUSTERS, choose the rest.
# It prints the ids of the array and of the merge job.
set -euo pipefail

fail() { echo "balance.sh: $*" >&2; exit 2; }

[ $# -ge 3 ] || fail "usage: balance.sh SHARDS DIR BALANCE-ARGUMENTS..."
shards=$1 dir=$2 cpus=${CPUS:-1}
shift 2
is_count() { [[ $1 =~ ^[1-9][0-9]{0,2}$ ]] && [ "$1" -le "$2" ]; }
is_count "$shards" 200 || fail "SHARDS is a number from 1 to 200"
is_count "$cpus" 256 || fail "CPUS is a number from 1 to 256"
hpchess=$(command -v "${HPCHESS:-hpchess}") || fail "hpchess is not on PATH; set HPCHESS"
hpchess=$(realpath "$hpchess")
# Slurm reads a log's whole path as a pattern, so the part that the current folder gives must be escaped too.
[[ $dir == /* ]] || dir=$PWD/$dir
[[ $dir != *\\* ]] || fail "Slurm cannot name its logs in a folder with a backslash"
mkdir -p "$dir/logs"
logs=${dir//%/%%}/logs

# Prints `ID` or `ID;CLUSTER`. Arguments reach each job as its own, so no shell reads them twice.
submit() { sbatch --parsable --requeue --open-mode=append --nodes=1 --ntasks=1 "$@"; }

answer=$(submit --job-name=hpchess-balance --array="1-$shards" --cpus-per-task="$cpus" \
  --output="$logs/shard-%a.log" /dev/stdin "$hpchess" "$dir" "$shards" "$@" <<'JOB'
#!/bin/sh
hpchess=$1 dir=$2 shards=$3
shift 3
exec "$hpchess" balance "$@" --threads "$SLURM_CPUS_PER_TASK" \
  --shard "$SLURM_ARRAY_TASK_ID/$shards" --out "$dir/shards/$SLURM_ARRAY_TASK_ID"
JOB
)
IFS=';' read -r array cluster <<<"$answer"
# Given several clusters, sbatch chooses anew for each job, and an id means something only on its own.
if [ -n "${SBATCH_CLUSTERS:-}${SLURM_CLUSTERS:-}" ] && [ -n "$cluster" ]; then
  export SBATCH_CLUSTERS=$cluster SLURM_CLUSTERS=$cluster
fi

folders=()
for ((shard = 1; shard <= shards; shard++)); do folders+=("$dir/shards/$shard"); done
answer=$(submit --job-name=hpchess-report --dependency="afterok:$array" --kill-on-invalid-dep=yes \
  --output="$logs/report.log" /dev/stdin "$hpchess" report "${folders[@]}" --out "$dir" <<'JOB'
#!/bin/sh
exec "$@"
JOB
) || fail "the merge was refused, but the array $array is queued: cancel it, or run hpchess report once it ends"

echo "$array ${answer%%;*}"
