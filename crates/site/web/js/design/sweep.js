// A sweep: the engine plays the design with several values of one key, on the server.

import { ApiError, requestLines } from "../api.js";
import { el } from "../dom.js";
import { CODE, field } from "../forms.js";
import { ROLES } from "../sides.js";
import { button } from "../ui/buttons.js";
import { keepInTab, recallInTab } from "../ui/kept-work.js";
import { arrive, oneAtATime } from "../ui/presses.js";
import { problemAt } from "../ui/workbench.js";
import { blamed, explained } from "../words.js";
import { checkedIn, radios } from "./fields.js";
import { isSplit } from "./pieces.js";
import { sweepView } from "./sweep-views.js";
import { LENGTHS } from "./test.js";
import { rulesOf, subjectOf } from "./test-results.js";
import { progressView } from "./test-views.js";
import { OFF, pieceName, plainText } from "./values.js";

/** @import { Design } from "./design.js" */
/** @import { Swept } from "./sweep-views.js" */
/** @import { Subject } from "./test-results.js" */
/** @import { Progress } from "./test-views.js" */
/** @import { Field } from "./values.js" */

const KEPT = "design-sweep";
const FIRST_PATH = "pieces.king.hp";
const SWEPT_TYPES = ["number", "choice", "switch", "betza"];
const MAX_VALUES_CHARS = 500;

export class Sweeper {
  #design;
  #key = el("select", { class: "input" });
  #values = el("input", { ...CODE, maxlength: MAX_VALUES_CHARS });
  #refusal = problemAt(this.#values);
  #length = radios("", "sweep-length", LENGTHS);
  #start = button(
    "Try them",
    oneAtATime(() => this.#run()),
    { symbol: "graph" },
  );
  #controls = el(
    "div",
    { class: "stack holds-focus", role: "group", "aria-label": "New sweep", tabindex: -1 },
    field("Vary", this.#key),
    el("div", {}, field("Values, with commas between", this.#values), this.#refusal.element),
    el("div", { class: "test-controls" }, this.#length, this.#start),
  );
  #progress = progressView(button("Cancel", () => this.#running?.abort()));
  #problem = el("p", { class: "notice error", role: "alert" });
  #stale = el("p", { class: "notice" }, "The design has changed since these results.");
  #outcome = el("div", { class: "test-outcome" });
  #announcement = el("p", { class: "visually-hidden", "aria-live": "polite" });
  /** @type {AbortController | null} */
  #running = null;
  /** @type {(Swept & {subject: Subject}) | null} */
  #result = recallInTab(KEPT);
  #areValuesTyped = false;
  #offered = "";
  parts = [
    this.#controls,
    this.#progress.element,
    this.#problem,
    this.#stale,
    this.#outcome,
    this.#announcement,
  ];

  /** @param {Design} design */
  constructor(design) {
    this.#design = design;
    this.#length.ariaLabel = "Length of the sweep";
    this.#key.addEventListener("change", () => {
      this.#areValuesTyped = false;
      this.#refusal.say();
      this.#render();
    });
    this.#values.addEventListener("input", () => {
      this.#areValuesTyped = true;
      this.#refusal.say();
    });
    this.#values.addEventListener("keydown", ({ key }) => key === "Enter" && this.#start.click());
    if (this.#result) {
      this.#values.value = this.#result.sweep.names.join(", ");
      this.#areValuesTyped = true;
    }
    this.#showResult();
    design.watch(() => design.isPending || this.#render());
    addEventListener("beforeunload", (event) => this.#running && event.preventDefault());
  }

  async #run() {
    const design = this.#design;
    await design.settled();
    if (!design.isPlayable) return;
    const [subject, key] = [subjectOf(design), this.#key.value];
    const typed = this.#values.value
      .normalize("NFKC")
      .split(design.fields[key].type === "betza" ? "," : /[\s,;]+/);
    const values = typed.flatMap((text) => (text.trim() && plainText(design.fields[key], text)) || []);
    const body = { ruleset: design.ruleset.toml, key, values, time_ms: Number(checkedIn(this.#length)) };
    const stop = new AbortController();
    this.#problem.textContent = this.#announcement.textContent = "";
    this.#areValuesTyped = true;
    this.#progress.show(null);
    this.#setRunning(stop);
    try {
      this.#result = { subject, ...(await this.#follow(body, stop.signal)) };
      keepInTab(KEPT, this.#result);
      this.#showResult();
      this.#announcement.textContent = "The sweep is done.";
      this.#setRunning(null);
    } catch (error) {
      this.#setRunning(null);
      if (stop.signal.aborted) this.#announcement.textContent = "The sweep was cancelled.";
      else if (error instanceof ApiError && error.code === "bad-request") {
        this.#values.focus();
        this.#refusal.say(blamed(error).reason);
      } else this.#problem.textContent = explained(error);
    }
  }

  /**
   * @param {object} body
   * @param {AbortSignal} signal
   * @returns {Promise<Swept>}
   */
  async #follow(body, signal) {
    /** @type {AsyncGenerator<Progress | Swept>} */
    const lines = requestLines("/sweep", { body, signal });
    for await (const line of lines) {
      if (!("sweep" in line)) this.#progress.show(line);
      else {
        const { key, names, findings, figures } = line.sweep;
        return { id: line.id, sweep: { key, names, findings, figures } };
      }
    }
    throw new Error("the server stopped before the sweep was done");
  }

  /** @param {AbortController | null} running Cancel and the button that starts may not get each other's press. */
  #setRunning(running) {
    const places = [this.#controls, this.#progress.element];
    const [leaving, coming] = running ? places : places.toReversed();
    const hadFocus = leaving.contains(document.activeElement);
    this.#running = running;
    this.#render();
    arrive(coming);
    if (hadFocus) coming.focus({ preventScroll: true });
  }

  #showResult() {
    if (!this.#result) return;
    const [design, { key }] = [this.#design, this.#result.sweep];
    const label = design.labelOf(key);
    const use = (/** @type {string} */ value) => {
      // The sweep gave the value to both sides.
      const sides = Object.keys(design.draft).filter((path) => path.endsWith(`.${key}`));
      design.edit(label, { ...Object.fromEntries(sides.map((path) => [path, undefined])), [key]: value });
    };
    const subject = el("p", { class: "test-subject" }, `Varied ${label} in ${this.#result.subject.title}.`);
    this.#outcome.replaceChildren(subject, ...sweepView(this.#result, label, use));
  }

  #render() {
    const [design, result, isRunning] = [this.#design, this.#result, Boolean(this.#running)];
    this.#offerKeys();
    const key = design.fields[this.#key.value];
    if (!this.#areValuesTyped) this.#values.value = suggested(key, design.textOf(key.path)).join(", ");
    this.#start.disabled = !design.isPlayable;
    this.#controls.hidden = isRunning;
    this.#progress.element.hidden = !isRunning;
    this.#outcome.hidden = isRunning || !result;
    this.#stale.hidden =
      isRunning ||
      !result ||
      rulesOf(result.subject.ruleset, result.sweep.key) === rulesOf(design.ruleset, result.sweep.key);
  }

  #offerKeys() {
    const design = this.#design;
    const chosen = this.#key.value || (this.#result?.sweep.key ?? FIRST_PATH);
    const keys = Object.values(design.fields).filter(
      ({ path, type, role, side }) =>
        SWEPT_TYPES.includes(type) && (!role || !side || path === chosen || isSplit(design, role)),
    );
    const offered = keys.map(({ path }) => design.labelOf(path)).join();
    if (offered === this.#offered) return;
    this.#offered = offered;
    const groups = [...ROLES, null].map((role) =>
      el(
        "optgroup",
        { label: role ? pieceName(role, null, design.ruleset) : "Rules" },
        ...keys
          .filter((key) => key.role === role)
          .map(({ path }) => el("option", { value: path }, design.labelOf(path))),
      ),
    );
    this.#key.replaceChildren(...groups);
    this.#key.value = chosen;
  }
}

/**
 * Values to begin with: all that there are, or some on either side of the design's own.
 * @param {Field} key
 * @param {string} own
 * @returns {(string | number)[]}
 */
function suggested(key, own) {
  if (key.type === "choice") return key.choices;
  if (key.type === "switch") return ["false", "true"];
  if (key.type !== "number") return [own, own === "K" ? "Q" : "K"];
  const known = [Number(own || Number.NaN), ...Object.values(key.defaults)].find(Number.isInteger);
  const middle = Number(known ?? key.min);
  const step = Math.max(1, Math.round(middle / 3));
  const numbers = [-1, 0, 1, 2]
    .map((steps) => middle + steps * step)
    .filter((n) => n >= key.min && n <= key.max);
  return own === OFF ? [OFF, ...numbers.slice(0, 2)] : numbers.slice(0, 3);
}
