// The board after a move, from the effects that the server listed for it. No rule is needed for that.

/** @import { Piece, Pieces } from "../board/fen.js" */
/** @import { Move, Ruleset } from "../types.js" */
import { pieceOf, piecesOf, turnOf } from "../board/fen.js";

/**
 * The first two fields of the FEN, which are all that a board shows, just as the server will write them.
 * @param {string} fen
 * @param {Move} move
 * @param {Ruleset} ruleset
 */
export function fenAfter(fen, move, ruleset) {
  const pieces = piecesOf(fen, ruleset);
  for (const effect of move.effects) {
    const square = effect.type === "moved" ? effect.from : effect.square;
    const piece = pieces.get(square);
    if (!piece) continue;
    if (effect.type === "moved" || effect.type === "removed") pieces.delete(square);
    if (effect.type === "moved") pieces.set(effect.to, piece);
    if (effect.type === "turned") piece.facing = effect.facing;
    if (effect.type === "promoted") piece.role = pieceOf(effect.into, ruleset).role;
    if ("hp" in effect) piece.hp = effect.hp;
  }
  return `${placement(pieces, ruleset)} ${turnOf(fen) === "white" ? "b" : "w"}`;
}

/**
 * @param {Pieces} pieces
 * @param {Ruleset} ruleset
 */
function placement(pieces, ruleset) {
  const cell = (/** @type {Piece | undefined} */ piece) => (piece ? written(piece, ruleset) : "_");
  const row = (/** @type {string} */ rank) => [..."abcdefgh"].map((file) => cell(pieces.get(file + rank)));
  const rows = [..."87654321"].map((rank) => row(rank).join(""));
  return rows.join("/").replace(/_+/g, (gap) => String(gap.length));
}

/**
 * @param {Piece} piece
 * @param {Ruleset} ruleset
 */
function written({ color, role, hp, facing }, ruleset) {
  const initial = role === "knight" ? "n" : role[0];
  const letter = color === "white" ? initial.toUpperCase() : initial;
  const fresh = pieceOf(letter, ruleset);
  const note = `${hp === fresh.hp ? "" : hp}${facing === fresh.facing ? "" : facing?.[0]}`;
  return note ? `${letter}(${note})` : letter;
}
