// An embed's address, which docs/players/sharing.md promises to keep. All of it is in the fragment, which no server
// sees, so a game of any length fits.

/** @import { Color, Ruleset } from "../types.js" */
import { linkedSetup, linkTo, publicLink } from "../links.js";

/**
 * @typedef {"position" | "game" | "puzzle" | "play"} View
 * @typedef {object} Details
 * @property {View} show
 * @property {string[]} [moves] A game's, or the move before a puzzle and then its solution.
 * @property {number} [ply] Where a game opens.
 * @property {Color} [side] The one at the foot of the board.
 * @property {number} [level]
 * @property {string} [white]
 * @property {string} [black]
 * @property {string} [result]
 * @property {string} [id] A shipped puzzle's.
 * @property {string} [theme]
 * @typedef {Details & {ruleset: Ruleset, fen?: string}} Embed What a page offers.
 * @typedef {Details & {setup: {variant?: string, ruleset?: string, fen?: string}, moves: string[]}} Asked
 */

export const LEVELS = ["1", "2", "3", "4", "5", "6", "7", "8", "9", "10"];
export const DEFAULT_LEVEL = 2;
/** @type {View[]} */
const VIEWS = ["position", "game", "puzzle", "play"];

/** @param {Embed} embed */
export function embedLink({ ruleset, fen, moves = [], show, ...details }) {
  // With `show` at the end, a link that is cut anywhere is refused, and never passes for a shorter game.
  const given = Object.entries({ ...details, moves: moves.join(" "), show }).filter(([, value]) => value);
  const more = Object.fromEntries(given.map(([name, value]) => [name, String(value)]));
  return publicLink(linkTo("/embed", { ruleset, fen }, more).replace("?", "#"));
}

/**
 * Keys that it does not know are passed over, since they may be a later release's.
 * @param {string} fragment
 * @returns {Asked}
 */
export function askedIn(fragment) {
  const query = new URLSearchParams(fragment.slice(1));
  const show = VIEWS.find((view) => view === query.get("show"));
  const setup = linkedSetup(query);
  if (!show || !setup) throw new Error("its link is cut short or mistyped. Copy it again from Share");
  /** @type {<T extends string>(name: string, allowed: T[]) => T | undefined} */
  const oneOf = (name, allowed) => {
    const value = allowed.find((it) => it === query.get(name));
    if (query.get(name) && !value) throw new Error(`its "${name}" must be one of ${allowed.join(", ")}`);
    return value;
  };
  const { white, black, id, ply = "0", moves = "" } = Object.fromEntries(query);
  if (!/^\d*$/.test(ply)) throw new Error('its "ply" must be a whole number');
  return {
    show,
    setup,
    moves: moves.split(/\s+/).filter(Boolean),
    ply: Number(ply),
    side: oneOf("side", ["white", "black"]),
    level: Number(oneOf("level", LEVELS) ?? DEFAULT_LEVEL),
    result: oneOf("result", ["1-0", "0-1", "1/2-1/2", "*"]),
    theme: oneOf("theme", ["light", "dark"]),
    white,
    black,
    id,
  };
}
