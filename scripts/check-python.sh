#!/usr/bin/env bash
# Checks the Python scripts' format, lints and types. The tools are installed under target/, which needs python3-venv.
set -euo pipefail
cd "$(dirname "$0")/.."

tools=(ruff==0.17.8 mypy==2.5.0)
venv=target/python/venv
if [ "$(cat $venv/tools 2>/dev/null)" != "${tools[*]}" ]; then
  python3 -m venv --clear $venv
  $venv/bin/python -m pip install --quiet --disable-pip-version-check "${tools[@]}"
  echo "${tools[*]}" >$venv/tools
fi

git ls-files -z --cached --others --exclude-standard '*.py' >target/python/files
check() { xargs -0 $venv/bin/python -m "$@" <target/python/files; }
check ruff format --diff
check ruff check
check mypy --strict --python-version 3.10 --cache-dir target/python/mypy-cache
