// The opponent that follows this browser's results: it gets stronger after a win and weaker after a loss.

import { recall, remember } from "./storage.js";

/** @import { Game } from "./types.js" */

/** The ends of the engine's scale. */
export const ELO = { min: 350, max: 5200 };
const FIRST_ELO = 650;
/** The Elo that a result moves it, from the first game on. Each further one the same in a row adds a part. */
const STEPS = [300, 250, 200, 150, 120, 100];
const STREAK_PART = 0.4;
const MOST_STEP = 500;
const KEPT_GAMES = 50;

/**
 * @typedef {{elo: number, played: number, streak: number}} Standing The streak is negative for losses.
 * @typedef {{id: string, rules: string, isCounted?: boolean}} Followed
 * @typedef {{standings: Record<string, Standing>, games: Followed[]}} Memory
 */

/** @returns {Memory} */
const memory = () => ({ standings: {}, games: [], ...recall("follower", {}) });

/**
 * Rules that are new begin where the last game's stand.
 * @param {string} rules The name of a game or a preset, or any other for all the rest.
 */
export function nextElo(rules) {
  const { standings, games } = memory();
  return (standings[rules] ?? standings[games.at(-1)?.rules ?? ""])?.elo ?? FIRST_ELO;
}

/**
 * @param {string} id A game that has just begun at `nextElo(rules)`.
 * @param {string} rules
 */
export function follow(id, rules) {
  const { standings, games } = memory();
  standings[rules] ??= { elo: nextElo(rules), played: 0, streak: 0 };
  remember("follower", { standings, games: [...games, { id, rules }].slice(-KEPT_GAMES) });
}

/**
 * Counts a game's result, once.
 * @param {Game} game One that is over.
 * @returns {string | undefined} Its rules, if it was against this opponent.
 */
export function countResult({ id, seats, position: { outcome } }) {
  const kept = memory();
  const game = kept.games.find((one) => one.id === id && seats.length === 1);
  if (game && !game.isCounted && outcome?.winner) {
    const { elo, played, streak } = kept.standings[game.rules];
    const sign = seats.includes(outcome.winner) ? 1 : -1;
    const inRow = Math.max(0, sign * streak);
    const step = Math.min(MOST_STEP, STEPS[Math.min(played, STEPS.length - 1)] * (1 + STREAK_PART * inRow));
    const moved = Math.min(ELO.max, Math.max(ELO.min, Math.round((elo + sign * step) / 10) * 10));
    kept.standings[game.rules] = { elo: moved, played: played + 1, streak: sign * (inRow + 1) };
    game.isCounted = true;
    remember("follower", kept);
  }
  return game?.rules;
}
