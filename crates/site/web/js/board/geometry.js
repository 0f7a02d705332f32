// Where squares and directions fall on the screen.

/** @import { Color, Facing, Square } from "../types.js" */
/** @typedef {{x: number, y: number}} Point In squares, from the top left corner. */

/** @typedef {{files: number, ranks: number}} Size */
/** @typedef {Size & {orientation: Color}} View */

const FILES = "abcdefgh";
const STEPS = { north: [0, -1], east: [1, 0], south: [0, 1], west: [-1, 0] };

/**
 * @param {Square} square
 * @param {View} view
 * @returns {Point}
 */
export function pointOf(square, { orientation, files, ranks }) {
  const [file, rank] = [FILES.indexOf(square[0]), Number(square[1]) - 1];
  return orientation === "white" ? { x: file, y: ranks - 1 - rank } : { x: files - 1 - file, y: rank };
}

/**
 * @param {Point} point
 * @param {View} view
 * @returns {Square | null} Null off the board.
 */
export function squareAt({ x, y }, { orientation, files, ranks }) {
  if (!(x >= 0 && x < files && y >= 0 && y < ranks)) return null;
  const [column, row] = [Math.floor(x), Math.floor(y)];
  return orientation === "white" ? FILES[column] + (ranks - row) : FILES[files - 1 - column] + (row + 1);
}

/**
 * @param {Size} size
 * @param {Color} [orientation]
 * @returns {Square[][]} From the top left of the screen.
 */
export function rowsOf({ files, ranks }, orientation = "white") {
  const at = (/** @type {Point} */ point) => squareAt(point, { files, ranks, orientation }) ?? "";
  return Array.from({ length: ranks }, (_, y) => Array.from({ length: files }, (_, x) => at({ x, y })));
}

/**
 * @param {Facing} facing
 * @param {Color} orientation
 * @returns {Point} One square's step that way.
 */
export function stepOf(facing, orientation) {
  const [x, y] = STEPS[facing];
  return orientation === "white" ? { x, y } : { x: -x, y: -y };
}

/** @param {Point} step In degrees, clockwise from the top of the screen. */
export function angleOf({ x, y }) {
  return Math.round((Math.atan2(x, -y) * 180) / Math.PI);
}

/**
 * @param {Point} from
 * @param {Point} to
 * @returns {Point} The direction, one square long.
 */
export function toward(from, to) {
  const length = Math.hypot(to.x - from.x, to.y - from.y) || 1;
  return { x: (to.x - from.x) / length, y: (to.y - from.y) / length };
}

/**
 * @param {Point} from
 * @param {Point} step
 * @param {number} [times]
 * @returns {Point}
 */
export function along(from, step, times = 1) {
  return { x: from.x + step.x * times, y: from.y + step.y * times };
}

/**
 * Tells the style sheet where an element goes.
 * @template {HTMLElement} T
 * @param {T} element
 * @param {Point} point
 */
export function place(element, { x, y }) {
  element.style.setProperty("--x", String(x));
  element.style.setProperty("--y", String(y));
  return element;
}
