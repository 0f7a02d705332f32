// A king's hit points, as a number and a bar.

/** @import { Color, Ruleset, Square } from "../types.js" */
import { pieceImage } from "../board/art.js";
import { piecesOf } from "../board/fen.js";
import { el } from "../dom.js";
import { kindOf } from "../sides.js";
import { capitalised } from "../words.js";

export class KingHp {
  #number = el("b");
  #fill = el("span");
  #color;
  #ruleset;
  #full;

  /**
   * @param {Color} color
   * @param {Ruleset} ruleset
   */
  constructor(color, ruleset) {
    this.#color = color;
    this.#ruleset = ruleset;
    const full = kindOf({ color, role: "king" }, ruleset).hp;
    this.#full = full;
    const label = `${capitalised(color)} king's HP`;
    this.element = el(
      "div",
      { class: "king-hp", role: "meter", "aria-label": label, "aria-valuemin": 0, "aria-valuemax": full },
      el("img", { class: "figure", src: pieceImage(color, "king", ruleset), alt: "" }),
      el("span", { class: "king-hp-bar" }, this.#fill),
      el("span", { class: "king-hp-number" }, this.#number, `/${full}`),
    );
    this.element.hidden = !ruleset.has_hit_points;
  }

  /** @param {{fen: string, danger: Square[]}} position */
  show({ fen, danger }) {
    const pieces = [...piecesOf(fen, this.#ruleset)];
    const [square, king] =
      pieces.find(([, { color, role }]) => color === this.#color && role === "king") ?? [];
    const hp = king?.hp ?? 0;
    const share = hp / this.#full;
    this.#number.textContent = String(hp);
    this.#fill.style.width = `${share * 100}%`;
    this.element.ariaValueNow = String(hp);
    const isCritical = share <= 0.3 || danger.some((threatened) => threatened === square);
    this.element.dataset.health = isCritical ? "critical" : share <= 0.6 ? "wounded" : "sound";
  }
}
