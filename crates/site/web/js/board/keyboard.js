// Playing from the keyboard, and by a screen reader's clicks.

import { along, pointOf, squareAt, stepOf } from "./geometry.js";
import { examinedInWords, promptOf } from "./speech.js";

/** @import { Square } from "../types.js" */
/** @import { Board } from "./board.js" */
/** @import { Point } from "./geometry.js" */

/** @type {Record<string, Point>} */
export const ARROWS = {
  ArrowUp: { x: 0, y: -1 },
  ArrowRight: { x: 1, y: 0 },
  ArrowDown: { x: 0, y: 1 },
  ArrowLeft: { x: -1, y: 0 },
};

/** @param {Board} board */
export function listenToKeys(board) {
  const { root, grid } = board;
  root.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || !handle(board, event)) return;
    event.preventDefault();
    event.stopPropagation();
  });
  grid.element.addEventListener("focusin", (event) => {
    grid.moveCursor(squareOf(event));
    board.point(squareOf(event));
  });
  grid.element.addEventListener("focusout", () => board.point(null));
  grid.element.addEventListener("click", (event) => {
    const square = squareOf(event);
    if (square && event.detail === 0) choose(board, square, event);
  });
}

/**
 * @param {Board} board
 * @param {KeyboardEvent} event
 * @returns {boolean} Whether the key was the board's.
 */
function handle(board, event) {
  const { key, shiftKey } = event;
  const { state } = board;
  const { selection, premove, examined } = state;
  const square = squareOf(event);
  const step = ARROWS[key];
  if (key === "Escape") {
    board.cancel();
    // A question that the mouse opened had the focus, and has nobody to give it back to.
    if (document.activeElement === document.body) board.grid.focus(selection.from);
    return Boolean(selection.from || selection.aim || premove || examined);
  }
  if (step && shiftKey) return focusTurn(board, step);
  if (!square) {
    if (step) return focusNextButton(board, step.x + step.y);
    return key === "Tab" && Boolean(selection.chosen) && focusNextButton(board, shiftKey ? -1 : 1);
  }
  const point = pointOf(square, state);
  if (step) board.grid.focus(squareAt(along(point, step), state));
  else if (key === "Home" || key === "End") {
    board.grid.focus(squareAt({ x: key === "Home" ? 0 : state.files - 1, y: point.y }, state));
  } else if (key !== "Enter" && key !== " ") return false;
  else if (!event.repeat) choose(board, square, event);
  return true;
}

/**
 * @param {Board} board
 * @param {Square} square
 * @param {Event} event
 */
function choose(board, square, event) {
  if (board.options.onPress?.(square, event)) return;
  board.press(square);
  board.announce([promptOf(board.state), examinedInWords(board.state)].join(" ").trim());
}

/**
 * @param {Board} board
 * @param {Point} step
 */
function focusTurn(board, step) {
  const { turns, orientation } = board.state;
  const turn = turns.find(({ facing }) => {
    const way = facing && stepOf(facing, orientation);
    return way?.x === step.x && way.y === step.y;
  });
  if (turn) board.controls.buttons[turns.indexOf(turn)].focus();
  return true;
}

/**
 * @param {Board} board
 * @param {number} by
 */
function focusNextButton(board, by) {
  const { buttons } = board.controls;
  const index = buttons.findIndex((button) => button.matches(":focus"));
  buttons.at((index + by) % buttons.length)?.focus();
  return true;
}

/** @param {Event} event */
function squareOf({ target }) {
  return (target instanceof HTMLElement && target.dataset.square) || null;
}
