#!/bin/sh
# Runs the engine's bench and Stockfish's in turn, and prints the ratio of their best speeds.
# It fails if the ratio is below the target.
#
# Usage: scripts/search-speed.sh [ROUNDS]
# STOCKFISH names the Stockfish program; the default is where Debian puts it.
set -eu
cd "$(dirname "$0")/.."

stockfish=${STOCKFISH:-/usr/games/stockfish}
rounds=${1:-3}
target=2

command -v "$stockfish" >/dev/null || { echo "$stockfish is missing: install it, or set STOCKFISH" >&2; exit 2; }
cargo build --release --locked --quiet --bin hpchess-engine

for _ in $(seq "$rounds"); do
    cargo run --release --quiet --bin hpchess-engine -- bench | awk '/ nps$/ { print "hpchess", $3 }'
    "$stockfish" bench 2>&1 | awk '/^Nodes\/second/ { print "stockfish", $3 }'
done | awk -v target="$target" '
    { printf "%-9s %9d nps\n", $1, $2; if ($2 > best[$1]) best[$1] = $2 }
    END {
        if (!best["hpchess"] || !best["stockfish"]) { print "a bench printed no speed"; exit 2 }
        ratio = best["hpchess"] / best["stockfish"]
        printf "ratio %.2f (target %s)\n", ratio, target
        exit ratio < target
    }'
