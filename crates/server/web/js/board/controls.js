// The layer of buttons: the selection's marks, or a question. It keeps the focus from being lost with them.

import { el } from "../dom.js";
import { marksOf } from "./marks.js";
import { questionOf } from "./questions.js";

/** @import { Board } from "./board.js" */

export class Controls {
  element = el("div", { class: "board-controls" });
  /** @type {Element | null} What had the focus before a question took it. */
  #asker = null;
  #board;

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
  }

  get buttons() {
    return [...this.element.querySelectorAll("button")];
  }

  rebuild() {
    const { chosen } = this.#board.state.selection;
    if (this.element.contains(document.activeElement)) this.#giveFocusBack();
    this.element.replaceChildren(...(chosen ? [questionOf(this.#board, chosen)] : marksOf(this.#board)));
    this.#asker = chosen ? document.activeElement : null;
    if (chosen) this.buttons[0].focus({ preventScroll: true });
  }

  render() {
    const facing = this.#board.state.preview?.facing;
    for (const { classList, dataset } of this.buttons) {
      classList.toggle("previewed", facing !== undefined && dataset.facing === facing);
    }
  }

  #giveFocusBack() {
    for (const button of this.buttons) button.blur();
    if (this.#asker instanceof HTMLElement) this.#asker.focus({ preventScroll: true });
    else this.#board.grid.focus();
  }
}
