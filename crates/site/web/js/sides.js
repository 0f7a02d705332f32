// The two sides, and the pieces that each has.

/** @import { Color, Role, Ruleset } from "./types.js" */

/** @type {Color[]} */
export const COLORS = ["white", "black"];
/** @type {Role[]} */
export const ROLES = ["king", "queen", "rook", "bishop", "knight", "pawn"];

/**
 * @param {Color} color
 * @returns {Color}
 */
export function opposite(color) {
  return color === "white" ? "black" : "white";
}

/**
 * @param {{color: Color, role: Role}} piece
 * @param {Ruleset} ruleset
 */
export function kindOf({ color, role }, ruleset) {
  return (color === "white" ? ruleset.pieces : ruleset.black_pieces)[role];
}

/** @param {Ruleset} ruleset Both sides' kinds. */
export function kindsOf({ pieces, black_pieces }) {
  return [pieces, black_pieces].flatMap((side) => Object.values(side));
}

/** @param {Ruleset} ruleset */
export function hasPass(ruleset) {
  return kindsOf(ruleset).some(({ turns, faces }) => turns && !faces);
}
