// What this browser remembers: its settings, and the tokens of its seats.

const PREFIX = "hpchess.";
const SEAT = "seat.";

/**
 * @template T
 * @param {string} key
 * @param {T} fallback
 * @returns {T}
 */
export function recall(key, fallback) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key) ?? "null") ?? fallback;
  } catch {
    return fallback;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 * @returns {boolean} False if storage is full or turned off.
 */
export function remember(key, value) {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** @typedef {{id: string, token: string, colors: import("./types.js").Color[], seen: number}} Seat */

/**
 * Each seat has a key of its own, so that two tabs never overwrite each other's.
 * @param {string} id
 * @param {string} token
 * @param {Seat["colors"]} colors
 */
export function rememberSeat(id, token, colors) {
  return remember(SEAT + id, { id, token, colors, seen: Date.now() });
}

/**
 * @param {string} id
 * @returns {Seat | null}
 */
export function recallSeat(id) {
  return recall(SEAT + id, null);
}

/** Every seat that this browser holds, the last opened first. */
export function allSeats() {
  let keys;
  try {
    keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX + SEAT));
  } catch {
    return [];
  }
  return keys
    .flatMap((key) => recallSeat(key.slice((PREFIX + SEAT).length)) ?? [])
    .sort((a, b) => b.seen - a.seen);
}
