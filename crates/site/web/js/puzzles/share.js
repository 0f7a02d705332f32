// Passing a puzzle on.

/** @import { Puzzle, PuzzleSet } from "./sets.js" */
import { openShareDialog } from "../ui/share-dialog.js";
import { addressOf, OWN } from "./sets.js";

/**
 * @param {PuzzleSet} set
 * @param {Puzzle} puzzle
 */
export function openShare(set, puzzle) {
  const { id, fen, last_move, solution } = puzzle;
  const isShipped = set.name !== OWN;
  const moves = [last_move, ...solution];
  openShareDialog("puzzle", {
    advice: isShipped
      ? "Whoever opens the link starts the puzzle afresh."
      : "Your file is in this browser only, so it has no link. An embed holds the whole puzzle.",
    path: isShipped ? addressOf(set, puzzle) : undefined,
    label: "Link to this puzzle",
    embeds: [{ show: "puzzle", ruleset: set.ruleset, fen, moves, id: isShipped ? id : undefined }],
  });
}
