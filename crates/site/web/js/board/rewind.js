// Finds the position before a move from the one after it, so that any move can be shown from anywhere.

import { pieceOf } from "./fen.js";

/** @import { Move, Ruleset } from "../types.js" */
/** @import { Pieces } from "./fen.js" */

/**
 * @param {Pieces} after
 * @param {Move} move
 * @param {Pieces} shown What the board held, for what effects leave unsaid: old facings, and a pawn's HP.
 * @param {Ruleset} ruleset
 * @returns {Pieces}
 */
export function rewound(after, move, shown, ruleset) {
  const pieces = structuredClone(after);
  for (const effect of move.effects.toReversed()) {
    const fresh = pieceOf(effect.piece, ruleset);
    const square = effect.type === "moved" ? effect.to : effect.square;
    const piece = pieces.get(square) ?? fresh;
    const old = shown.get(square) ?? fresh;
    if (effect.type === "moved") {
      pieces.delete(square);
      pieces.set(effect.from, piece);
    } else if (effect.type === "removed") pieces.set(square, { ...fresh, facing: old.facing, hp: 0 });
    else if (effect.type === "damaged") piece.hp = effect.hp + effect.amount;
    else if (effect.type === "healed") piece.hp = effect.hp - effect.amount;
    else if (effect.type === "turned") piece.facing = old.facing;
    else pieces.set(square, { ...fresh, hp: shown.get(move.from)?.hp ?? fresh.hp });
  }
  return pieces;
}
