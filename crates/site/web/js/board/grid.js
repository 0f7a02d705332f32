// The 64 squares, which are also the grid that a screen reader walks.

import { el } from "../dom.js";
import { canTurn } from "./fen.js";
import { forecastInWords } from "./forecast.js";
import { squareAt } from "./geometry.js";
import { highlightsOf } from "./highlights.js";
import { deedsAmong, journeys, lastSteps } from "./selection.js";

/** @import { Color, Square } from "../types.js" */
/** @import { State } from "./state.js" */

const LINES = [0, 1, 2, 3, 4, 5, 6, 7];
const HELP =
  "Arrow keys move about the board, Enter chooses and Escape cancels. " +
  "Tab reaches a chosen piece's turns, hits and heals.";

/** @type {Record<string, string>} */
const SPOKEN = {
  danger: "can be killed next move",
  destination: "can move here",
  post: "can hit from here",
  striker: "can make the hit",
  exposed: "can be hit",
  premove: "premove",
  last: "last move",
};

export class Grid {
  /** @type {Map<Square, HTMLElement>} */
  #cells = new Map();
  /** @type {Color | null} */
  #orientation = null;
  /** @type {Square | null} The grid's one tab stop. */
  #cursor = null;
  #still;

  /** @param {boolean} still */
  constructor(still) {
    this.#still = still;
    const spoken = { role: "grid", "aria-label": "Board", "aria-description": HELP };
    this.element = el("div", { class: "board-grid", ...(still ? {} : spoken) });
  }

  /** @param {State} state */
  render(state) {
    if (state.orientation !== this.#orientation) this.#build(state.orientation);
    const highlights = highlightsOf(state);
    for (const [square, cell] of this.#cells) {
      const reasons = [...(highlights.get(square) ?? [])];
      update(cell, "class", ["square", ...reasons].join(" "));
      if (this.#still) continue;
      update(cell, "aria-label", describe(state, square, reasons));
      update(cell, "aria-selected", String(reasons.includes("selected")));
    }
  }

  /** @param {Square | null} [square] By default, where the cursor was. */
  focus(square = this.#cursor) {
    if (square) this.#cells.get(square)?.focus();
  }

  /** @param {Square | null} square */
  moveCursor(square) {
    if (!square) return;
    if (this.#cursor) this.#cells.get(this.#cursor)?.setAttribute("tabindex", "-1");
    this.#cursor = square;
    this.#cells.get(square)?.setAttribute("tabindex", "0");
  }

  /** @param {Color} orientation */
  #build(orientation) {
    const hadFocus = this.element.contains(document.activeElement);
    this.#orientation = orientation;
    const row = (/** @type {number} */ y) =>
      el("div", { role: !this.#still && "row" }, ...LINES.map((x) => this.#cell(x, y, orientation)));
    this.element.replaceChildren(...LINES.map(row));
    if (!this.#still) this.moveCursor(this.#cursor ?? (orientation === "white" ? "e2" : "e7"));
    if (hadFocus) this.focus();
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {Color} orientation
   */
  #cell(x, y, orientation) {
    const square = /** @type {Square} */ (squareAt({ x, y }, orientation));
    const cell = el(
      "div",
      { "data-square": square, ...(this.#still ? {} : { role: "gridcell", tabindex: -1 }) },
      x === 0 && el("i", { class: "rank", "data-name": square[1], "aria-hidden": "true" }),
      y === 7 && el("i", { class: "file", "data-name": square[0], "aria-hidden": "true" }),
    );
    this.#cells.set(square, cell);
    return cell;
  }
}

/**
 * @param {State} state
 * @param {Square} square
 * @param {string[]} reasons
 */
function describe(state, square, reasons) {
  const { pieces, ruleset, selection } = state;
  const piece = pieces.get(square);
  const words = [square];
  if (piece) {
    const { name, hp, attack } = ruleset.pieces[piece.role];
    words.push(`${piece.color} ${name}`, `${piece.hp} of ${hp} HP`);
    if (canTurn(piece)) words.push(`facing ${piece.facing}`);
    if (ruleset.has_facing) words.push(`attack ${attack}`);
  }
  const acts = selection.to
    ? lastSteps(state, selection).filter((move) => (move.target ?? move.to) === square)
    : journeys(state, selection.from).filter((move) => move.target === square && move.to === square);
  return [
    [...words, ...reasons.flatMap((reason) => SPOKEN[reason] ?? [])].join(", "),
    ...deedsAmong(acts).flatMap(([move]) => forecastInWords(move, pieces, ruleset)),
  ].join(". ");
}

/**
 * Leaves an unchanged attribute alone, so that a screen reader does not repeat it.
 * @param {Element} element
 * @param {string} name
 * @param {string} value
 */
function update(element, name, value) {
  if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}
