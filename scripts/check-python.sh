#!/usr/bin/env bash
# Checks the Python code, with tools that it installs under target/, which needs python3-venv.
#
# usage: scripts/check-python.sh           the format and lints of all of it, and the types of all but tests
#        scripts/check-python.sh package   builds the wheel, and tests it in a fresh environment; after `cargo build`
set -euo pipefail
cd "$(dirname "$0")/.."
repo=$PWD

tools=(ruff==0.17.8 mypy==2.5.0 maturin==1.17.2 numpy pettingzoo chess==1.11.2)
venv=$repo/target/python/venv
install() { "$1/bin/python" -m pip install --quiet --disable-pip-version-check --no-compile "${@:2}"; }
if [ "$(cat "$venv/tools" 2>/dev/null)" != "${tools[*]}" ]; then
  python3 -m venv --clear "$venv"
  install "$venv" "${tools[@]}"
  echo "${tools[*]}" >"$venv/tools"
fi

check_sources() {
  files() { git ls-files -z --cached --others --exclude-standard '*.py' '*.pyi' "$@"; }
  files | xargs -0 "$venv/bin/ruff" format --diff
  files | xargs -0 "$venv/bin/ruff" check
  files ':!*/tests/*' | xargs -0 "$venv/bin/mypy" --config-file mypy.ini
}

check_package() {
  work=$(mktemp -d)
  trap 'rm -rf "$work"' EXIT
  # A debug build, which shares its rules and engine with the Rust tests. Nothing here needs a fast lab.
  "$venv/bin/maturin" build --quiet --locked --manifest-path crates/python/Cargo.toml --out "$work" \
    --config profile.dev.package.hpchess-lab.opt-level=0
  python3 -m venv "$work/venv"
  install "$work/venv" "$(echo "$work"/*.whl)[pettingzoo]" --requirement crates/python/tests/requirements.txt
  cd "$work"
  # A search that Ctrl-C failed to stop would never end.
  timeout 600 venv/bin/python -B -m pytest --quiet -p no:cacheprovider "$repo/crates/python/tests"
}

"check_${1:-sources}"
