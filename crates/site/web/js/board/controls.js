// The layer of buttons: the selection's marks, or a question. It keeps the focus from being lost with them.

import { el } from "../dom.js";
import { marksOf } from "./marks.js";
import { questionOf } from "./questions.js";

/** @import { Board } from "./board.js" */

export class Controls {
  element = el("div", { class: "board-controls" });
  /** @type {Element | null} What had the focus before a question took it. */
  #asker = null;
  #markup = "";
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
    const controls = chosen ? [questionOf(this.#board, chosen)] : marksOf(this.#board);
    const markup = controls.map(({ outerHTML }) => outerHTML).join("");
    // What has not changed is left alone, since it may be under a finger or have the focus.
    if (markup === this.#markup) return;
    this.#markup = markup;
    const focused = this.element.querySelector(":focus");
    if (focused) this.#giveFocusBack();
    this.element.replaceChildren(...controls);
    this.#asker = chosen ? document.activeElement : null;
    const heir = chosen
      ? this.buttons[0]
      : this.buttons.find((it) => focused && nameOf(it) === nameOf(focused));
    heir?.focus({ preventScroll: true });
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

/** @param {Element} button */
function nameOf(button) {
  return button.ariaLabel ?? button.textContent;
}
