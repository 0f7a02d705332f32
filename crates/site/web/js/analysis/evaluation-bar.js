// The bar beside the board, which White's winning chances fill.

/** @import { Desk } from "./desk.js" */
/** @import { Score } from "./types.js" */
import { el } from "../dom.js";
import { scoreText } from "./notes.js";

export class EvaluationBar {
  element = el("div", {
    class: "evaluation-bar",
    role: "meter",
    "aria-label": "Evaluation",
    "aria-valuemin": -1,
    "aria-valuemax": 1,
    "aria-valuenow": 0,
  });

  /**
   * With no score it stays as it was, so that it does not jump to the middle at each step.
   * @param {Desk} desk
   * @param {Score | undefined} live The engine's, which comes before the review's.
   * @param {boolean} isLive Whether one is to be expected.
   */
  show({ board, node, position, isRetrying }, live, isLive) {
    const { element } = this;
    const score = live ?? node.verdict?.score;
    const outcome = position?.outcome;
    element.dataset.orientation = board.orientation;
    element.classList.toggle("idle", isRetrying || !(isLive || score || outcome));
    if (outcome) this.#fill({ white: 1, black: -1, none: 0 }[outcome.winner ?? "none"], outcome.text);
    else if (score) this.#fill(score.chances, scoreText(score));
  }

  /**
   * @param {number} chances
   * @param {string} text
   */
  #fill(chances, text) {
    this.element.style.setProperty("--share", `${50 + 50 * chances}%`);
    this.element.ariaValueNow = String(chances);
    this.element.ariaValueText = text;
  }
}
