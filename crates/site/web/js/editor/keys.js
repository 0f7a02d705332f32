// Editing from the keyboard.

import { stepOf } from "../board/geometry.js";
import { ARROWS } from "../board/keyboard.js";
import { onKeys } from "../ui/keys.js";

/** @import { Color, Facing, Square } from "../types.js" */
/** @import { Editor } from "./editor.js" */

/** @type {Facing[]} */
const FACINGS = ["north", "east", "south", "west"];

export const KEY_HELP = [
  ["Arrows", "go about the board, once Tab has reached it"],
  ["Enter", "acts as a click"],
  ["K Q R B N P", "place a white piece, and small letters a black one"],
  ["Delete", "removes the piece"],
  ["+ −", "change its HP"],
  ["Shift+arrow", "turns it"],
  ["F", "flips the board"],
  ["Ctrl+Z", "undoes, and with Shift redoes"],
];

/**
 * @param {string} arrow A key's name.
 * @param {Color} orientation
 */
export function facingOf(arrow, orientation) {
  const { x, y } = ARROWS[arrow] ?? {};
  return FACINGS.find((facing) => stepOf(facing, orientation).x === x && stepOf(facing, orientation).y === y);
}

/**
 * @param {Editor} editor
 * @param {HTMLElement} frame Around the board, so that it hears each key first.
 */
export function listenToKeys(editor, frame) {
  const putDown = () => editor.view({ tool: "move", selected: null });
  const onBoard = (/** @type {KeyboardEvent} */ event) => {
    const square = event.target instanceof HTMLElement && event.target.dataset.square;
    if (!square || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "Escape") putDown();
    else if (!editSquare(editor, square, event)) return;
    event.preventDefault();
    event.stopPropagation();
  };
  frame.addEventListener("keydown", onBoard, { capture: true });

  const removeChosen = () => editor.selected && editor.remove(editor.selected);
  onKeys({ f: () => editor.flip(), Escape: putDown, Delete: removeChosen, Backspace: removeChosen });
}

/**
 * @param {Editor} editor
 * @param {Square} square
 * @param {KeyboardEvent} event
 * @returns {boolean} Whether the key is one that edits.
 */
function editSquare(editor, square, { key, shiftKey }) {
  const facing = shiftKey && facingOf(key, editor.orientation);
  if (facing) editor.turn(square, facing);
  else if (/^[kqrbnp]$/i.test(key)) editor.place(square, key);
  else if (key === "Delete" || key === "Backspace") editor.remove(square);
  else if (key === "+" || key === "=") editor.stepHp(square, 1);
  else if (key === "-") editor.stepHp(square, -1);
  else return false;
  return true;
}
