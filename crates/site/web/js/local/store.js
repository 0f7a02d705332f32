// Where the static site keeps its games.

import { objectStore } from "../database.js";

/**
 * @typedef {{id: string, changes: number, moves: string[], ending: [string, string] | null, offer: object | null,
 *   players: {name: string | null, place: unknown}[]}} Kept A game, as `crates/wasm/src/kept.rs` has it.
 */

const transact = objectStore("hpchess.games", "games");
const UNSAVED = "hpchess unsaved ";

/**
 * The games that the browser would not store. A tab's name outlives its pages, and no setting turns it off.
 * @returns {Map<string, Kept>}
 */
function unsaved() {
  try {
    return new Map(window.name.startsWith(UNSAVED) ? JSON.parse(window.name.slice(UNSAVED.length)) : []);
  } catch {
    return new Map();
  }
}

/** @param {string} id Whether the game would be lost with this tab. */
export function isUnsaved(id) {
  return unsaved().has(id);
}

/**
 * @param {string} id
 * @returns {Promise<Kept | undefined>}
 */
export async function load(id) {
  const [stored, held] = [
    await transact("readonly", (games) => games.get(id)).catch(() => {}),
    unsaved().get(id),
  ];
  return held && !(stored?.changes >= held.changes) ? held : stored;
}

/** @returns {Promise<Kept[]>} */
export async function loadAll() {
  /** @type {Kept[]} */
  const stored = await transact("readonly", (games) => games.getAll()).catch(() => []);
  const all = [...stored, ...unsaved().values()].sort((a, b) => a.changes - b.changes);
  return [...new Map(all.map((game) => [game.id, game])).values()];
}

/**
 * @param {Kept} game
 * @param {Kept[]} others Kept along with it.
 * @returns {Promise<boolean>} False if another tab has changed the game first, and then nothing is kept.
 */
export async function save(game, ...others) {
  const isLater = (/** @type {Kept | undefined} */ stored) => !stored || stored.changes < game.changes;
  const all = [game, ...others];
  const put = (/** @type {IDBObjectStore} */ games, /** @type {Kept | undefined} */ stored) => {
    if (isLater(stored)) for (const each of all) games.put(each, each.id);
  };
  const outcome = await transact("readwrite", (games) => games.get(game.id), put).then(isLater, () => null);
  const held = unsaved();
  if (outcome === null) for (const each of all) held.set(each.id, each);
  if (outcome === null || (outcome && held.delete(game.id)))
    window.name = UNSAVED + JSON.stringify([...held]);
  return outcome ?? true;
}

/** Browsers may otherwise clear a site's data when the disk is short, and Safari after a week unused. */
export function askToPersist() {
  return navigator.storage?.persist().catch(() => false) ?? Promise.resolve(false);
}
