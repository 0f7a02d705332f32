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

/**
 * The keys that begin in a certain way, without that beginning.
 * @param {string} start
 */
export function keysAfter(start) {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX + start));
    return keys.map((key) => key.slice((PREFIX + start).length));
  } catch {
    return [];
  }
}

/** @typedef {{id: string, token: string, colors: import("./types.js").Color[], isDormant?: boolean}} Seat */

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

/**
 * @param {string} id
 * @param {boolean} isDormant Whether its game is unlikely to change again.
 */
export function markSeat(id, isDormant) {
  const seat = recallSeat(id);
  if (seat && Boolean(seat.isDormant) !== isDormant) remember(SEAT + id, { ...seat, isDormant });
}

/** Every seat that this browser holds. */
export function allSeats() {
  return keysAfter(SEAT).flatMap((id) => recallSeat(id) ?? []);
}
