// The board after a move, from the effects that the server listed for it. No rule is needed for that.

/** @import { Move, Ruleset } from "../types.js" */
import { pieceOf, piecesOf, placementOf, turnOf } from "../board/fen.js";
import { opposite } from "../sides.js";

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
  return `${placementOf(pieces, ruleset)} ${opposite(turnOf(fen))[0]}`;
}
