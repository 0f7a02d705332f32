// A still board, drawn from the scene that the server put on its frame.

/** @import { PlayedMove, Ruleset, Square } from "../types.js" */
import { Board } from "../board/board.js";
import { button } from "../ui/buttons.js";

/**
 * @param {HTMLElement} frame
 * @param {Ruleset} pageRuleset
 */
export function drawDiagram(frame, pageRuleset) {
  /** @type {{fen: string, from?: Square, moves?: PlayedMove[], move?: PlayedMove, ruleset?: Ruleset, whole?: boolean}} */
  const {
    fen,
    from,
    moves,
    move,
    ruleset = pageRuleset,
    whole = false,
  } = JSON.parse(frame.dataset.scene ?? "");
  frame.classList.toggle("whole", whole || ruleset.files < 8 || ruleset.ranks < 8);
  const board = new Board(frame, { ruleset, still: true });
  board.show({ fen, moves });
  if (from) board.select({ from });
  if (move) frame.nextElementSibling?.append(player(board, fen, move));
}

/**
 * Marks a move on the position before it, and gives a button that acts it out.
 * @param {Board} board
 * @param {string} fen
 * @param {PlayedMove} move
 */
function player(board, fen, move) {
  const foretell = () => {
    board.show({ fen, lastMove: move });
    board.setArrows([{ ...move, tone: "best" }]);
  };
  const toggle = button("Play the move", () => {
    const isBefore = board.state.fen === fen;
    toggle.textContent = isBefore ? "Take it back" : "Play the move";
    if (!isBefore) return foretell();
    board.setArrows([]);
    board.show({ fen: move.fen, lastMove: move }, { animate: true });
  });
  foretell();
  return toggle;
}
