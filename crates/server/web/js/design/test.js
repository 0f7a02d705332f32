// "Test this design": the engine plays the design against itself on the server.

import { requestLines } from "../api.js";
import { el } from "../dom.js";
import { choices } from "../forms.js";
import { button } from "../ui/buttons.js";
import { explained } from "../words.js";
import { elsewhere, outcomeView, progressView } from "./test-views.js";

/** @import { Ruleset } from "../types.js" */
/** @import { Design } from "./design.js" */
/** @import { Outcome, Progress } from "./test-views.js" */

/** @type {[milliseconds: string, label: string][]} */
const LENGTHS = [
  ["15000", "15 s"],
  ["60000", "1 min"],
  ["180000", "3 min"],
];

/**
 * @param {Design} design
 * @param {boolean} isAllowed Whether this server runs tests.
 */
export function testCard(design, isAllowed) {
  return el(
    "section",
    { class: "card design-card design-test", "aria-label": "Self-play test" },
    el("header", {}, el("h2", {}, "Self-play test")),
    ...(isAllowed ? new Tester(design).parts : elsewhere(design)),
  );
}

class Tester {
  #design;
  #length = choices("Length of the test", "test-length", LENGTHS, "");
  #start = button("Test this design", () => this.#run(), { symbol: "graph" });
  #controls = el("div", { class: "test-controls" }, this.#length, this.#start);
  #cancel = button("Cancel", () => this.#running?.abort());
  #progress = progressView(this.#cancel);
  #about = el(
    "p",
    { class: "soft" },
    "The engine plays both sides. Is the game fair, does it end, does each piece count?",
  );
  #problem = el("p", { class: "notice error", role: "alert" });
  #announcement = el("p", { class: "visually-hidden", "aria-live": "polite" });
  #restore = button("Go back to them", () => this.#shown && this.#design.load(this.#shown), {
    kind: "quiet",
    symbol: "takeback",
  });
  #stale = el(
    "div",
    { class: "notice test-stale" },
    el("span", {}, "These results are for earlier numbers."),
    this.#restore,
  );
  #outcome = el("div", { class: "test-outcome" });
  /** @type {AbortController | null} */
  #running = null;
  /** @type {Ruleset | null} What the progress or the outcome on show belongs to. */
  #shown = null;

  /** @param {Design} design */
  constructor(design) {
    this.#design = design;
    this.#length.firstElementChild?.classList.add("visually-hidden");
    design.watch(() => this.#render());
  }

  get parts() {
    const results = [this.#stale, this.#progress.element, this.#outcome];
    return [this.#about, this.#controls, this.#problem, ...results, this.#announcement];
  }

  async #run() {
    const ruleset = await this.#design.accepted();
    if (!ruleset || this.#running) return;
    const earlier = this.#shown;
    this.#running = new AbortController();
    const { signal } = this.#running;
    this.#shown = ruleset;
    this.#problem.textContent = this.#announcement.textContent = "";
    this.#progress.show(null);
    this.#render();
    this.#cancel.focus();
    try {
      const outcome = await this.#follow(ruleset, signal);
      this.#outcome.replaceChildren(...outcomeView(outcome, (error) => this.#complain(error)));
      this.#announcement.textContent = `The test is done, after ${outcome.report.games} games.`;
    } catch (error) {
      this.#shown = earlier;
      if (!signal.aborted) this.#complain(error);
    }
    const hadFocus = document.activeElement === this.#cancel;
    this.#running = null;
    this.#render();
    if (hadFocus) this.#start.focus({ preventScroll: true });
  }

  /**
   * @param {Ruleset} ruleset
   * @param {AbortSignal} signal
   * @returns {Promise<Outcome>}
   */
  async #follow(ruleset, signal) {
    const length = /** @type {HTMLInputElement} */ (this.#length.querySelector(":checked"));
    const body = { ruleset: ruleset.toml, time_ms: Number(length.value) };
    /** @type {AsyncGenerator<Progress | Outcome>} */
    const lines = requestLines("/balance", { body, signal });
    for await (const line of lines) {
      if ("report" in line) return line;
      this.#progress.show(line);
    }
    throw new Error("the server stopped before the test was done");
  }

  /** @param {unknown} error */
  #complain(error) {
    this.#problem.textContent = explained(error);
  }

  #render() {
    const { ruleset, refusal } = this.#design;
    const isRunning = Boolean(this.#running);
    const isStale = this.#shown !== null && (Boolean(refusal) || rulesOf(ruleset) !== rulesOf(this.#shown));
    this.#start.disabled = Boolean(refusal);
    this.#about.hidden = this.#shown !== null;
    this.#controls.hidden = isRunning;
    this.#progress.element.hidden = !isRunning;
    this.#outcome.hidden = isRunning || !this.#shown;
    this.#stale.hidden = !isStale;
  }
}

/** @param {Ruleset} ruleset Its name is left out, since it changes no game. */
function rulesOf({ toml }) {
  return toml.slice(toml.indexOf("base = "));
}
