// The games in which this browser holds a seat, with the rematches that began while it was away.

import { request } from "./api.js";
/** @import { Seat } from "./storage.js" */
/** @import { GameSummary } from "./types.js" */
import { isStatic } from "./links.js";
import { opposite } from "./sides.js";
import { allSeats, keepSeat, recallSeat } from "./storage.js";

/** @typedef {GameSummary & Seat} HeldGame */

/** As many as the server lists in one request. */
const BATCH = 100;

/**
 * @param {Seat[]} seats Where to begin. The static site needs none, since all its games are this browser's.
 * @returns {Promise<HeldGame[]>}
 */
export async function heldGames(seats = allSeats()) {
  if (isStatic) return (await request("/games")).games;
  const unlisted = [...seats];
  /** @type {HeldGame[]} */
  const games = [];
  while (unlisted.length > 0) {
    const batch = new Map(unlisted.splice(0, BATCH).map((seat) => [seat.id, seat]));
    const query = new URLSearchParams({ ids: [...batch.keys()].join(",") });
    for (const summary of (await request(`/games?${query}`)).games) {
      /** @type {HeldGame} */
      const game = { ...summary, ...batch.get(summary.id) };
      games.push(game);
      if (!game.rematch || recallSeat(game.rematch)) continue;
      const next = { id: game.rematch, token: game.token, colors: game.colors.map(opposite) };
      keepSeat(next.id, next.token, next.colors);
      unlisted.push(next);
    }
  }
  return games;
}
