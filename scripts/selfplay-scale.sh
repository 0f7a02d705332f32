#!/usr/bin/env bash
# Shows the speed of `hpchess balance` on each core beside that of `hpchess bench`, and its peak memory at ten
# times the games. The time is the whole command's, with its PGN and report. It needs GNU time.
#
# usage: scripts/selfplay-scale.sh [HPCHESS]    (default: build it with cargo)
set -euo pipefail
source "$(dirname "$0")/measuring.sh" "$@"

cores=$(nproc)
# On every core at once, as the games will be.
for core in $(seq "$cores"); do "$hpchess" bench | tail -n 1 >"bench-$core" & done
wait
bench=$(cat bench-* | awk '{ sum += $3 } END { printf "%d", sum / NR }')
echo "bench: $bench nodes a second on each of $cores cores"

printf '%-9s %6s %8s %16s %9s %8s\n' game games 'wall s' 'nodes/s a core' 'of bench' 'peak MB'
for run in 'battle 100' 'battle 1000' 'hitpoint 40' 'hitpoint 400'; do
  read -r variant games <<<"$run"
  env time -o usage -f '%e %M' "$hpchess" balance --variant "$variant" --games "$games" --out "$run" >/dev/null
  nodes=$(awk -F'"' '/^\[NodesSearched / { sum += $2 } END { printf "%.0f", sum }' "$run/games.pgn")
  echo "$run $nodes $(cat usage)" | awk -v cores="$cores" -v bench="$bench" '{
    speed = $3 / $4 / cores
    printf "%-9s %6d %8.1f %16.0f %8.0f%% %8.1f\n", $1, $2, $4, speed, 100 * speed / bench, $5 * 1024 / 1e6
  }'
done
