# Sourced by the scripts that build WebAssembly. It finds or installs a Rust that can, and gives `wasm_cargo`.

wasm_target=wasm32-unknown-unknown
wasm_folder=${CARGO_TARGET_DIR:-$PWD/target}/wasm
conda_rust=$wasm_folder/rust

has_wasm_target() { [ -d "$("$1" --print target-libdir --target "$wasm_target" 2>/dev/null)" ]; }

if has_wasm_target rustc; then
  wasm_path=$PATH
elif has_wasm_target "$conda_rust/bin/rustc"; then
  wasm_path=$conda_rust/bin:$PATH
elif rustup target add "$wasm_target" >/dev/null 2>&1; then
  wasm_path=$PATH
elif command -v micromamba >/dev/null &&
  micromamba create --yes --quiet --prefix "$conda_rust" --channel conda-forge rust=1.96 "rust-std-$wasm_target=1.96" >&2; then
  wasm_path=$conda_rust/bin:$PATH
else
  echo "This needs Rust's $wasm_target target. Install rustup (https://rustup.rs) and run" >&2
  echo "  rustup target add $wasm_target" >&2
  echo "or install micromamba, which will fetch conda-forge's Rust. Then run this again." >&2
  exit 1
fi

# A cargo command and its arguments.
wasm_cargo() {
  PATH=$wasm_path RUSTFLAGS='--cfg hpchess_worker -C target-feature=+simd128' \
    cargo "$1" --target "$wasm_target" --target-dir "$wasm_folder" "${@:2}"
}
