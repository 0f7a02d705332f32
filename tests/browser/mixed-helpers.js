// Rulesets that mix the mechanics, for tests to play.

/** Six files and five ranks. The rook shoots, the queen heals from afar, and the sides' knights differ. */
export const SIEGE = `base = "chess"
title = "<b>Siege</b>"
author = "<i>Ada</i>"
description = "Archers & walls."
link = "javascript:alert(1)"
board = "6x5"
walls = ["d3"]
start = "rnqk2/pp4/6/PP4/RNQK2 w - - 0 1"
[pieces]
pawn = { hp = 3, attack = 2 }
knight = { hp = 5, attack = 3, armour = 1, fatigue = 1 }
rook = { title = "<u>Archer</u>", figure = "archer", moves = "mKcR3", style = "shoot", hp = 3, attack = 2 }
queen = { title = "Medic", figure = "no such figure", moves = "Q2", hp = 6, heal = 2 }
king = { hp = 250, attack = 2 }
[black.pieces]
knight = { title = "Camel", figure = "camel", moves = "C", hp = 7 }
[rules]
check = false
double_step = false
friendly_fire = true
retaliation = "always"
dying_blow = true
tiring = "all-moves"
rear = 2
goal = ["f3"]
`;

/** A ruleset's JSON with only the fields that version 0.1 had, as it kept them in the browser. */
export function asReleased(ruleset) {
  const only = (object, keys) => Object.fromEntries(keys.split(" ").map((key) => [key, object[key]]));
  const pieces = Object.entries(ruleset.pieces).map(([role, kind]) => [
    role,
    only(kind, "name hp attack moves"),
  ]);
  return {
    ...only(ruleset, "name variant title builtin preset toml start has_facing heal fatigue primer"),
    pieces: Object.fromEntries(pieces),
  };
}
