// The layer of arrows, on which the user draws with the right button.

import { svg } from "../dom.js";
import { drawArrow } from "./arrows.js";

/** @import { Arrow } from "./arrows.js" */
/** @import { Board } from "./board.js" */

/** @type {Arrow["tone"][]} Plain, with Shift or Control, with Alt, and with both. */
const TONES = ["hint", "threat", "best", "caution"];

export class Sketch {
  element = svg("svg", { class: "board-arrows", "aria-hidden": "true" });
  /** @type {Arrow[]} The page's. */
  given = [];
  /** @type {Arrow[]} */
  #drawn = [];
  /** @type {Arrow | null} */
  #draft = null;
  #board;

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
  }

  listen() {
    const { root } = this.#board;
    root.addEventListener("contextmenu", (event) => event.preventDefault());
    root.addEventListener("pointerdown", (event) => (event.button === 2 ? this.#begin(event) : this.erase()));
    root.addEventListener("pointermove", (event) => this.#extend(event));
    root.addEventListener("pointerup", () => this.#finish());
  }

  erase() {
    this.#drawn = [];
    this.#draft = null;
    this.render();
  }

  render() {
    const { state } = this.#board;
    this.element.setAttribute("viewBox", `-0.5 -0.5 ${state.files} ${state.ranks}`);
    const arrows = [...this.given, ...this.#drawn, ...(this.#draft ? [this.#draft] : [])];
    this.element.replaceChildren(...arrows.map((arrow) => drawArrow(arrow, state)));
  }

  /** @param {PointerEvent} event */
  #begin(event) {
    const board = this.#board;
    const square = board.squareUnder(event);
    if (!square || board.options.onPress?.(square, event)) return;
    const { selection, premove } = board.state;
    if (selection.from || selection.aim || premove) return board.cancel();
    const tone = TONES[Number(event.shiftKey || event.ctrlKey) + 2 * Number(event.altKey || event.metaKey)];
    this.#draft = { from: square, to: square, tone };
    board.root.setPointerCapture(event.pointerId);
    this.render();
  }

  /** @param {PointerEvent} event */
  #extend(event) {
    const square = this.#draft && this.#board.squareUnder(event);
    if (!this.#draft || !square || square === this.#draft.to) return;
    this.#draft.to = square;
    this.render();
  }

  /** Drawing an arrow again rubs it out, or changes its colour. */
  #finish() {
    const draft = this.#draft;
    if (!draft) return;
    const same = this.#drawn.find(({ from, to }) => from === draft.from && to === draft.to);
    this.#drawn = this.#drawn.filter((arrow) => arrow !== same);
    if (same?.tone !== draft.tone) this.#drawn.push(draft);
    this.#draft = null;
    this.render();
  }
}
