// The small labels that say what a move does to a piece.

import { el } from "../dom.js";
import { sign } from "./art.js";
import { forecastOf, helpsEnemy } from "./forecast.js";

/** @import { Move, Ruleset } from "../types.js" */
/** @import { Pieces } from "./fen.js" */

/**
 * What happens to the target or, with no target, to the mover.
 * @param {Move} move
 * @param {Ruleset} ruleset
 * @param {Pieces} [pieces] The position before it, to warn of a move that helps the enemy.
 */
export function outcomeTag(move, ruleset, pieces) {
  const { deals, heals, costs, armour, bonus, victim, casualty } = forecastOf(move);
  if (!move.target) {
    return tag("plain", sign(casualty ? "skull" : "check"), costs > 0 && `−${costs}`);
  }
  const isOdd = pieces && helpsEnemy(move, pieces);
  const text = move.kind === "heal" ? `+${heals}` : ruleset.has_hit_points && `−${deals}`;
  const tone = move.kind === "heal" ? "heal" : victim ? "kill" : "hit";
  // A square has room for one sign, so the gravest is shown.
  const name = victim ? "skull" : isOdd ? "warning" : bonus ? "flank" : armour > 0 && "shield";
  return tag(isOdd ? `${tone} odd` : tone, name && sign(name), text);
}

/**
 * What an attacker loses in all, to retaliation and fatigue. A healer's fatigue is shown only if it kills.
 * @param {Move} move
 */
export function tollTag(move) {
  const { takes, costs, casualty } = forecastOf(move);
  if (!move.target || takes + costs === 0 || (move.kind === "heal" && !casualty)) return null;
  return tag("return", takes > 0 ? sign("back") : "−", String(takes + costs), casualty && sign("skull"));
}

/**
 * @param {string} tone
 * @param {import("../dom.js").Child[]} content
 */
function tag(tone, ...content) {
  return el("span", { class: `tag ${tone}` }, ...content);
}
