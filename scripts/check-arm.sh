#!/usr/bin/env bash
# Builds the engine for 64-bit Arm, runs it under emulation, and checks that it searches exactly as it does here:
# the same nodes, moves and scores in `bench`, which uses both networks, and under a ruleset that has none.
#
# It needs `rustup target add aarch64-unknown-linux-gnu`, and Debian's gcc-aarch64-linux-gnu, libc6-dev-arm64-cross
# and qemu-user.
#
# usage: scripts/check-arm.sh
set -euo pipefail

fail() { echo "FAILED: $*" >&2; exit 1; }

arm=aarch64-unknown-linux-gnu
for tool in aarch64-linux-gnu-gcc qemu-aarch64; do command -v $tool >/dev/null || fail "$tool is missing"; done
[ "$(rustc --print host-tuple)" != $arm ] || fail "this machine is the one to compare with"
repo=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# The program in a package of its own, which spares building the server twice.
version=$(sed -n 's/^version = //p' "$repo/Cargo.toml")
mkdir src
cp "$repo/src/bin/hpchess-engine.rs" src/main.rs
cp "$repo/Cargo.lock" .
cat >Cargo.toml <<TOML
package = { name = "engine", version = $version, edition = "2024" }
dependencies.hpchess-engine.path = '$repo/crates/engine'
TOML
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$repo/target}
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc

# Runs the engine that its arguments name, and prints all that it finds but the time taken.
searches() {
  "$@" bench | sed -E 's/ [0-9]+ nps$//'
  for preset in hitpoint-quick battle-tuned vanguard; do
    # Its input stays open until it has answered.
    coproc ENGINE { "$@"; }
    printf 'setoption name UCI_Variant value %s\nposition startpos moves e2e4\ngo nodes 200000\n' $preset >&"${ENGINE[1]}"
    sed -E '/^bestmove/q; s/ (time|nps) [0-9]+//g' <&"${ENGINE[0]}"
    echo quit >&"${ENGINE[1]}"
    wait
  done
}

cargo build --quiet --release --target host-tuple --target $arm
searches "$CARGO_TARGET_DIR/$(rustc --print host-tuple)/release/engine" >here.txt
searches qemu-aarch64 -L /usr/aarch64-linux-gnu "$CARGO_TARGET_DIR/$arm/release/engine" >arm.txt
grep -v '^info depth' arm.txt
! grep -i error here.txt || fail "the engine refused a command"
[ "$(grep -c '^bestmove [a-h]' here.txt)" = 2 ] || fail "the engine did not search"
diff here.txt arm.txt || fail "the engine searches differently on Arm"
echo "PASSED: all $(wc -l <arm.txt) lines are the same on Arm."
