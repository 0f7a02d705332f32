// One side's spare pieces, between the tools that move and remove.

import { pieceImage } from "../board/art.js";
import { letterOf } from "../board/fen.js";
import { el, icon } from "../dom.js";
import { kindOf, ROLES } from "../sides.js";
import { capitalised } from "../words.js";
import { carry } from "./drag.js";

/** @import { Board } from "../board/board.js" */
/** @import { Color, Role } from "../types.js" */
/** @import { Editor } from "./editor.js" */

/**
 * @param {Editor} editor
 * @param {Board} board
 * @param {Color} color
 */
export function palette(editor, board, color) {
  return el(
    "div",
    { class: "editor-palette", role: "group", "aria-label": `${capitalised(color)}'s palette` },
    named(toolButton(editor, "move", icon("pointer")), "Choose and move pieces"),
    ...ROLES.map((role) => sparePiece(editor, board, color, role)),
    named(toolButton(editor, "erase", icon("bin")), "Remove pieces"),
  );
}

/**
 * @param {Editor} editor
 * @param {Board} board
 * @param {Color} color
 * @param {Role} role
 */
function sparePiece(editor, board, color, role) {
  const letter = letterOf(color, role);
  const image = el("img", { alt: "", draggable: "false" });
  const button = toolButton(editor, letter, image);
  editor.watch(() => {
    const source = pieceImage(color, role, editor.ruleset);
    if (image.getAttribute("src") !== source) image.src = source;
    named(button, `${capitalised(color)} ${kindOf({ color, role }, editor.ruleset).name}`);
  });
  const onDrop = (/** @type {PointerEvent} */ release) => {
    const square = board.squareUnder(release);
    if (!square) return;
    editor.view({ tool: "move" });
    editor.place(square, letter);
  };
  button.addEventListener("pointerdown", (press) => {
    if (press.button === 0)
      carry(press, { image: image.src, size: board.root.clientWidth / board.state.files }, { onDrop });
  });
  return button;
}

/**
 * A second press puts the tool down.
 * @param {Editor} editor
 * @param {string} tool
 * @param {Element} picture
 */
function toolButton(editor, tool, picture) {
  const button = el("button", { type: "button", "data-tool": tool }, picture);
  button.addEventListener("click", () =>
    editor.view({ tool: editor.tool === tool ? "move" : tool, selected: null }),
  );
  editor.watch(() => button.setAttribute("aria-pressed", String(editor.tool === tool)));
  return button;
}

/**
 * @param {HTMLElement} button
 * @param {string} name
 */
function named(button, name) {
  return Object.assign(button, { ariaLabel: name, title: name });
}
