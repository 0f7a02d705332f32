// What a press on a square does, by mouse, finger or Enter.

import { pieceImage } from "../board/art.js";
import { letterOf } from "../board/fen.js";
import { carry, follow } from "./drag.js";

/** @import { Board } from "../board/board.js" */
/** @import { Square } from "../types.js" */
/** @import { Editor } from "./editor.js" */

/** The usual longest gap in a double click. */
const DOUBLE_PRESS_MS = 500;
let last = { deed: "", time: 0 };

/**
 * @param {Editor} editor
 * @param {Board} board
 * @param {Square} square
 * @param {Event} event
 */
export function pressSquare(editor, board, square, event) {
  const press = event instanceof PointerEvent && event.type === "pointerdown" ? event : null;
  const piece = editor.draft.pieces.get(square);
  const tool = press?.button === 2 ? "erase" : editor.tool;
  // The second half of a double click must not take back what the first did.
  const deed = press ? `${tool} ${square}` : "";
  const isSecond = Boolean(press) && deed === last.deed && event.timeStamp - last.time < DOUBLE_PRESS_MS;
  last = { deed, time: event.timeStamp };
  if (tool !== "move") {
    // Placing a piece on its like takes it off.
    const erases = tool === "erase" || (!isSecond && piece && letterOf(piece.color, piece.role) === tool);
    const sweep = `sweep ${event.timeStamp}`;
    const paint = (/** @type {Square | null} */ at) =>
      at && (erases ? editor.remove(at, sweep) : editor.place(at, tool, sweep));
    paint(square);
    if (press) follow(press, (drag) => paint(board.squareUnder(drag)));
  } else if (!press) choose(editor, square);
  else if (piece) {
    const image = pieceImage(piece.color, piece.role, editor.ruleset);
    const look = {
      image,
      size: board.root.clientWidth / board.state.files,
      origin: board.figures.on(square)?.element,
    };
    carry(press, look, {
      onClick: () => isSecond || choose(editor, square),
      onDrop: (release) => drop(editor, square, board.squareUnder(release)),
    });
  } else {
    // Not until it lifts, since a finger may be starting to scroll.
    follow(
      press,
      () => {},
      (release, wasDragged) => release && !wasDragged && choose(editor, square),
    );
  }
}

/**
 * Chooses a piece, or sends the chosen one to an empty square.
 * @param {Editor} editor
 * @param {Square} square
 */
function choose(editor, square) {
  const { selected, draft } = editor;
  if (draft.pieces.has(square)) editor.view({ selected: square === selected ? null : square });
  else if (selected) editor.move(selected, square);
}

/**
 * @param {Editor} editor
 * @param {Square} from
 * @param {Square | null} to Null off the board.
 */
function drop(editor, from, to) {
  if (!to) return editor.remove(from);
  editor.move(from, to);
  editor.view({ selected: editor.draft.pieces.has(to) ? to : from });
}
