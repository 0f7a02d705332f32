// The small labels that say what a move does to a piece.

import { el } from "../dom.js";
import { sign } from "./art.js";
import { forecastOf, helpsEnemy } from "./forecast.js";

/** @import { Move } from "../types.js" */
/** @import { Pieces } from "./fen.js" */

/**
 * What happens to the target or, with no target, to the mover.
 * @param {Move} move
 * @param {Pieces} [pieces] The position before it, to warn of a move that helps the enemy.
 */
export function outcomeTag(move, pieces) {
  const { deals, heals, takes, victim, casualty } = forecastOf(move);
  if (!move.target) {
    return tag("plain", sign(casualty ? "skull" : "check"), takes > 0 && `−${takes}`);
  }
  const isOdd = pieces && helpsEnemy(move, pieces);
  const text = move.kind === "heal" ? `+${heals}` : `−${deals}`;
  const tone = move.kind === "heal" ? "heal" : victim ? "kill" : "hit";
  return tag(isOdd ? `${tone} odd` : tone, victim ? sign("skull") : isOdd && sign("warning"), text);
}

/**
 * What an attacker takes in return, if anything.
 * @param {Move} move
 */
export function retaliationTag(move) {
  const { takes, casualty } = forecastOf(move);
  if (move.kind !== "attack" || takes === 0) return null;
  return tag("return", sign("back"), String(takes), casualty && sign("skull"));
}

/**
 * @param {string} tone
 * @param {import("../dom.js").Child[]} content
 */
function tag(tone, ...content) {
  return el("span", { class: `tag ${tone}` }, ...content);
}
