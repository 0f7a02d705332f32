// What an embed says of a line of moves.

/** @import { PlayedMove, Position } from "../types.js" */
import { moveNumberOf, turnOf } from "../board/fen.js";

/**
 * A narrow frame has no move list, so this gives the move's number too.
 * @param {Position} start
 * @param {PlayedMove[]} line
 * @param {number} ply From 1.
 * @returns {import("./frame.js").News}
 */
export function moveNews(start, line, ply) {
  const before = line[ply - 2]?.fen ?? start.fen;
  const { san, text } = line[ply - 1];
  return {
    headline: `${moveNumberOf(before)}${turnOf(before) === "white" ? "." : "…"} ${san}`,
    detail: text,
  };
}
