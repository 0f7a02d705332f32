// The analyses that this browser keeps. The list is in local storage, where it can be read and written at once
// as a page closes. The trees are in IndexedDB, since a long game alone would fill local storage.

/** @import { Color } from "../types.js" */
/** @import { FlatGame } from "./types.js" */
import { objectStore } from "../database.js";
import { recall, remember } from "../storage.js";

/**
 * @typedef {object} Entry
 * @property {string} id
 * @property {string | null} source The game or the link that it was opened from.
 * @property {string} title
 * @property {string} opening Its first moves.
 * @property {number} moves
 * @property {boolean} isEdited
 * @property {number} revision Rises with each save, so that a tab can tell that another has saved over its tree.
 * @property {number} seen
 * @property {number} at The id of the move on the board.
 * @property {Color} orientation
 * @property {string} [game] The id of the server's game that it was opened from.
 * @property {Color} [side] The side that this browser played in that game.
 */

const LIST = "analyses";
/** What was only looked at makes way: a game for newer games, and a bare position for newer positions. */
export const MOST_UNEDITED = 20;

const transact = objectStore("hpchess.analyses", "trees");

/** @returns {Entry[]} The last seen first. */
export function entries() {
  return recall(LIST, []);
}

/** @param {Entry} entry Whether it stays until it is deleted: it was changed, or it is an imported game. */
export function isKept({ isEdited, source, moves }) {
  return isEdited || (source === null && moves > 0);
}

/** @param {Entry} entry Put first in the list. */
export function list(entry) {
  const others = entries().filter(({ id }) => id !== entry.id);
  const passing = others.filter((other) => !isKept(other));
  const stale = [true, false].flatMap((isGame) =>
    passing.filter(({ moves }) => moves > 0 === isGame).slice(MOST_UNEDITED),
  );
  for (const { id } of stale) transact("readwrite", (trees) => trees.delete(id)).catch(console.warn);
  return remember(LIST, [entry, ...others.filter((other) => !stale.includes(other))]);
}

/**
 * @param {Entry} entry
 * @param {FlatGame} game
 */
export async function store(entry, game) {
  if (!list(entry)) throw new Error("local storage is full or turned off");
  await transact("readwrite", (trees) => trees.put(game, entry.id));
}

/**
 * @param {string} id
 * @returns {Promise<FlatGame | undefined>}
 */
export function fetchTree(id) {
  return transact("readonly", (trees) => trees.get(id));
}

/** @param {string} id */
export function discard(id) {
  const others = entries().filter((entry) => entry.id !== id);
  remember(LIST, others);
  return transact("readwrite", (trees) => trees.delete(id));
}
