#!/bin/sh
# One round of tuning the hand-written evaluation: plays it against itself under many rulesets, and prints the
# weights that fit those games best. Paste them into crates/engine/src/strategy/*/weights.rs, test them with
# hpchess match, and run another round with a new seed.
#
# Usage: scripts/fit-weights.sh FOLDER [SEED]
# The fit takes every run in FOLDER/battle and FOLDER/hitpoint, so earlier rounds count too, as does any other
# run of hpchess datagen that you put there. RULESETS, GAMES and NODES size a round.
# HPCHESS and FIT name programs to use instead of release builds.
set -eu

folder=${1:?usage: scripts/fit-weights.sh FOLDER [SEED]}
seed=${2:-1}
manifest=$(dirname "$0")/../Cargo.toml

cargo_run() { cargo run --release --locked --quiet --manifest-path "$manifest" "$@"; }
release_hpchess() { cargo_run --bin hpchess -- "$@"; }
release_fit() { cargo_run --package hpchess-lab --example fit_weights -- "$@"; }

# Sets $drawn to one of the arguments. The generator is written out so that a seed means the same in any shell.
state=$seed
draw() {
    state=$(((state * 1103515245 + 12345) % 2147483648))
    shift $((state / 65536 % $#))
    drawn=$1
}

# Sets $drawn to about this many hundredths, and at most 99.
about() {
    draw 50 70 85 100 100 120 150 200
    drawn=$((($1 * drawn + 9999) / 10000))
    drawn=$((drawn > 99 ? 99 : drawn))
}

# Prints a ruleset. Its pieces vary around a usual blow, and a usual number of blows that they survive.
ruleset() {
    printf 'base = "%s"\n\n[pieces]\n' "$1"
    draw 2 3 4 6 9 && blow=$drawn
    if [ "$1" = battle ]; then draw 80 130 180 250 400; else draw 130 200 300 500 800; fi
    life=$((blow * drawn))
    draw 1 1 2 3 && royal=$drawn
    for piece in pawn knight bishop rook queen king; do
        case $piece in
            pawn) about $((life * 3 / 4)) ;;
            king) about $((life * royal)) ;;
            *) about $life ;;
        esac
        hp=$drawn
        about $((blow * 90))
        echo "$piece = { hp = $hp, attack = $drawn }"
    done
    printf '\n[rules]\n'
    if [ "$1" = battle ]; then
        draw always always in-reach never && echo "retaliation = \"$drawn\""
        draw 0 0 20 40 && [ "$drawn" -eq 0 ] || echo "quiet_moves = $drawn"
    else
        draw 0 1 2 2 4 && echo "heal = $((blow * drawn / 2))"
        draw 0 1 1 1 2 && echo "fatigue = $drawn"
    fi
}

# Plays a variant, into a run of this name.
play() {
    ${HPCHESS:-release_hpchess} datagen --variant "$1" --no-network --games "${GAMES:-50}" \
        --nodes "${NODES:-500}" --seed "$seed" --out "$folder/$game/$seed-$2" >&2
}

mkdir -p "$folder/rulesets"
for preset in battle-tuned hitpoint-quick; do
    game=${preset%%-*}
    play "$game" "$game"
    play "$preset" "$preset"
    for number in $(seq "${RULESETS:-22}"); do
        file=$folder/rulesets/$game-$seed-$number.toml
        ruleset "$game" >"$file"
        play "$file" "$number"
    done
done
for game in battle hitpoint; do
    ${FIT:-release_fit} "$folder/$game"/*
done
