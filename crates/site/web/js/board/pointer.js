// Mouse, pen and touch: pressing squares and dragging pieces.

import { along } from "./geometry.js";

/** @import { Square } from "../types.js" */
/** @import { Board } from "./board.js" */

/** A press that strays less than this many pixels is a click. */
export const DRAG_THRESHOLD = 5;
/** And one on a turn arrow, where a finger that slips must not move the piece instead. */
const ARROW_DRAG_THRESHOLD = 24;

/**
 * @typedef {{id: number, from: Square, x: number, y: number, threshold: number, wasHeld: boolean,
 *   hasMoved: boolean}} Grip
 */

export class Pointer {
  /** @type {Grip | null} */
  #grip = null;
  /** @type {Element | null} */
  #pressedButton = null;
  /** @type {Square | null} */
  #lastSquare = null;
  #board;

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
    const { root } = board;
    root.addEventListener("pointerdown", (event) => this.#press(event));
    root.addEventListener("pointermove", (event) => this.#move(event));
    root.addEventListener("pointerup", (event) => this.#release(event));
    root.addEventListener("pointercancel", () => this.letGo());
    root.addEventListener("pointerleave", (event) => this.#leave(event));
    root.addEventListener("click", (event) => this.#screenClick(event), { capture: true });
    // The mouse leaves the focus alone, so that the page keeps its arrow keys.
    root.addEventListener("mousedown", (event) => event.preventDefault());
  }

  /** The square of the piece that is being held. */
  get held() {
    return this.#grip?.from;
  }

  letGo() {
    this.#grip = null;
    this.#board.figures.drag(null);
  }

  /** @param {PointerEvent} event */
  #press(event) {
    const board = this.#board;
    this.#pressedButton = buttonOf(event);
    const square = board.squareUnder(event);
    if (!event.isPrimary || event.button !== 0 || !square) return;
    const { from, to, aim, chosen, early } = board.state.selection;
    const wasHeld = square === from && !to && !aim && !chosen && !early;
    const grip = { id: event.pointerId, from: square, x: event.clientX, y: event.clientY, hasMoved: false };
    // The arrows lie over their piece, which can still be dragged from under them.
    if (this.#pressedButton && wasHeld)
      this.#grip = { ...grip, threshold: ARROW_DRAG_THRESHOLD, wasHeld: false };
    if (event.target instanceof Element && event.target.closest("button, .last-warning")) return;
    if (board.options.onPress?.(square, event)) return;
    this.#lastSquare = square;
    board.point(square);
    if (!wasHeld) board.press(square);
    const { selection } = board.state;
    if (selection.from !== square || selection.to || selection.chosen || selection.early) return;
    this.#grip = { ...grip, threshold: DRAG_THRESHOLD, wasHeld };
    board.root.setPointerCapture(grip.id);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const [board, grip] = [this.#board, this.#grip];
    if (!event.isPrimary) return;
    if (grip && event.buttons & 2) return board.select({});
    // Only a new square counts, so that a piece just played is not at once taken for an enemy to aim at.
    const square = board.squareUnder(event);
    if (square !== this.#lastSquare) board.point(square);
    this.#lastSquare = square;
    if (grip?.id !== event.pointerId) return;
    grip.hasMoved ||= Math.hypot(event.clientX - grip.x, event.clientY - grip.y) > grip.threshold;
    if (!grip.hasMoved) return;
    board.root.setPointerCapture(grip.id);
    const { x, y } = along(board.pointUnder(event), { x: -0.5, y: -0.5 });
    // Kept on the board, since a piece past its edge would make a phone's page scroll.
    const within = (/** @type {number} */ value, /** @type {number} */ count) =>
      Math.min(Math.max(value, 0), count - 1);
    const { files, ranks } = board.state;
    board.figures.drag({ from: grip.from, point: { x: within(x, files), y: within(y, ranks) } });
  }

  /** @param {PointerEvent} event */
  #release(event) {
    const [board, grip] = [this.#board, this.#grip];
    if (grip?.id !== event.pointerId) return;
    this.#grip = null;
    const square = grip.hasMoved ? board.squareUnder(event) : grip.from;
    if (square !== grip.from) board.drop(grip.from, square);
    else if (grip.wasHeld) board.select({});
    this.letGo();
  }

  /** @param {PointerEvent} event */
  #leave({ pointerType }) {
    this.#lastSquare = null;
    // A tap stands in for hovering where that shows a piece's attack value.
    if (pointerType !== "touch" || !this.#board.state.showsAttack) this.#board.point(null);
  }

  /**
   * A tap's click lands on whatever is there when the finger lifts, which may be a button that the same tap
   * brought up.
   * @param {MouseEvent} event
   */
  #screenClick(event) {
    const button = buttonOf(event);
    if (event.detail > 0 && button && button !== this.#pressedButton) event.stopPropagation();
  }
}

/** @param {Event} event */
function buttonOf({ target }) {
  return target instanceof Element ? target.closest("button") : null;
}
