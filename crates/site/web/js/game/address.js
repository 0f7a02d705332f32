// The address of this page, and the secrets that a link brings in it. None stays there, where it would be passed on.

/** @import { Color, Game } from "../types.js" */
import { gameLink } from "../links.js";
import { keepSeat, recallSeat } from "../storage.js";
import { toast } from "./toasts.js";

/** @param {"seat" | "invite"} key */
export function secretInLink(key) {
  return new URLSearchParams(location.hash.slice(1)).get(key) || null;
}

/**
 * The tokens that may hold a seat in a game, best first: the link's, this tab's and this browser's.
 * @param {string} id
 * @returns {string[]}
 */
export function tokensFor(id) {
  return [...new Set([secretInLink("seat"), history.state?.seat, recallSeat(id)?.token])].filter(Boolean);
}

/**
 * @param {string} id
 * @param {string | null} [seat] A token for a reload to find.
 */
export function showPlainAddress(id, seat = null) {
  history.replaceState({ seat }, "", gameLink(id));
}

/**
 * Keeps a seat in this browser or, if that holds the other or can keep nothing, in this tab.
 * @param {string} id
 * @param {string} token
 * @param {Color[]} colors
 */
export function takeSeat(id, token, colors) {
  const isNew = history.state?.seat !== token;
  keepSeat(id, token, colors);
  showPlainAddress(id, token);
  const kept = recallSeat(id);
  if (!isNew || kept?.token === token) return;
  toast(
    kept
      ? "Only this tab holds this seat. Your list of games keeps the other one."
      : "This browser cannot remember your seat. Keep its private link, which is under Share.",
  );
}

/**
 * @param {Game} game
 * @param {string | null} token It holds the other colour there.
 */
export function goToRematch({ rematch }, token) {
  location.assign(gameLink(rematch ?? "") + (token ? `#seat=${token}` : ""));
}
