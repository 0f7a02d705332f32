// The results of the latest tests, which the tab keeps, each with the design that it is of.

import { keepInTab, recallInTab } from "../ui/kept-work.js";
import { read } from "./check.js";
import { changesInBrief } from "./summary.js";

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

/** An earlier release kept rulesets without their changes, so those are read again. */
export async function upgradeResults() {
  const results = keptResults();
  const outdated = results.filter(({ subject }) => !subject.ruleset.changes);
  for (const { subject } of outdated) subject.ruleset = (await read(subject.ruleset.toml)).ruleset;
  if (outdated.length > 0) keepInTab(KEY, results);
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
export function subjectOf(design) {
  const { ruleset, draft } = design;
  const [name, game] = [draft.title?.trim() || draft.name?.trim(), changesInBrief(design)];
  return { ruleset, title: ruleset.preset?.title ?? (name ? `${name}: ${game}` : game) };
}

/**
 * @param {Ruleset} ruleset Its name and its labels are left out, since they change no game.
 * @param {string} [varied] The path of a key to leave out too.
 */
export function rulesOf({ variant, changes }, varied) {
  const isLabel = (/** @type {string} */ path) => /(^|\.)(title|author|link|description|figure)$/.test(path);
  return JSON.stringify([
    variant,
    Object.entries(changes).filter(([path]) => !isLabel(path) && !(varied && path.endsWith(varied))),
  ]);
}
