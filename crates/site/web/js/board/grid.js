// The squares, which are also the grid that a screen reader walks.

import { el } from "../dom.js";
import { kindOf } from "../sides.js";
import { canTurn } from "./fen.js";
import { forecastInWords } from "./forecast.js";
import { rowsOf } from "./geometry.js";
import { highlightsOf } from "./highlights.js";
import { deedsAmong, directMoves, lastSteps, pressedFor } from "./selection.js";

/** @import { Square } from "../types.js" */
/** @import { State } from "./state.js" */

const HELP =
  "Arrow keys move about the board, Enter chooses and Escape cancels. " +
  "Tab reaches a chosen piece's turns, hits and heals.";

/** @type {Record<string, string>} */
const SPOKEN = {
  wall: "wall",
  goal: "goal",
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
  #layout = "";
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
    const layout = [state.orientation, state.files, state.ranks].join();
    if (layout !== this.#layout) this.#build(state);
    this.#layout = layout;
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

  /** @param {State} state */
  #build(state) {
    const hadFocus = this.element.contains(document.activeElement);
    const rows = rowsOf(state, state.orientation);
    this.#cells.clear();
    const cells = rows.map((row, y) =>
      row.map((square, x) => this.#cell(square, x === 0, y === rows.length - 1)),
    );
    this.element.replaceChildren(...cells.map((row) => el("div", { role: !this.#still && "row" }, ...row)));
    const home = rows[rows.length - 2][(state.files - Number(state.orientation === "black")) >> 1];
    if (!this.#still) this.moveCursor(this.#cells.has(this.#cursor ?? "") ? this.#cursor : home);
    if (hadFocus) this.focus();
  }

  /**
   * @param {Square} square
   * @param {boolean} namesRank
   * @param {boolean} namesFile
   */
  #cell(square, namesRank, namesFile) {
    const isDark = (square.charCodeAt(0) + square.charCodeAt(1)) % 2 === 0;
    const cell = el(
      "div",
      {
        "data-square": square,
        "data-dark": isDark,
        ...(this.#still ? {} : { role: "gridcell", tabindex: -1 }),
      },
      namesRank && el("i", { class: "rank", "data-name": square[1], "aria-hidden": "true" }),
      namesFile && el("i", { class: "file", "data-name": square[0], "aria-hidden": "true" }),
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
    const { name, hp, attack, armour } = kindOf(piece, ruleset);
    words.push(`${piece.color} ${name}`);
    if (ruleset.has_hit_points) words.push(`${piece.hp} of ${hp} HP`);
    if (canTurn(piece, ruleset)) words.push(`facing ${piece.facing}`);
    if (state.showsAttack) words.push(`attack ${attack}`);
    if (armour > 0) words.push(`armour ${armour}`);
  }
  const acts = selection.to
    ? lastSteps(state, selection).filter((move) => (move.target ?? move.to) === square)
    : directMoves(state).filter((move) => pressedFor(move) === square);
  /** @type {Record<string, string>} */
  const spoken = ruleset.rules.check ? { ...SPOKEN, danger: "in check" } : SPOKEN;
  return [
    [...words, ...reasons.flatMap((reason) => spoken[reason] ?? [])].join(", "),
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
