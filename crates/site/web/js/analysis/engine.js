// The live search of the position on the board. It runs only while someone can see it.

/** @import { Desk } from "./desk.js" */
/** @import { Thought } from "./types.js" */
import { requestLines } from "../api.js";
import { pause } from "../board/motion.js";
import { recall, remember } from "../storage.js";
import { explained } from "../words.js";

export const MOST_LINES = 3;
const THINKING_MS = { usual: 10_000, deeper: 60_000 };
/** A position that is only stepped through is not searched. */
const SETTLE_MS = 120;

export class Engine {
  settings = { isOn: true, lines: MOST_LINES, ...recall("analysis-engine", {}) };
  /** @type {Thought | null} */
  thought = null;
  isThinking = false;
  problem = "";
  #search = new AbortController();
  #desk;
  #onChange;

  /**
   * @param {Desk} desk
   * @param {() => void} onChange
   */
  constructor(desk, onChange) {
    this.#desk = desk;
    this.#onChange = onChange;
    desk.on(["step", "mode"], () => this.#forget());
    desk.on(["position", "mode"], () => this.think());
    desk.on(["visibility"], () => this.isThinking && this.think());
  }

  /** @param {Partial<Engine["settings"]>} change */
  set(change) {
    remember("analysis-engine", Object.assign(this.settings, change));
    this.#forget();
    this.think();
  }

  /** @param {keyof typeof THINKING_MS} [length] */
  think(length = "usual") {
    const { position, study, isRetrying, isVisible } = this.#desk;
    this.#search.abort();
    this.#search = new AbortController();
    this.problem = "";
    // A review would have to take turns with it.
    this.isThinking = this.settings.isOn && !isRetrying && !study.isReviewing && position?.outcome === null;
    if (this.isThinking && isVisible) this.#follow(THINKING_MS[length], this.#search.signal);
    this.#onChange();
  }

  #forget() {
    this.#search.abort();
    Object.assign(this, { thought: null, isThinking: false, problem: "" });
    this.#onChange();
  }

  /**
   * @param {number} movetime_ms
   * @param {AbortSignal} signal
   */
  async #follow(movetime_ms, signal) {
    await pause(SETTLE_MS);
    if (signal.aborted) return;
    const { study, node } = this.#desk;
    const body = { ...study.question(node), lines: this.settings.lines, movetime_ms };
    try {
      for await (const thought of requestLines("/analysis", { body, signal })) {
        // A search that is taken up again starts from below the depth already shown.
        const isSettled = thought.lines[0].score.mate !== null;
        if (isSettled || thought.depth >= (this.thought?.depth ?? 0)) this.thought = thought;
        this.#onChange();
      }
    } catch (error) {
      if (!signal.aborted) this.problem = explained(error);
    }
    if (signal.aborted) return;
    this.isThinking = false;
    this.#onChange();
  }
}
