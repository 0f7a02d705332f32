#!/usr/bin/env bash
# Builds the release archive for this system, and prints its path. It needs Python 3 for the licence notices.
#
# usage: scripts/release-archive.sh [DIR]    (default: target/dist)
set -euo pipefail

repo=$(cd "$(dirname "$0")/.." && pwd)
out=${1:-$repo/target/dist}
mkdir -p -- "$out"
out=$(cd -- "$out" && pwd)

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
root=$work/root

# Cargo itself finds the binaries, whatever this system calls them.
cargo install --path "$repo" --locked --no-track --root "$root"
hpchess=$root/bin/hpchess

"$hpchess" manpages "$root/share/man/man1"
completions() {
  mkdir -p "$root/share/$(dirname "$2")"
  "$hpchess" completions "$1" >"$root/share/$2"
}
completions bash bash-completion/completions/hpchess
completions zsh zsh/site-functions/_hpchess
completions fish fish/vendor_completions.d/hpchess.fish
completions elvish elvish/lib/hpchess.elv
completions powershell powershell/hpchess.ps1

doc=$root/share/doc/hpchess
mkdir -p "$doc"
cp -R "$repo"/{README.md,CONTRIBUTING.md,LICENSE-APACHE,LICENSE-MIT,docs,examples} "$doc"
python3 "$repo/scripts/licences.py" notices >"$doc/THIRD-PARTY-NOTICES.txt"

name=hpchess-$("$hpchess" --version | cut -d' ' -f2)-$(rustc --print host-tuple)
mv "$root" "$work/$name"
tar -C "$work" -czf - "$name" >"$work/archive"
mv "$work/archive" "$out/$name.tar.gz"
echo "$out/$name.tar.gz"
