# Sourced by the scripts that measure hpchess under GNU time. It sets $hpchess to its argument, or else to a
# release build, and moves to a temporary folder that is removed on exit.

if [ $# -gt 0 ]; then
  hpchess=$(realpath "$1")
else
  cd "$(dirname "$0")/.."
  cargo build --release --locked --bin hpchess
  hpchess=$(realpath "${CARGO_TARGET_DIR:-target}/release/hpchess")
fi
env time -f '' true 2>/dev/null || { echo "GNU time is missing: on Debian, install the package time" >&2; exit 1; }

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
