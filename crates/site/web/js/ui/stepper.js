// Buttons and keys that step through a line of moves.

import { el } from "../dom.js";
import { iconButton } from "./buttons.js";
import { onKeys } from "./keys.js";

export class Stepper {
  #ply = 0;
  #plies = 0;
  #back;
  #forward;

  /** @param {(ply: number) => void} onStep */
  constructor(onStep) {
    const goTo = (/** @type {number} */ ply) => {
      if (ply >= 0 && ply <= this.#plies && ply !== this.#ply) onStep(ply);
    };
    const first = () => goTo(0);
    const previous = () => goTo(this.#ply - 1);
    const next = () => goTo(this.#ply + 1);
    const last = () => goTo(this.#plies);
    this.#back = [
      iconButton("first", "First position", first),
      iconButton("previous", "Previous move", previous),
    ];
    this.#forward = [iconButton("next", "Next move", next), iconButton("last", "Latest position", last)];
    this.element = el("div", { class: "stepper", "data-repeats": true }, ...this.#back, ...this.#forward);
    onKeys({
      ArrowLeft: previous,
      ArrowRight: next,
      ArrowUp: first,
      Home: first,
      ArrowDown: last,
      End: last,
    });
  }

  /**
   * @param {number} ply
   * @param {number} plies
   */
  show(ply, plies) {
    this.#ply = ply;
    this.#plies = plies;
    // Not `disabled`, which would drop the focus of someone who has just stepped to the end.
    for (const button of this.#back) button.ariaDisabled = String(ply === 0);
    for (const button of this.#forward) button.ariaDisabled = String(ply === plies);
  }
}
