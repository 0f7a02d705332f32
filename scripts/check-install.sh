#!/usr/bin/env bash
# Tries the committed HEAD as a stranger would get it: by `cargo install --git`, as a release archive, as packaged
# crates, and as a library. Every copy of the source is deleted before a binary is run. It prints the time of its
# first build, which is a cold one. It needs git, curl, man and Python 3.
#
# usage: scripts/check-install.sh [DIR]
# With DIR, the downloads and builds stay there, so a second run is quicker, and its first build is not cold.
set -euo pipefail

fail() { echo "FAILED: $*" >&2; exit 1; }
say() { printf '\n== [%ds] %s\n' "$SECONDS" "$*"; }

for tool in git curl man python3; do command -v $tool >/dev/null || fail "$tool is missing"; done
repo=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
server=
trap '[ -z "$server" ] || kill "$server"; rm -rf "$work"' EXIT
mkdir -p -- "${1:-$work}/cargo"
cache=$(cd -- "${1:-$work}" && pwd)
cd "$work"

# Cargo keeps its own copy of what it installs, so it gets a home in which that can be deleted.
settings=${CARGO_HOME:-$HOME/.cargo}/config.toml
[ ! -f "$settings" ] || cp "$settings" "$cache/cargo"
export CARGO_HOME=$cache/cargo CARGO_TARGET_DIR=$cache/target
delete_cargos_copies() { rm -rf "$CARGO_HOME/git" "$CARGO_HOME"/registry/*/*/hpchess-* "$CARGO_TARGET_DIR/package"; }
delete_cargos_copies
# Cargo takes a packaged crate to be unchanged if its version is.
rm -rf "$CARGO_TARGET_DIR"/debug/.fingerprint/hpchess-*

git clone --quiet "$repo" clone
cargo fetch --quiet --locked --manifest-path clone/Cargo.toml
(cd clone/crates/site/web && git ls-files | while read -r file; do echo "$(cksum <"$file") $file"; done) >web-files
[ -s web-files ] || fail "there is no web file to look for"
cp clone/examples/bot.py .

install_from_git() {
  say "cargo install --git"
  local build=cold began=$SECONDS
  [ ! -d "$CARGO_TARGET_DIR/release" ] || build="NOT cold"
  cargo install --quiet --git "file://$work/clone" --locked --root from-git
  timing="The release build ($build) took $((SECONDS - began)) s on $(getconf _NPROCESSORS_ONLN) cores."
  echo "$timing"
}

unpack_archive() {
  say "the release archive"
  mkdir from-archive
  tar -xzf "$(CARGO_TERM_QUIET=true clone/scripts/release-archive.sh dist)" -C from-archive --strip-components=1
  du -h dist/*
}

# Packaging builds each crate from its package alone. Web files are not read by such a debug build, so they are counted.
check_packages() {
  say "cargo package --workspace"
  (cd clone && cargo package --quiet --workspace --exclude hpchess-wasm --exclude hpchess-python --locked)
  local needed='^(src|web|networks|presets)/|^LICENSE-(MIT|APACHE)$' folder name crate
  for folder in clone clone/crates/*; do
    name=$(sed -n '2s/^name = "\(.*\)"$/\1/p' "$folder/Cargo.toml")
    [[ $name != hpchess-wasm && $name != hpchess-python ]] || continue
    crate=$(echo "$CARGO_TARGET_DIR/package/$name"-[0-9]*.crate)
    diff <(git -C "$folder" ls-files | grep -E "$needed" | sort) \
      <(tar -tzf "$crate" | cut -d/ -f2- | grep -vE '^(Cargo\.|\.cargo_vcs_info\.json$|README\.md$)' | sort) ||
      fail "$name lacks (<) or needlessly holds (>) those files"
    [ "$(wc -c <"$crate")" -lt 10000000 ] || fail "$name is too large for crates.io"
    du -h "$crate"
  done
}

# Each is a whole build, in an environment of its own.
install_python_package() {
  say "pip install, from Git and from an sdist"
  python3 -m venv python-tools && python-tools/bin/pip install --quiet maturin
  python-tools/bin/maturin sdist --manifest-path clone/crates/python/Cargo.toml --out sdist
  local source
  for source in "git+file://$PWD/clone#subdirectory=crates/python" sdist/*.tar.gz; do
    python3 -m venv --clear python && python/bin/pip install --quiet "$source"
    python/bin/python -c 'import hpchess; print(hpchess.Engine().search(hpchess.Board(), depth=6), len(hpchess.Board().svg()))'
  done
}

run_library_example() {
  say "the README's library example, in a new crate"
  cargo new --quiet --vcs none stranger
  # shellcheck disable=SC2016
  sed -n '/^```rust$/,/^```$/{/^```/!p;}' clone/README.md >stranger/src/main.rs
  (cd stranger && cargo add --quiet --git "file://$work/clone" hpchess-rules hpchess-engine)
  cargo run --quiet --manifest-path stranger/Cargo.toml | grep "Black" || fail "it did not tell Black's reply"
}

serve_and_play() {
  say "the binaries $1"
  local bin=$work/$1/bin url sum size file
  "$bin/hpchess" serve --listen 127.0.0.1:0 --db "$1.db" >"$1.log" 2>&1 &
  server=$!
  for _ in $(seq 300); do
    url=$(sed -n 's/^hpchess is at //p' "$1.log")
    [ -z "$url" ] || break
    sleep 0.1
  done
  [ -n "$url" ] || fail "the server did not start: $(cat "$1.log")"
  url=${url%/}
  get() { curl --silent --show-error --fail --noproxy '*' "$url$1"; }
  [[ $(get /) == *'/js/home/main.js'* ]] || fail "the home page is not served"
  while read -r sum size file; do
    [ "$(get "/assets/$file" | cksum)" = "$sum $size" ] || fail "$file is not served as it was committed"
  done <web-files
  echo "It serves all $(wc -l <web-files) web files."
  no_proxy='*' python3 bot.py "$url" | grep -E 'wins|[Dd]raw' || fail "no game was played to its end over HTTP"
  kill "$server"
  wait "$server" || fail "the server did not stop cleanly"
  server=

  { printf 'go\n%.0s' $(seq 300); echo discard; } |
    "$bin/hpchess" play --variant battle --side both --level 4 --seed 1 >"$1.txt"
  grep -E '^(1-0|0-1|1/2-1/2) ' "$1.txt" || fail "no game was played to its end in the terminal"
  for variant in hitpoint battle; do
    "$bin/hpchess" match --variant $variant "$bin/hpchess-engine" random --games 2 --nodes 2000 |
      grep '^Games  *2: 2 won' || fail "hpchess-engine did not beat a random player at $variant"
  done
}

check_extras() {
  say "the archive's man pages, completions and licences"
  local share=from-archive/share commands command file
  commands=$(from-archive/bin/hpchess --help | awk '/^  [a-z]/ && $1 != "help" { print $1 }')
  [ -n "$commands" ] || fail "hpchess --help lists no command"
  for command in $commands engine; do
    [[ $(man -M "$work/$share/man" "hpchess-$command") == *OPTIONS* ]] || fail "hpchess-$command has no man page"
  done
  for file in "$share"/{man/man1/hpchess.1,{bash-completion,zsh,fish,elvish}/*/*,powershell/*}; do
    for command in $commands; do grep -q "$command" "$file" || fail "$file leaves out $command"; done
  done
  bash -c 'source "$0" && COMP_WORDS=(hpchess bal) COMP_CWORD=1 && _hpchess hpchess bal hpchess && echo "${COMPREPLY[*]}"' \
    "$share/bash-completion/completions/hpchess" | grep -x balance || fail "bash does not complete a command"
  grep -q 'Permission is hereby granted' "$share/doc/hpchess/LICENSE-MIT" || fail "our licence is missing"
  grep '^axum v.*: MIT' "$share/doc/hpchess/THIRD-PARTY-NOTICES.txt" || fail "the notices leave out a dependency"
}

install_from_git
unpack_archive
check_packages
run_library_example
install_python_package

rm -rf clone
delete_cargos_copies
serve_and_play from-git
serve_and_play from-archive
check_extras
say "PASSED. $timing"
