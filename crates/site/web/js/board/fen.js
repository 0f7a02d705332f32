// FEN, just as the server writes it. People's FEN goes to the server, which checks it.

import { kindOf } from "../sides.js";
import { rowsOf } from "./geometry.js";

/** @import { Color, Facing, Role, Ruleset, Square } from "../types.js" */
/** @typedef {{color: Color, role: Role, hp: number, facing: Facing | null}} Piece */
/** @typedef {Map<Square, Piece>} Pieces */

/** @type {Record<string, Role>} */
const ROLES = { p: "pawn", n: "knight", b: "bishop", r: "rook", q: "queen", k: "king" };
/** @type {Record<string, Facing>} */
const FACINGS = { n: "north", e: "east", s: "south", w: "west" };
const TOKEN = /(\d)|([pnbrqk])(?:\((\d*)([nesw]?)\))?/gi;

/**
 * The piece that a letter with no note means. Its facing is null in a game that has none.
 * @param {string} letter
 * @param {Ruleset} ruleset
 * @returns {Piece}
 */
export function pieceOf(letter, ruleset) {
  const color = letter === letter.toUpperCase() ? "white" : "black";
  const role = ROLES[letter.toLowerCase()];
  const ahead = color === "white" ? "north" : "south";
  return { color, role, hp: kindOf({ color, role }, ruleset).hp, facing: ruleset.has_facing ? ahead : null };
}

/**
 * @param {string} fen
 * @param {Ruleset} ruleset
 * @returns {Pieces}
 */
export function piecesOf(fen, ruleset) {
  const [pieces, rows] = [new Map(), rowsOf(ruleset)];
  for (const [row, text] of fen.split(" ")[0].split("/").entries()) {
    let file = 0;
    for (const [, gap, letter, hp, facing] of text.matchAll(TOKEN)) {
      const square = rows[row]?.[file];
      if (letter && square) {
        const piece = pieceOf(letter, ruleset);
        if (hp) piece.hp = Number(hp);
        if (facing) piece.facing = FACINGS[facing];
        pieces.set(square, piece);
      }
      file += Number(gap ?? 1);
    }
  }
  return pieces;
}

/**
 * @param {string} fen
 * @returns {Color}
 */
export function turnOf(fen) {
  return fen.split(" ")[1] === "b" ? "black" : "white";
}

/** @param {string} fen */
export function moveNumberOf(fen) {
  return Number(fen.split(" ")[5] ?? 1);
}

/**
 * The first field of a FEN.
 * @param {Pieces} pieces
 * @param {Ruleset} ruleset
 */
export function placementOf(pieces, ruleset) {
  const cell = (/** @type {Piece | undefined} */ piece) => (piece ? written(piece, ruleset) : "_");
  const rows = rowsOf(ruleset).map((row) => row.map((square) => cell(pieces.get(square))).join(""));
  return rows.join("/").replace(/_+/g, (gap) => String(gap.length));
}

/**
 * @param {Color} color
 * @param {Role} role
 */
export function letterOf(color, role) {
  const letter = role === "knight" ? "n" : role[0];
  return color === "white" ? letter.toUpperCase() : letter;
}

/**
 * Whether the board shows which way it faces.
 * @param {Piece} piece
 * @param {Ruleset} ruleset
 */
export function canTurn(piece, ruleset) {
  return Boolean(piece.facing) && kindOf(piece, ruleset).faces;
}

/**
 * @param {Piece} piece
 * @param {Ruleset} ruleset
 */
function written({ color, role, hp, facing }, ruleset) {
  const letter = letterOf(color, role);
  const fresh = pieceOf(letter, ruleset);
  const note = `${hp === fresh.hp ? "" : hp}${facing && facing !== fresh.facing ? facing[0] : ""}`;
  return note ? `${letter}(${note})` : letter;
}
