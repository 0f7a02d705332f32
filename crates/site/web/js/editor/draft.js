// A position that is being set up, which the rules may yet refuse, and its FEN.
//
// A refused number stands in the FEN as it was typed, so that undo, the address and a reload all keep it.

import { piecesOf, placementOf } from "../board/fen.js";
import { kindOf } from "../sides.js";
import { numberFault, numberIn } from "../ui/number-field.js";

/** @import { Piece } from "../board/fen.js" */
/** @import { Color, Ruleset, Square } from "../types.js" */
/** @typedef {Piece & {refusedHp?: string}} DraftPiece While its HP is refused, it counts as unhurt. */

/**
 * @typedef {object} Draft
 * @property {Map<Square, DraftPiece>} pieces
 * @property {Color} turn
 * @property {string} castling Letters from KQkq.
 * @property {string} enPassant A square or "-". The rules drop one that no longer fits.
 * @property {string} counter As `countOf` gives it.
 * @property {string} moveNumber
 */

export const RIGHTS = "KQkq";
const MOST_IN_FEN = 2 ** 32 - 1;
export const COUNTS = {
  counter: { label: "Counter", range: { min: 0, max: MOST_IN_FEN } },
  moveNumber: { label: "Move number", range: { min: 1, max: MOST_IN_FEN } },
};
const PIECE = /([pnbrqk])(?:\(([^()/]*?)([nesw]?)\))?/gi;

/**
 * Makes what it can of any text, so that a refused FEN can be seen and mended on the board.
 * @param {string} fen
 * @param {Ruleset} ruleset
 * @returns {Draft}
 */
export function draftOf(fen, ruleset) {
  const [placement, turn = "w", rights = "", passed = "", ...rest] = fen.trim().split(/\s+/);
  // EPD has operations where FEN has counts, and only the rules read those.
  const [counter = "", moveNumber = ""] = rest.some((word) => word.endsWith(";")) ? [] : rest;
  // The board's reader takes only digits for HP, so it gets the index of each piece's text.
  /** @type {string[]} */
  const hps = [];
  const indexed = placement.replace(
    PIECE,
    (_, letter, hp = "", facing = "") => `${letter}(${hps.push(unescaped(hp)) - 1}${facing.toLowerCase()})`,
  );
  const pieces = [...piecesOf(indexed, ruleset)];
  return {
    pieces: new Map(pieces.map(([square, piece]) => [square, withHp(piece, hps[piece.hp], ruleset)])),
    turn: turn.toLowerCase() === "b" ? "black" : "white",
    castling: [...RIGHTS].filter((right) => rights.includes(right)).join(""),
    enPassant: ruleset.rules.en_passant && /^[a-h][1-8]$/.test(passed) ? passed : "-",
    counter: countOf("counter", unescaped(counter)),
    moveNumber: countOf("moveNumber", unescaped(moveNumber)),
  };
}

/**
 * @param {Draft} draft
 * @param {Ruleset} ruleset
 */
export function fenOf({ pieces, turn, castling, enPassant, counter, moveNumber }, ruleset) {
  const written = new Map();
  for (const [square, piece] of pieces) {
    written.set(square, piece.refusedHp ? { ...piece, hp: escaped(piece.refusedHp) } : piece);
  }
  const counts = [counter, moveNumber].map(escaped);
  return [placementOf(written, ruleset), turn[0], castling || "-", enPassant, ...counts].join(" ");
}

/** @param {Ruleset} ruleset */
export function emptyFen(ruleset) {
  return `${placementOf(new Map(), ruleset)} w - - 0 1`;
}

/**
 * The FEN without the numbers that are refused.
 * @param {Draft} draft
 * @param {Ruleset} ruleset
 */
export function soundFen(draft, ruleset) {
  const count = (/** @type {keyof typeof COUNTS} */ key) =>
    countFault(key, draft[key]) ? countOf(key, "") : draft[key];
  const { pieces, turn, castling, enPassant } = draft;
  return [
    placementOf(pieces, ruleset),
    turn[0],
    castling || "-",
    enPassant,
    count("counter"),
    count("moveNumber"),
  ].join(" ");
}

/**
 * @param {Piece} piece
 * @param {string} text Blank is full HP.
 * @param {Ruleset} ruleset
 * @returns {DraftPiece}
 */
export function withHp(piece, text, ruleset) {
  const full = kindOf(piece, ruleset).hp;
  const hp = text.trim() ? numberIn(text, { min: 1, max: full }) : full;
  return { ...piece, hp: hp ?? full, refusedHp: hp ? undefined : text.trim() };
}

/**
 * @param {DraftPiece} piece
 * @param {Ruleset} ruleset
 */
export function hpFault({ color, role, refusedHp }, ruleset) {
  return refusedHp && numberFault("HP", refusedHp, { min: 1, max: kindOf({ color, role }, ruleset).hp });
}

/**
 * @param {keyof typeof COUNTS} key
 * @param {string} text Blank is the least.
 * @returns {string} The number written plainly, or the text if it is refused.
 */
export function countOf(key, text) {
  const { range } = COUNTS[key];
  return String(text.trim() ? (numberIn(text, range) ?? text.trim()) : range.min);
}

/**
 * @param {keyof typeof COUNTS} key
 * @param {string} text
 */
export function countFault(key, text) {
  const { label, range } = COUNTS[key];
  return numberIn(text, range) === null ? numberFault(label, text, range) : undefined;
}

/** @param {Draft} draft */
export function refusedFields(draft) {
  const squares = [...draft.pieces].filter(([, { refusedHp }]) => refusedHp);
  const counts = /** @type {const} */ (["counter", "moveNumber"]).filter((key) =>
    countFault(key, draft[key]),
  );
  return [...squares.map(([square]) => `the HP on ${square}`), ...counts.map((key) => COUNTS[key].label)];
}

/** @param {string} text Nothing in it may read as the end of a field, a rank, a note or an operation, or as a facing. */
function escaped(text) {
  return text.replace(/[\s()/%;]|[nesw]$/gi, (character) => `%${character.charCodeAt(0)}%`);
}

/** @param {string} text */
function unescaped(text) {
  return text.replace(/%(\d+)%/g, (_, code) => String.fromCharCode(code));
}
