// A position that is being set up, which the rules may yet refuse, and its FEN.

import { letterOf, pieceOf, piecesOf, placementOf } from "../board/fen.js";

/** @import { Pieces } from "../board/fen.js" */
/** @import { Color, Ruleset } from "../types.js" */

/**
 * @typedef {object} Draft
 * @property {Pieces} pieces
 * @property {Color} turn
 * @property {string} castling Letters from KQkq.
 * @property {string} counter As typed.
 * @property {string} moveNumber As typed.
 */

export const EMPTY = "8/8/8/8/8/8/8/8 w - - 0 1";
export const RIGHTS = "KQkq";

/**
 * Makes what it can of any text, so that a refused FEN can be seen and mended on the board.
 * @param {string} fen
 * @param {Ruleset} ruleset
 * @returns {Draft}
 */
export function draftOf(fen, ruleset) {
  const [placement, turn = "w", rights = "", , counter = "0", moveNumber = "1"] = fen.trim().split(/\s+/);
  const notesInLowerCase = placement.replace(/\(\w*\)/g, (note) => note.toLowerCase());
  return {
    pieces: new Map(
      [...piecesOf(notesInLowerCase, ruleset)].filter(([square]) => /^[a-h][1-8]$/.test(square)),
    ),
    turn: turn.toLowerCase() === "b" ? "black" : "white",
    castling: [...RIGHTS].filter((right) => rights.includes(right)).join(""),
    counter,
    moveNumber,
  };
}

/**
 * @param {Draft} draft
 * @param {Ruleset} ruleset
 */
export function fenOf({ pieces, turn, castling, counter, moveNumber }, ruleset) {
  const placement = placementOf(pieces, ruleset);
  return [placement, turn[0], castling || "-", "-", counter || "0", moveNumber || "1"].join(" ");
}

/**
 * The same position under another ruleset. Unhurt pieces stay unhurt, and the start becomes the other's start.
 * @param {string} fen
 * @param {Ruleset} from
 * @param {Ruleset} to
 */
export function carriedOver(fen, from, to) {
  if (fen === from.start) return to.start;
  const draft = draftOf(fen, from);
  for (const [square, { color, role, hp, facing }] of draft.pieces) {
    const fresh = pieceOf(letterOf(color, role), to);
    if (hp < from.pieces[role].hp) fresh.hp = Math.min(hp, fresh.hp);
    fresh.facing &&= facing ?? fresh.facing;
    draft.pieces.set(square, fresh);
  }
  return fenOf(draft, to);
}
