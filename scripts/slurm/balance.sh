#!/usr/bin/env bash
# Submits `hpchess balance` to Slurm: an array of shards, and a job that merges them once all have succeeded.
# A task that is requeued carries on from its last finished game, and so does the whole run if submitted again.
#
# usage: balance.sh SHARDS DIR BALANCE-ARGUMENTS...
#   e.g. CPUS=16 balance.sh 40 runs/idea --variant idea.toml --games 100000 --nodes 20000
#
# DIR, the ruleset and hpchess must be on a file system that the nodes share. The report is DIR/report.html.
# HPCHESS names the program (default: from PATH), and CPUS the cores of each task (default: 1). sbatch's own
# variables, such as SBATCH_PARTITION, SBATCH_ACCOUNT and SBATCH_TIMELIMIT, choose the rest.
# It prints the ids of the array and of the merge job.
set -euo pipefail

fail() { echo "balance.sh: $*" >&2; exit 2; }

[ $# -ge 3 ] || fail "usage: balance.sh SHARDS DIR BALANCE-ARGUMENTS..."
shards=$1 dir=$2
shift 2
[[ $shards =~ ^[1-9][0-9]{0,2}$ ]] && [ "$shards" -le 200 ] || fail "SHARDS is a number from 1 to 200"
hpchess=$(command -v "${HPCHESS:-hpchess}") || fail "hpchess is not on PATH; set HPCHESS"
hpchess=$(realpath "$hpchess")
[[ $dir != *\\* ]] || fail "Slurm cannot name its logs in a folder with a backslash"
mkdir -p "$dir/logs"
logs=${dir//%/%%}/logs

# Arguments reach each job as its own, so no shell reads them twice.
submit() { sbatch --parsable --requeue --open-mode=append "$@" | cut -d';' -f1; }

array=$(submit --job-name=hpchess-balance --array="1-$shards" --cpus-per-task="${CPUS:-1}" \
  --output="$logs/shard-%a.log" /dev/stdin "$hpchess" "$dir" "$shards" "$@" <<'JOB'
#!/usr/bin/env bash
exec "$1" balance "${@:4}" --threads "$SLURM_CPUS_PER_TASK" \
  --shard "$SLURM_ARRAY_TASK_ID/$3" --out "$2/shards/$SLURM_ARRAY_TASK_ID"
JOB
)

merge=$(submit --job-name=hpchess-report --dependency="afterok:$array" --kill-on-invalid-dep=yes \
  --output="$logs/report.log" /dev/stdin "$hpchess" "$dir" "$shards" <<'JOB'
#!/usr/bin/env bash
folders=()
for ((shard = 1; shard <= $3; shard++)); do folders+=("$2/shards/$shard"); done
exec "$1" report "${folders[@]}" --out "$2"
JOB
)

echo "$array $merge"
