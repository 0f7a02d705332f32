// Acts out a move's effects, one after another.

import { el } from "../dom.js";
import { kindOf } from "../sides.js";
import { playSound } from "../sound.js";
import { pieceOf, turnOf } from "./fen.js";
import { checkOf, isCharge, isFromAfar } from "./forecast.js";
import { angleOf, place, pointOf, toward } from "./geometry.js";
import { motion, prefersStillness, SLIDE_MS } from "./motion.js";

/** @import { Effect, Move, Square } from "../types.js" */
/** @import { Board } from "./board.js" */
/** @import { Figure } from "./figure.js" */
/**
 * @template {Effect["type"]} Type
 * @typedef {Extract<Effect, {type: Type}>} EffectOf
 */

const LUNGE_MS = 240;
const RECOIL_MS = 260;
const DEATH_MS = 420;
const FLIGHT_MS = 260;

export class MoveAnimation {
  #isCut = false;
  #wake = () => {};
  #board;
  #move;
  #hasArrived;
  /** Where the mover stands by now. */
  #square;

  /**
   * @param {Board} board Its figures show the position before the move.
   * @param {Move} move
   * @param {boolean} hasArrived Whether the user has already seen the piece reach its square.
   */
  constructor(board, move, hasArrived) {
    this.#board = board;
    this.#move = move;
    // A charger that is struck back has to fight for the square first.
    this.#hasArrived = hasArrived && !(isCharge(move) && move.effects.some(isRetaliation));
    this.#square = move.from;
  }

  /** @returns {Promise<boolean>} False if it was cut short. */
  async run() {
    const { effects } = this.#move;
    for (const [index, effect] of effects.entries()) {
      const next = effects[index + 1];
      if (effect.type === "moved") await this.#walk(effect, next);
      else if (effect.type === "damaged") await this.#wound(effect, next);
      else if (effect.type === "healed") await this.#heal(effect);
      else if (effect.type === "removed") await this.#die(effect, next);
      else if (effect.type === "turned") await this.#turn(effect);
      else await this.#promote(effect);
      if (this.#isCut) return false;
    }
    this.#check();
    return true;
  }

  cut() {
    this.#isCut = true;
    this.#wake();
    for (const animation of this.#board.figures.element.getAnimations({ subtree: true })) animation.finish();
  }

  /**
   * @param {EffectOf<"moved">} effect
   * @param {Effect} [next]
   */
  async #walk({ from, to }, next) {
    const { figures } = this.#board;
    if (from === this.#square) this.#square = to;
    const figure = figures.take(from);
    if (!figure) return;
    const slides = !(this.#hasArrived && from === this.#move.from);
    figures.put(to, figure);
    figure.standOn(to, slides);
    if (next?.type === "moved" || isCharge(this.#move)) return;
    this.#sound("move");
    await this.#pause(slides ? SLIDE_MS : SLIDE_MS / 3);
  }

  /**
   * @param {EffectOf<"damaged">} effect
   * @param {Effect} [next]
   */
  async #wound({ square, amount, hp, cause, armour, bonus, angle }, next) {
    const { figures, state } = this.#board;
    const { target = square } = this.#move;
    const isFatal = next?.type === "removed";
    if (cause === "retaliation") await this.#strike(target, square);
    else if (cause === "attack" && isFatal && this.#isUnopposed)
      await this.#charge(this.#square, this.#move.to);
    else if (cause === "attack") await this.#strike(this.#square, square);
    if (this.#isCut) return;
    const figure = figures.on(square);
    figure?.update({ hp });
    if (state.ruleset.has_hit_points) this.#float(square, `−${amount}`, cause);
    if (bonus) this.#float(square, `${angle} +${bonus}`, "remark");
    if (armour) this.#float(square, `armour ${armour}`, "remark armour");
    if (cause === "retaliation" && figures.on(target)?.piece.hp === 0) {
      this.#float(square, "dying blow", "remark");
      this.#fell(target);
    }
    if (cause === "fatigue") return;
    if (figure) motion(figure.image, { rotate: ["0deg", "-11deg", "8deg", "-4deg", "0deg"] }, RECOIL_MS);
    if (isFatal) return;
    this.#sound(cause === "attack" ? "hit" : "retaliation");
    await this.#pause(RECOIL_MS);
  }

  get #isUnopposed() {
    return isCharge(this.#move) && !this.#move.effects.some(isRetaliation);
  }

  /**
   * A blow in the style of the piece that deals it.
   * @param {Square} from
   * @param {Square} to
   */
  #strike(from, to) {
    const { figures, state } = this.#board;
    const piece = figures.on(from)?.piece;
    const shoots = piece && kindOf(piece, state.ruleset).style === "shoot";
    return shoots ? this.#shoot(from, to, "shot") : this.#lunge(from, to);
  }

  /** @param {EffectOf<"healed">} effect */
  async #heal({ square, amount, hp }) {
    if (isFromAfar(this.#move)) await this.#shoot(this.#square, square, "heal");
    else await this.#lunge(this.#square, square);
    if (this.#isCut) return;
    const figure = this.#board.figures.on(square);
    figure?.update({ hp });
    if (figure) motion(figure.image, { scale: [1, 1.14, 1] }, 2 * RECOIL_MS);
    this.#float(square, `+${amount}`, "heal");
    this.#sound("heal");
    await this.#pause(RECOIL_MS);
  }

  /**
   * @param {EffectOf<"removed">} effect
   * @param {Effect} [next]
   */
  async #die({ square }, next) {
    // It falls only after its dying blow.
    if (next && isRetaliation(next)) return this.#pause(RECOIL_MS);
    this.#fell(square);
    if (!next) await this.#pause(DEATH_MS);
  }

  /** @param {Square} square */
  #fell(square) {
    const figure = this.#board.figures.take(square);
    if (figure) topple(figure);
    this.#sound("death");
  }

  #check() {
    const { figures, state } = this.#board;
    const words = checkOf(this.#move);
    if (!words) return;
    for (const [square, { role, color }] of state.pieces) {
      const king = role === "king" && color === turnOf(state.fen) && figures.on(square);
      if (!king) continue;
      motion(king.image, { scale: [1, 1.2, 1] }, DEATH_MS);
      this.#float(square, words, "remark alarm");
    }
  }

  /**
   * Sends a missile, and ends when it lands.
   * @param {Square} from
   * @param {Square} to
   * @param {string} tone
   */
  #shoot(from, to, tone) {
    const { floats, state } = this.#board;
    const [start, end] = [pointOf(from, state), pointOf(to, state)];
    const missile = place(el("div", { class: `missile ${tone}` }), end);
    missile.style.rotate = `${angleOf(toward(start, end))}deg`;
    floats.append(missile);
    const frames = [start, end].map(({ x, y }) => ({ translate: `${x * 100}% ${y * 100}%` }));
    motion(missile, frames, FLIGHT_MS).finished.then(() => missile.remove());
    return this.#pause(FLIGHT_MS * 0.8);
  }

  /** @param {EffectOf<"turned">} effect */
  async #turn({ square, facing }) {
    const figure = this.#board.figures.on(square);
    if (!figure) return;
    const before = figure.angle;
    figure.update({ facing });
    const shortWay = ((figure.angle - before + 540) % 360) - 180;
    motion(figure.wedge, { rotate: [`${before}deg`, `${before + shortWay}deg`] }, RECOIL_MS);
    if (figure.wedge.hidden) this.#float(square, "pass", "fatigue");
    this.#sound("turn");
    await this.#pause(RECOIL_MS);
  }

  /** @param {EffectOf<"promoted">} effect */
  async #promote({ square, into, hp }) {
    const figure = this.#board.figures.on(square);
    figure?.update({ role: pieceOf(into, this.#board.state.ruleset).role, hp });
    if (figure) motion(figure.image, { scale: [0.4, 1.25, 1] }, RECOIL_MS);
    this.#sound("promotion");
    await this.#pause(RECOIL_MS);
  }

  /**
   * Ends at the moment of the blow, while the striker is still on its way back.
   * @param {Square} from
   * @param {Square} to
   */
  #lunge(from, to) {
    const { figures, state } = this.#board;
    const [start, end] = [pointOf(from, state), pointOf(to, state)];
    const step = toward(start, end);
    const [x, y] = [end.x - start.x - 0.6 * step.x, end.y - start.y - 0.6 * step.y];
    const frames = { transform: ["none", `translate(${x * 100}%, ${y * 100}%)`, "none"], zIndex: [3, 3] };
    const duration = LUNGE_MS + 40 * Math.hypot(x, y);
    const striker = figures.on(from);
    if (striker) motion(striker.element, frames, duration);
    return this.#pause(duration * 0.35);
  }

  /**
   * A killing blow that takes the square.
   * @param {Square} from
   * @param {Square} to
   */
  #charge(from, to) {
    this.#board.figures.on(from)?.standOn(to, !this.#hasArrived);
    return this.#pause(this.#hasArrived ? 0 : SLIDE_MS * 0.7);
  }

  /**
   * @param {Square} square
   * @param {string} text
   * @param {string} tone
   */
  #float(square, text, tone) {
    const { floats, state } = this.#board;
    const point = pointOf(square, state);
    const number = el("div", { class: `float ${tone}`, "data-text": text, "data-on": square });
    // Each goes under those that are still on its square.
    number.style.setProperty("--under", String(floats.querySelectorAll(`[data-on="${square}"]`).length));
    number.addEventListener("animationend", (event) => event.pseudoElement === "::after" && number.remove());
    floats.append(place(number, point));
  }

  /** @param {import("../sound.js").Sound} name */
  #sound(name) {
    if (!this.#board.options.still) playSound(name);
  }

  /**
   * @param {number} ms
   * @returns {Promise<void>}
   */
  async #pause(ms) {
    if (prefersStillness() || document.hidden || ms === 0) return;
    await new Promise((resolve) => {
      this.#wake = () => resolve(null);
      setTimeout(resolve, ms);
    });
  }
}

/** @param {Effect} effect */
function isRetaliation(effect) {
  return effect.type === "damaged" && effect.cause === "retaliation";
}

/** @param {Figure} figure */
function topple({ element }) {
  const frames = { opacity: [1, 0.9, 0], transform: ["none", "translateY(14%) rotate(70deg) scale(0.6)"] };
  element.style.zIndex = "0";
  motion(element, frames, DEATH_MS).finished.then(() => element.remove());
}
