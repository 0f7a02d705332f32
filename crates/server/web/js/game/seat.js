// The secrets that this page holds: from the link that opened it, and from the browser's storage.

/** @import { Color } from "../types.js" */
import { recallSeat, rememberSeat } from "../storage.js";

/** @param {"seat" | "invite"} key */
export function secretInLink(key) {
  return new URLSearchParams(location.hash.slice(1)).get(key) || null;
}

/**
 * Puts a token where a reload will find it, and out of the address bar if storage will have it.
 * @param {string} id
 * @param {string} token
 * @param {Color[]} colors
 * @returns {string} The address at which this browser now holds the seat.
 */
export function keepSeat(id, token, colors) {
  // A browser remembers one seat a game, and a link to the other must not cost it the first.
  const isFree = (recallSeat(id)?.token ?? token) === token;
  return isFree && rememberSeat(id, token, colors) ? `/game/${id}` : `/game/${id}#seat=${token}`;
}

/** @param {string} address */
export function showAddress(address) {
  history.replaceState(null, "", address);
}
