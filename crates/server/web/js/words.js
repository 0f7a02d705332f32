// How things are named on every page.

/** @import { Ruleset, TimeControl } from "./types.js" */

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {unknown} error Told as a sentence. */
export function explained(error) {
  const text = capitalised(error instanceof Error ? error.message : String(error));
  return /[.!?]$/.test(text) ? text : `${text}.`;
}

/** @param {Ruleset} ruleset */
export function rulesetTitle({ title, name, builtin, preset }) {
  return preset?.title ?? (builtin ? title : `${title}: ${name}`);
}

/** @param {TimeControl | null} clock */
export function timeControlName(clock) {
  if (!clock) return "No clock";
  const start = clock.initial_ms % 60_000 ? `${clock.initial_ms / 1000}s` : clock.initial_ms / 60_000;
  return `${start}+${clock.increment_ms / 1000}`;
}

/** @param {string} result */
export function resultText(result) {
  return result.replaceAll("1/2", "½").replace("-", "–");
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
