// A page's one history of changes, with its buttons and keys.

import { el } from "../dom.js";
import { iconButton } from "./buttons.js";

const MOST_STEPS = 200;
/** The oldest steps go when all of them hold more than this. A tab's storage takes about five million. */
const MOST_CHARS = { inMemory: 50_000_000, stored: 2_000_000 };

/** @typedef {{label: string, state: string}} Step What a change is called, and as JSON what was on its other side. */

/** @template State Plain data, which survives JSON. */
export class UndoHistory {
  /** @type {Step[]} */
  #past = [];
  /** @type {Step[]} */
  #future = [];
  /** @type {string | undefined} */
  #run;
  #page;
  #undoButton = iconButton("takeback", "Undo", () => this.undo());
  #redoButton = iconButton("redo", "Redo", () => this.redo());
  buttons = el("div", { class: "undo-buttons", "data-repeats": true }, this.#undoButton, this.#redoButton);

  /** @param {{key?: string, current: () => State, restore: (state: State) => void}} page With a `key`, the history outlasts a reload. */
  constructor(page) {
    this.#page = page;
    if (page.key) this.#keepAs(`hpchess.undo.${page.key}`);
    addEventListener("keydown", (event) => this.#onKey(event));
    this.#show();
  }

  /**
   * Call before a change.
   * @param {string} label Such as "Delete".
   * @param {{run?: string}} [options] Changes of one run that follow each other, as in typing, are one step.
   */
  checkpoint(label, { run } = {}) {
    if (run === undefined || run !== this.#run) {
      this.#past = newest([...this.#past, { label, state: this.#now }], MOST_CHARS.inMemory, 1);
    }
    this.#run = run;
    this.#future = [];
    this.#show();
  }

  undo() {
    this.#travel(this.#past, this.#future);
  }

  redo() {
    this.#travel(this.#future, this.#past);
  }

  get #now() {
    return JSON.stringify(this.#page.current());
  }

  /**
   * @param {Step[]} from
   * @param {Step[]} to
   */
  #travel(from, to) {
    const now = this.#now;
    // A change that changed nothing is no step.
    while (from.at(-1)?.state === now) from.pop();
    const step = from.pop();
    this.#run = undefined;
    if (step) {
      to.push({ label: step.label, state: now });
      this.#page.restore(JSON.parse(step.state));
    }
    this.#show();
  }

  #show() {
    offer(this.#undoButton, "Undo", this.#past.at(-1));
    offer(this.#redoButton, "Redo", this.#future.at(-1));
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const key = event.key?.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || event.altKey || (key !== "z" && key !== "y")) return;
    // Prose has the browser's own undo, a word at a time.
    if (event.target instanceof Element && event.target.closest("textarea, dialog")) return;
    event.preventDefault();
    if (key === "y" || event.shiftKey) this.redo();
    else this.undo();
  }

  /** @param {string} key */
  #keepAs(key) {
    try {
      [this.#past, this.#future] = JSON.parse(sessionStorage.getItem(key) ?? "[[], []]");
    } catch {
      return;
    }
    const keep = () => {
      const steps = [this.#past, this.#future].map((side) => newest(side, MOST_CHARS.stored / 2, 0));
      try {
        sessionStorage.setItem(key, JSON.stringify(steps));
      } catch {
        // With no room, the history lasts only as long as the page.
      }
    };
    // A phone may drop a hidden page with no further word.
    document.addEventListener("visibilitychange", keep);
    addEventListener("pagehide", keep);
  }
}

/**
 * @param {Step[]} steps
 * @param {number} room In characters.
 * @param {number} least How many are kept whatever their size.
 */
function newest(steps, room, least) {
  let chars = 0;
  const firstTooOld = steps.findLastIndex(({ state }) => {
    chars += state.length;
    return chars > room;
  });
  return steps.slice(Math.min(firstTooOld + 1, steps.length - least)).slice(-MOST_STEPS);
}

/**
 * @param {HTMLButtonElement} button
 * @param {string} verb
 * @param {Step} [step]
 */
function offer(button, verb, step) {
  // Not `disabled`, which would drop the focus at the last step.
  button.ariaDisabled = String(!step);
  button.title = button.ariaLabel = step ? `${verb}: ${step.label}` : verb;
}
