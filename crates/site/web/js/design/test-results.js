// The results of the latest tests, which the tab keeps, each with the design that it is of.

import { keepInTab, recallInTab } from "../ui/kept-work.js";
import { listed } from "../ui/workbench.js";
import { fieldsOf, settingsOf } from "./values.js";

/** @import { Ruleset } from "../types.js" */
/** @import { Design } from "./design.js" */
/** @import { Outcome } from "./test-views.js" */
/** @typedef {{ruleset: Ruleset, title: string}} Subject */
/** @typedef {Outcome & {subject: Subject}} Result */

const KEY = "design-tests";
const MOST_RESULTS = 10;

/** @returns {Result[]} The newest first. */
export function keptResults() {
  return recallInTab(KEY) ?? [];
}

/**
 * @param {Result} result It takes the place of any other for the same rules.
 * @param {Result[]} earlier
 */
export function keepResult(result, earlier) {
  const others = earlier.filter(
    ({ subject }) => rulesOf(subject.ruleset) !== rulesOf(result.subject.ruleset),
  );
  const results = [result, ...others].slice(0, MOST_RESULTS);
  keepInTab(KEY, results);
  return results;
}

/**
 * @param {Design} design One that the rules have accepted.
 * @returns {Subject}
 */
export function subjectOf({ ruleset, base, draft }) {
  const { name, ...settings } = settingsOf(draft, base).settings;
  const fields = fieldsOf(base);
  const changes = Object.entries(settings).map(([key, value]) => {
    const label = fields[key].label.replace(/^The /, "").replace(/^./, (letter) => letter.toLowerCase());
    return key === "start" ? "a start of its own" : `${label} ${value}`;
  });
  const game = changes.length > 0 ? `${base.title} with ${listed(changes)}` : base.title;
  return { ruleset, title: ruleset.preset?.title ?? (name ? `${name}: ${game}` : game) };
}

/** @param {Ruleset} ruleset Its name is left out, since it changes no game. */
export function rulesOf({ toml }) {
  return toml.slice(toml.indexOf("base = "));
}
