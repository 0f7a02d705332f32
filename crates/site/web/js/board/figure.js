// One piece as it is drawn: its picture, its HP, its attack value and its facing.

import { el } from "../dom.js";
import { kindOf } from "../sides.js";
import { pieceImage, sign } from "./art.js";
import { canTurn } from "./fen.js";
import { angleOf, place, pointOf, stepOf } from "./geometry.js";
import { motion, SLIDE_MS } from "./motion.js";

/** @import { Square } from "../types.js" */
/** @import { Piece } from "./fen.js" */
/** @import { Point } from "./geometry.js" */
/** @import { State } from "./state.js" */

export class Figure {
  image = el("img", { alt: "", draggable: "false" });
  wedge = el("i", { class: "wedge" });
  #hp = el("b", { class: "hp" });
  #attack = el("span");
  element = el(
    "div",
    { class: "piece" },
    this.image,
    this.wedge,
    this.#hp,
    el("b", { class: "attack" }, sign("sword"), this.#attack),
  );
  /** @type {Point} */
  #point = { x: -1, y: -1 };
  /** The wedge's, in degrees. */
  angle = 0;
  #state;

  /**
   * @param {State} state
   * @param {Piece} piece
   */
  constructor(state, piece) {
    this.#state = state;
    this.piece = piece;
    this.update({});
  }

  /** @param {Partial<Piece>} change */
  update(change) {
    this.piece = { ...this.piece, ...change };
    const { color, role, hp, facing } = this.piece;
    const { ruleset, orientation } = this.#state;
    const { hp: full, attack } = kindOf(this.piece, ruleset);
    const source = pieceImage(color, role, ruleset);
    if (this.image.getAttribute("src") !== source) this.image.src = source;
    Object.assign(this.element.dataset, { color, role, health: healthOf(hp / full) });
    this.element.style.setProperty("--health", String(hp / full));
    this.#hp.textContent = String(hp);
    this.#hp.classList.toggle("long", hp > 99);
    this.#attack.textContent = String(attack);
    this.wedge.hidden = !canTurn(this.piece, ruleset);
    this.angle = facing ? angleOf(stepOf(facing, orientation)) : 0;
    this.element.style.setProperty("--facing", `${this.angle}deg`);
  }

  /**
   * @param {Square} square
   * @param {boolean} [slides]
   */
  standOn(square, slides = false) {
    const [from, to] = [this.#point, pointOf(square, this.#state)];
    if (from.x === to.x && from.y === to.y) return;
    this.hover(to);
    if (!slides) return;
    const frames = [from, to].map(({ x, y }) => ({ translate: `${x * 100}% ${y * 100}%`, zIndex: 3 }));
    motion(this.element, frames, SLIDE_MS);
  }

  /** @param {Point} point */
  hover(point) {
    this.#point = point;
    place(this.element, point);
  }
}

/** @param {number} share Of its full HP. */
function healthOf(share) {
  if (share === 1) return "full";
  if (share > 0.6) return "high";
  return share > 0.3 ? "middling" : "low";
}
