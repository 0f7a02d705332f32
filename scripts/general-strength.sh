#!/bin/sh
# Plays one of the two games through the general code, against its own code with the hand-written evaluation.
#
# Usage: scripts/general-strength.sh hitpoint|battle MATCH-FLAGS...
# HPCHESS and ENGINE name programs to use instead of the release builds.
set -eu

game=${1:?usage: scripts/general-strength.sh hitpoint|battle MATCH-FLAGS...}
shift
built=$(cd "$(dirname "$0")/.." && pwd)/target/release
export ENGINE="${ENGINE:-$built/hpchess-engine}"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Each switch changes nothing in its game, but only the general code has it.
case $game in
    hitpoint) switch='dying_blow = true' ;;
    *) switch='tiring = "all-moves"' ;;
esac
printf 'base = "%s"\nrules.%s\n' "$game" "$switch" >"$work/general.toml"
cat >"$work/general" <<END
#!/bin/sh
sed -u 's|^setoption name UCI_Variant .*|setoption name VariantPath value $work/general.toml\nsetoption name UCI_Variant value general|' | "\$ENGINE"
END
chmod +x "$work/general"
"${HPCHESS:-$built/hpchess}" match --variant "$game" "$work/general name=general" "'$ENGINE' name=own 'option.Use NNUE=false'" "$@"
