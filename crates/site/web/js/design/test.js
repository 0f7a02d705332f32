// "Test this design": the engine plays the design against itself.

import { requestLines } from "../api.js";
import { el } from "../dom.js";
import { choices } from "../forms.js";
import { button } from "../ui/buttons.js";
import { arrive, oneAtATime } from "../ui/presses.js";
import { counted, explained } from "../words.js";
import { keepResult, keptResults, rulesOf, subjectOf } from "./test-results.js";
import { elsewhere, outcomeView, progressView } from "./test-views.js";

/** @import { Ruleset } from "../types.js" */
/** @import { Design } from "./design.js" */
/** @import { Result, Subject } from "./test-results.js" */
/** @import { Outcome, Progress } from "./test-views.js" */

/** @type {[milliseconds: string, label: string][]} */
export const LENGTHS = [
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
  #start = button(
    "Test this design",
    oneAtATime(() => this.#run()),
    { symbol: "graph" },
  );
  #controls = el(
    "div",
    { class: "test-controls holds-focus", role: "group", "aria-label": "New test", tabindex: -1 },
    this.#length,
    this.#start,
  );
  #cancel = button("Cancel", () => this.#running?.stop.abort());
  #progress = progressView(this.#cancel);
  #about = el(
    "p",
    { class: "soft" },
    "The engine plays both sides. Is the game fair, does it end, does each piece count?",
  );
  #problem = el("p", { class: "notice error", role: "alert" });
  #announcement = el("p", { class: "visually-hidden", "aria-live": "polite" });
  #restore = button("Go back to them", () => this.#goBack(), {
    kind: "quiet",
    symbol: "takeback",
  });
  #stale = el(
    "div",
    { class: "notice test-stale" },
    el("span", {}, "These results are for earlier numbers."),
    this.#restore,
  );
  #subject = el("p", { class: "test-subject" });
  #outcome = el("div", { class: "test-outcome" });
  /** @type {{subject: Subject, stop: AbortController} | null} */
  #running = null;
  #results = keptResults();
  /** @type {Result | undefined} */
  #shown;

  /** @param {Design} design */
  constructor(design) {
    this.#design = design;
    this.#length.firstElementChild?.classList.add("visually-hidden");
    this.#show(this.#results[0]);
    design.watch(() => {
      if (design.isPending) return;
      this.#show(this.#results.find(({ subject }) => this.#isCurrent(subject)));
      this.#render();
    });
    // Leaving the page stops the test.
    addEventListener("beforeunload", (event) => this.#running && event.preventDefault());
  }

  get parts() {
    const results = [this.#stale, this.#subject, this.#outcome];
    return [
      this.#about,
      this.#controls,
      this.#progress.element,
      this.#problem,
      ...results,
      this.#announcement,
    ];
  }

  /** What the progress or the outcome on show belongs to. */
  get #tested() {
    return (this.#running ?? this.#shown)?.subject;
  }

  async #run() {
    await this.#design.settled();
    if (!this.#design.isPlayable) return;
    const [subject, stop] = [subjectOf(this.#design), new AbortController()];
    this.#problem.textContent = this.#announcement.textContent = "";
    this.#progress.show(null);
    this.#running = { subject, stop };
    this.#swap(this.#controls, this.#progress.element);
    try {
      const result = { subject, ...(await this.#follow(this.#design.ruleset, stop.signal)) };
      this.#results = keepResult(result, this.#results);
      this.#show(result);
      this.#announcement.textContent = `The test is done, after ${counted(result.report.games, "game")}.`;
    } catch (error) {
      if (stop.signal.aborted) this.#announcement.textContent = "The test was cancelled.";
      else this.#complain(error);
    }
    this.#running = null;
    this.#swap(this.#progress.element, this.#controls);
  }

  /**
   * Cancel and the button that starts a test take each other's place, so neither may get a press meant for the other.
   * @param {HTMLElement} leaving
   * @param {HTMLElement} coming
   */
  #swap(leaving, coming) {
    const hadFocus = leaving.contains(document.activeElement);
    this.#render();
    arrive(coming);
    if (hadFocus) coming.focus({ preventScroll: true });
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

  #goBack() {
    if (this.#tested) this.#design.load("Go back to the tested numbers", this.#tested);
  }

  /** @param {Subject} subject */
  #isCurrent({ ruleset }) {
    return this.#design.isAccepted && rulesOf(ruleset) === rulesOf(this.#design.ruleset);
  }

  /** @param {Result | undefined} result */
  #show(result) {
    if (!result || result === this.#shown) return;
    this.#shown = result;
    this.#outcome.replaceChildren(...outcomeView(result, (error) => this.#complain(error)));
  }

  /** @param {unknown} error */
  #complain(error) {
    this.#problem.textContent = explained(error);
    if (!this.#running) this.#problem.scrollIntoView({ block: "nearest" });
  }

  #render() {
    const [tested, isRunning] = [this.#tested, Boolean(this.#running)];
    this.#start.disabled = !this.#design.isPlayable;
    this.#about.hidden = Boolean(tested);
    this.#controls.hidden = isRunning;
    this.#progress.element.hidden = !isRunning;
    this.#outcome.hidden = isRunning || !this.#shown;
    this.#stale.hidden = !tested || this.#isCurrent(tested);
    this.#subject.hidden = !tested;
    this.#subject.textContent = tested ? `${isRunning ? "Testing" : "Tested"} ${tested.title}.` : "";
  }
}
