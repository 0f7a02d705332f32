// A line of moves with the damage that each did. Only the rows in view exist, so length costs nothing.

/** @import { Effect, Move } from "../types.js" */
import { moveNumberOf, turnOf } from "../board/fen.js";
import { isPass } from "../board/forecast.js";
import { el, icon } from "../dom.js";

/** As in game-parts.css. */
const ROW_HEIGHT = 30;
const SPARE_ROWS = 12;

export class MoveList {
  #sheet = el("div", { class: "move-sheet" });
  element = el("div", { class: "move-list", role: "group", "aria-label": "Moves", tabindex: 0 }, this.#sheet);
  /** @type {(Move & {text?: string})[]} */
  #moves = [];
  #ply = 0;
  /** @type {Map<number, {element: HTMLElement, content: string}>} */
  #rows = new Map();
  #firstNumber;
  /** 1 if Black moves first, which leaves the first cell empty. */
  #gap;

  /**
   * @param {string} startFen
   * @param {(ply: number) => void} onSelect Given the number of plies up to and with the chosen move.
   */
  constructor(startFen, onSelect) {
    this.#firstNumber = moveNumberOf(startFen);
    this.#gap = turnOf(startFen) === "black" ? 1 : 0;
    this.element.addEventListener("click", ({ target }) => {
      const cell = target instanceof Element && target.closest("button");
      if (cell) onSelect(Number(cell.dataset.ply));
    });
    this.element.addEventListener("scroll", () => this.#draw());
    new ResizeObserver(() => this.#reveal()).observe(this.element);
  }

  /**
   * @param {(Move & {text?: string})[]} moves
   * @param {number} ply How many of them the board shows.
   */
  show(moves, ply) {
    const hasStepped = ply !== this.#ply;
    this.#moves = moves;
    this.#ply = ply;
    this.#sheet.style.height = `${this.#rowCount * ROW_HEIGHT}px`;
    if (hasStepped) this.#reveal();
    else this.#draw();
  }

  get #rowCount() {
    return this.#moves.length && Math.ceil((this.#moves.length + this.#gap) / 2);
  }

  #reveal() {
    const row = Math.floor((this.#ply - 1 + this.#gap) / 2);
    this.element.scrollTop = (row + 0.5) * ROW_HEIGHT - this.element.clientHeight / 2;
    this.#draw();
  }

  #draw() {
    const { scrollTop, clientHeight } = this.element;
    const first = Math.max(0, Math.floor(scrollTop / ROW_HEIGHT) - SPARE_ROWS);
    const end = Math.min(this.#rowCount, Math.ceil((scrollTop + clientHeight) / ROW_HEIGHT) + SPARE_ROWS);
    for (const [row, { element, content }] of this.#rows) {
      if (row >= first && row < end && content === this.#contentOf(row)) continue;
      element.remove();
      this.#rows.delete(row);
    }
    // Backward, so that each new row can go before the one that follows it.
    for (let row = end - 1; row >= first; row--) {
      if (this.#rows.has(row)) continue;
      const element = this.#row(row);
      this.#sheet.insertBefore(element, this.#rows.get(row + 1)?.element ?? null);
      this.#rows.set(row, { element, content: this.#contentOf(row) });
    }
    for (const cell of this.#sheet.querySelectorAll("button")) {
      cell.ariaCurrent = Number(cell.dataset.ply) === this.#ply ? "step" : null;
    }
  }

  /** @param {number} row */
  #pliesOf(row) {
    return [1, 2].map((cell) => row * 2 + cell - this.#gap);
  }

  /** @param {number} row */
  #contentOf(row) {
    return this.#pliesOf(row)
      .map((ply) => this.#moves[ply - 1])
      .map((move) => move && `${move.san} ${move.text}`)
      .join();
  }

  /** @param {number} row */
  #row(row) {
    const cells = this.#pliesOf(row).map((ply) => {
      const move = this.#moves[ply - 1];
      if (!move) return el("span", { class: "move soft" }, ply === 0 && "…");
      const attributes = { type: "button", class: "move", "data-ply": ply, tabindex: -1, title: move.text };
      return el("button", attributes, el("span", { class: "san" }, move.san), ...tolls(move.effects));
    });
    const number = el("span", { class: "move-number" }, String(this.#firstNumber + row));
    const element = el("div", { class: "move-row" }, number, ...cells);
    element.style.top = `${row * ROW_HEIGHT}px`;
    return element;
  }
}

/**
 * Fatigue is on nearly every quiet move, so it is marked only when it kills.
 * @param {Effect[]} effects
 */
export function tolls(effects) {
  return effects.map((effect) => {
    if (isPass({ effects: [effect] })) return el("span", { class: "toll" }, "pass");
    if (effect.type === "healed") return el("span", { class: "toll heal" }, `+${effect.amount}`);
    if (effect.type === "removed") {
      return el("span", { class: `toll ${effect.cause}`, role: "img", "aria-label": "dies" }, icon("skull"));
    }
    if (effect.type !== "damaged" || effect.cause === "fatigue") return null;
    const sign = effect.cause === "retaliation" ? icon("takeback") : "−";
    return el("span", { class: `toll ${effect.cause}` }, sign, String(effect.amount));
  });
}
