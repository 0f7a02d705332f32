// The board after a move, from the effects that the server listed for it. No rule is needed for that.

/** @import { Move, Square } from "../types.js" */

/** @typedef {{letter: string, hp: string, facing: string}} Entry A piece as FEN writes it. */

const FILES = [..."abcdefgh"];
const RANKS = [..."87654321"];

/**
 * Only the pieces and the side to move are brought up to date, which is all that a board shows.
 * @param {string} fen
 * @param {Move} move
 */
export function fenAfter(fen, move) {
  const [placement, turn, ...rest] = fen.split(" ");
  const pieces = read(placement);
  for (const effect of move.effects) {
    const square = effect.type === "moved" ? effect.from : effect.square;
    const piece = pieces.get(square);
    if (!piece) continue;
    if (effect.type === "moved" || effect.type === "removed") pieces.delete(square);
    if (effect.type === "moved") pieces.set(effect.to, piece);
    if (effect.type === "turned") piece.facing = effect.facing[0];
    if (effect.type === "promoted") piece.letter = effect.into;
    if ("hp" in effect) piece.hp = String(effect.hp);
  }
  return [write(pieces), turn === "w" ? "b" : "w", ...rest].join(" ");
}

/** @param {string} placement */
function read(placement) {
  /** @type {Map<Square, Entry>} */
  const pieces = new Map();
  let index = 0;
  for (const [, gap, letter, hp = "", facing = ""] of placement.matchAll(/(\d)|(\w)(?:\((\d*)(\w?)\))?/g)) {
    if (letter) pieces.set(FILES[index % 8] + RANKS[Math.floor(index / 8)], { letter, hp, facing });
    index += letter ? 1 : Number(gap);
  }
  return pieces;
}

/** @param {Map<Square, Entry>} pieces */
function write(pieces) {
  const cell = (/** @type {Square} */ square) => {
    const { letter, hp, facing } = pieces.get(square) ?? { letter: "_" };
    return hp || facing ? `${letter}(${hp}${facing})` : letter;
  };
  const rows = RANKS.map((rank) => FILES.map((file) => cell(file + rank)).join(""));
  return rows.join("/").replace(/_+/g, (gap) => String(gap.length));
}
