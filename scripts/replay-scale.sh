#!/usr/bin/env bash
# Shows how `hpchess replay` scales from 10,000 games to 100,000: its peak memory, and the ratio of its times.
# The games are the engine's own, of both kinds. It needs GNU time, and about 200 MB in the temporary folder.
#
# usage: scripts/replay-scale.sh [HPCHESS]    (default: build it with cargo)
set -euo pipefail
source "$(dirname "$0")/measuring.sh" "$@"

tenfold() { for _ in {1..10}; do cat "$1"; done >"$2"; }

printf 'go\n%.0s' {1..400} >commands
for variant in hitpoint battle; do
  for seed in {1..5}; do
    "$hpchess" play --variant $variant --side both --level 4 --seed "${seed}000" <commands >/dev/null
  done
done
cat hpchess-*.pgn >10.pgn
for games in 10 100 1000 10000; do tenfold $games.pgn ${games}0.pgn; done

printf '%8s %8s %12s %9s %9s %9s\n' games 'file MB' 'plies a game' 'wall s' 'CPU s' 'peak MB'
for games in 10000 100000; do
  env time -o usage -f '%e %U %S %M' "$hpchess" replay --json $games.pgn >summaries
  [ "$(wc -l <summaries)" -eq $games ] || { echo "replay did not report $games games" >&2; exit 1; }
  plies=$(grep -o '"plies":[0-9]*' summaries | awk -F: '{ sum += $2 } END { print sum }')
  echo "$games $(wc -c <$games.pgn) $plies $(cat usage)"
done | awk '
  {
    wall[NR] = $4; cpu[NR] = $5 + $6
    printf "%8d %8.1f %12.0f %9.2f %9.2f %9.1f\n", $1, $2 / 1e6, $3 / $1, wall[NR], cpu[NR], $7 * 1024 / 1e6
  }
  END { if (NR == 2) printf "Ten times the games took %.1f times the CPU time, and %.1f times the wall time.\n", cpu[2] / cpu[1], wall[2] / wall[1] }'
