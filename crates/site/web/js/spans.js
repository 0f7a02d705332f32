// Lengths of time, in round words.

import { counted } from "./words.js";

export const DAY_MS = 86_400_000;
/** @type {[string, number][]} */
const UNITS = [
  ["day", DAY_MS],
  ["hour", 3_600_000],
  ["minute", 60_000],
];

/** @param {number} ms Told in its largest whole unit, as "2 days". */
export function roughly(ms) {
  const [unit, size] = UNITS.find(([, size]) => ms >= size) ?? [];
  return unit && size ? counted(Math.floor(ms / size), unit) : "under a minute";
}

/** @param {number} timestamp */
export function ago(timestamp) {
  const ms = Date.now() - timestamp;
  return ms < 60_000 ? "just now" : `${roughly(ms)} ago`;
}
