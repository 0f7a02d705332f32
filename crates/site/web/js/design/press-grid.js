// A grid of buttons that is one stop for Tab, and is walked with the arrow keys.

import { el } from "../dom.js";

/** @type {Record<string, [down: number, right: number]>} */
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

export class PressGrid {
  /** @type {(HTMLButtonElement | null)[][]} From the top. */
  buttons = [];
  #onPress;

  /**
   * @param {string} label
   * @param {string} kind A class.
   * @param {(row: number, column: number) => void} onPress
   */
  constructor(label, kind, onPress) {
    this.#onPress = onPress;
    this.element = el("div", {
      class: `press-grid ${kind}`,
      role: "group",
      "aria-label": `${label}. Arrow keys move.`,
    });
  }

  /**
   * @param {number} rows
   * @param {number} columns
   * @param {(row: number, column: number) => boolean} [isButton]
   */
  lay(rows, columns, isButton = () => true) {
    if (this.buttons.length === rows && this.buttons[0].length === columns) return;
    this.buttons = Array.from({ length: rows }, (_, row) =>
      Array.from({ length: columns }, (_, column) =>
        isButton(row, column) ? this.#button(row, column) : null,
      ),
    );
    this.element.replaceChildren(...this.buttons.flat().map((button) => button ?? el("span")));
    this.#makeStop(this.buttons[(rows >> 1) - 1][columns >> 1]);
  }

  /**
   * @param {number} row
   * @param {number} column
   */
  #button(row, column) {
    const button = el("button", { type: "button" });
    button.addEventListener("click", () => this.#onPress(row, column));
    button.addEventListener("focus", () => this.#makeStop(button));
    button.addEventListener("keydown", (event) => {
      const step = STEPS[event.key];
      if (!step || event.altKey || event.metaKey) return;
      event.preventDefault();
      const line = this.buttons.map(
        (_, n) => this.buttons[row + step[0] * (n + 1)]?.[column + step[1] * (n + 1)],
      );
      line.find(Boolean)?.focus();
    });
    return button;
  }

  /** @param {HTMLButtonElement | null} stop */
  #makeStop(stop) {
    for (const button of this.buttons.flat()) if (button) button.tabIndex = button === stop ? 0 : -1;
  }
}
