// How things are named on every page.

/** @import { RulesetName, TimeControl } from "./types.js" */

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * The API begins a refusal with the path of the request's field, such as `fen` or `moves[1]`.
 * @param {unknown} error
 * @returns {{field: string | null, reason: string}} For showing the reason beside the field itself.
 */
export function blamed(error) {
  const message = error instanceof Error ? error.message : String(error);
  const [, field = null, reason] = message.match(/^(?:([a-z][\w.[\]]*): )?(.*)$/s) ?? [];
  return { field, reason: sentence(reason) };
}

/** @param {unknown} error Told as a sentence. */
export function explained(error) {
  const { field, reason } = blamed(error);
  return field ? `${fieldName(field)}: ${reason}` : reason;
}

/** @param {string} path */
function fieldName(path) {
  const [, ply] = path.match(/^moves\[(\d+)\]$/) ?? [];
  if (ply) return `Half-move ${Number(ply) + 1}`;
  return /^(fen|pgn|hp)$/.test(path) ? path.toUpperCase() : capitalised(path.replaceAll(/[._]/g, " "));
}

/** @param {string} text A key or a move at its start keeps its case: `stand_moves`, `e4`, `exd5`. */
function sentence(text) {
  const opened = /^[a-z'-]+[,:;]?(?: |$)/.test(text) ? capitalised(text) : text;
  return /[.!?]$/.test(opened) ? opened : `${opened}.`;
}

/** @param {RulesetName} ruleset */
export function rulesetTitle({ title, name, label, builtin, preset }) {
  // With no title of its own, its label is only its name.
  return builtin || preset || label !== name ? label : `${title}: ${name}`;
}

/** @param {TimeControl | null} clock */
export function timeControlName(clock) {
  if (!clock) return "No clock";
  if (clock.days_per_move) return `${counted(clock.days_per_move, "day")} a move`;
  const seconds = clock.initial_ms / 1000;
  // Quarters of a minute, which the new-game dialog offers, are exact as decimals.
  const start = seconds >= 60 && seconds % 15 === 0 ? seconds / 60 : spanName(seconds);
  return `${start}+${clock.increment_ms / 1000}`;
}

/** @param {TimeControl | null} clock Whether it is one of minutes, for players who are both there. */
export function isLiveClock(clock) {
  return clock !== null && !clock.days_per_move;
}

/** @param {number} seconds */
function spanName(seconds) {
  const minutes = Math.floor(seconds / 60);
  return `${minutes ? `${minutes}m` : ""}${Number((seconds - 60 * minutes).toFixed(3))}s`;
}

/** @param {string} result */
export function resultText(result) {
  return result.replaceAll("1/2", "½").replace("-", "–");
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun, plural = `${noun}s`) {
  return `${count.toLocaleString("en")} ${count === 1 ? noun : plural}`;
}

/** @param {import("./types.js").Player} engine */
export function skillOf({ level, elo }) {
  return elo ? `Elo ${elo}` : `level ${level}`;
}
