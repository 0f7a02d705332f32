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

/** @param {string} key */
export function forget(key) {
  try {
    localStorage.removeItem(PREFIX + key);
  } catch {
    // With storage turned off, nothing was kept.
  }
}

/** @typedef {{id: string, token: string, colors: import("./types.js").Color[]}} Seat */

/**
 * Each seat has a key of its own, so that two tabs never overwrite each other's.
 * @param {string} id
 * @param {string} token
 * @param {Seat["colors"]} colors
 * @returns {string} The address that opens the seat. It carries the token if that could not be kept.
 */
export function keepSeat(id, token, colors) {
  // A browser remembers one seat a game, and a link to the other must not cost it the first.
  const isFree = (recallSeat(id)?.token ?? token) === token;
  return isFree && remember(SEAT + id, { id, token, colors }) ? `/game/${id}` : `/game/${id}#seat=${token}`;
}

/**
 * @param {string} id
 * @returns {Seat | null}
 */
export function recallSeat(id) {
  return recall(SEAT + id, null);
}

/** Every seat that this browser holds. */
export function allSeats() {
  let keys;
  try {
    keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX + SEAT));
  } catch {
    return [];
  }
  return keys.flatMap((key) => recallSeat(key.slice((PREFIX + SEAT).length)) ?? []);
}
