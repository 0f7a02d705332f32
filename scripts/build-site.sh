#!/usr/bin/env bash
# Writes the static site into a folder, for any file server to serve.
#
#   scripts/build-site.sh DIR
#
# It needs Rust's wasm32-unknown-unknown target, which it gets through rustup or else micromamba.
# HPCHESS may name a build of this checkout's hpchess, to save making one. WASM_PROFILE=wasm-quick is for tests.
set -euo pipefail

if [ $# != 1 ] || [[ $1 == -* ]]; then
  echo "usage: scripts/build-site.sh DIR" >&2
  exit 2
fi
mkdir -p "$1"
site=$(cd "$1" && pwd)
cd "$(dirname "$0")/.."
source scripts/wasm-rust.sh

built=$wasm_folder/modules
mkdir -p "$built"

# A module and its profile. The stack is as deep as a native thread's.
build() {
  local profile=${WASM_PROFILE:-$2}
  echo "Building the $1 module" >&2
  wasm_cargo rustc --locked --quiet -p hpchess-wasm --crate-type cdylib --features "$1" --profile "$profile" \
    -- -C "link-arg=-zstack-size=$((8 << 20))"
  cp "$wasm_folder/$wasm_target/$profile/hpchess_wasm.wasm" "$built/$1.wasm"
}
build site wasm-small
build study wasm-small
build pictures wasm-small
build engine wasm-fast
build lab wasm-fast

hpchess=("${HPCHESS:-}")
[ -n "${HPCHESS:-}" ] || hpchess=(cargo run --locked --quiet --)
"${hpchess[@]}" static-site "$site" "$built"/*.wasm crates/engine/networks/*.nnue
echo "The site is in $site. To see it: python3 -m http.server --directory '$site'" >&2
