// The layer of pieces. During a move's animation it runs behind the state, and catches up at the end.

import { el } from "../dom.js";
import { Figure } from "./figure.js";

/** @import { Square } from "../types.js" */
/** @import { Pieces } from "./fen.js" */
/** @import { Point } from "./geometry.js" */
/** @import { State } from "./state.js" */

export class Figures {
  element = el("div", { class: "board-pieces", "aria-hidden": "true" });
  /** @type {Map<Square, Figure>} */
  #figures = new Map();
  /** @type {{from: Square, point: Point} | null} */
  #drag = null;
  /** @type {Figure | undefined} The one that is away from its square. */
  #away;
  #state;

  /** @param {State} state */
  constructor(state) {
    this.#state = state;
  }

  /** @param {Square} square */
  on(square) {
    return this.#figures.get(square);
  }

  /** @param {Pieces} pieces */
  set(pieces) {
    for (const square of this.#figures.keys()) {
      if (!pieces.has(square)) this.take(square)?.element.remove();
    }
    for (const [square, piece] of pieces) {
      const figure = this.on(square) ?? new Figure(this.#state, piece);
      figure.update(piece);
      figure.standOn(square);
      this.put(square, figure);
    }
    this.render(false);
  }

  /**
   * @param {Square} square
   * @param {Figure} figure
   */
  put(square, figure) {
    this.#figures.set(square, figure);
    figure.element.dataset.on = square;
    if (!figure.element.parentNode) this.element.append(figure.element);
  }

  /**
   * Forgets a figure, but leaves its element to the caller.
   * @param {Square} square
   */
  take(square) {
    const figure = this.on(square);
    this.#figures.delete(square);
    delete figure?.element.dataset.on;
    return figure;
  }

  /** @param {{from: Square, point: Point} | null} drag */
  drag(drag) {
    this.#drag = drag;
    this.render(false);
  }

  /** @param {boolean} [slides] */
  render(slides = true) {
    const { displaced, selection, pointed, examined } = this.#state;
    const away = this.on(this.#drag?.from ?? displaced?.from ?? "");
    for (const [square, figure] of this.#figures) {
      const { classList } = figure.element;
      classList.toggle("inspected", [selection.from, pointed, examined].includes(square));
      classList.toggle("dragged", square === this.#drag?.from);
      classList.toggle("away", figure === away);
      if (figure === this.#away && figure !== away) figure.standOn(square, slides);
    }
    this.#away = away;
    if (this.#drag) away?.hover(this.#drag.point);
    else if (displaced) away?.standOn(displaced.to, slides);
  }
}
