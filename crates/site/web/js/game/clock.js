// One player's clock. The server keeps the time; this only counts down between its readings.

/** @import { Color } from "../types.js" */
/** @import { Match } from "./match.js" */
import { el } from "../dom.js";

const TENTHS_BELOW_MS = 10_000;

export class ClockFace {
  #time = el("span");
  #tenths = el("small");
  #timer = 0;
  /** @type {boolean | null} */
  #wasLow = null;
  #color;
  #onLow;

  /**
   * @param {Color} color
   * @param {() => void} onLow
   */
  constructor(color, onLow) {
    this.#color = color;
    this.#onLow = onLow;
    const attributes = { class: "clock", role: "timer", "aria-label": `${color}'s clock`, hidden: true };
    this.element = el("div", attributes, this.#time, this.#tenths);
  }

  /** @param {Match} match */
  show(match) {
    const { game, sinceClocksRead, isConnected } = match;
    const { clock } = game;
    clearTimeout(this.#timer);
    if (!clock) return;
    const isRunning = clock.running === this.#color;
    const left = Math.max(0, clock[`${this.#color}_ms`] - (isRunning ? sinceClocksRead.ms : 0));
    const isUnsure = !isConnected && clock.running !== null;
    const showsTenths = left < TENTHS_BELOW_MS;
    const isLow = left < Math.min(Math.max(clock.initial_ms / 8, TENTHS_BELOW_MS), 60_000);
    if (isLow && this.#wasLow === false) this.#onLow();
    this.#wasLow = isLow;

    this.#time.textContent = digits(left);
    this.#tenths.textContent = isUnsure ? " ?" : showsTenths ? `.${Math.floor(left / 100) % 10}` : "";
    this.element.hidden = false;
    this.element.classList.toggle("unsure", isUnsure);
    this.element.classList.toggle("running", isRunning);
    this.element.classList.toggle("low", isLow && (isRunning || left === 0));
    if (isRunning && left > 0 && !sinceClocksRead.isHeld) {
      this.#timer = setTimeout(() => this.show(match), (left % (showsTenths ? 100 : 1000)) + 1);
    }
  }
}

/** @param {number} ms */
function digits(ms) {
  const seconds = Math.floor(ms / 1000);
  const hours = Math.floor(seconds / 3600);
  if (hours >= 24) return `${Math.floor(hours / 24)}d ${hours % 24}h`;
  const rest = [Math.floor(seconds / 60) % 60, seconds % 60].map((part) => String(part).padStart(2, "0"));
  return (hours ? [hours, ...rest] : rest).join(":");
}
