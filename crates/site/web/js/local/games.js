// The games of the static site. As on a server, a change is stored before anyone hears of it.

/** @import { Game } from "../types.js" */
/** @import { Kept } from "./store.js" */
import { ApiError } from "../api.js";
import { pageLink, publicLink } from "../links.js";
import { askToPersist, load, loadAll, save } from "./store.js";
import { ask, run } from "./workers.js";

/**
 * @typedef {{kept: Kept, view: Game, refusal: {code: string, error: string} | null, is_engines_turn: boolean,
 *   flag_in_ms: number | null, isWhole: boolean}} Visit
 */

/** It carries the id of each game that changes, to every other listener in this browser. */
export const CHANGES = "hpchess.games";
const changes = new BroadcastChannel(CHANGES);

/** What the worker cannot know. */
export function moment() {
  return { now_ms: Date.now(), random: [...crypto.getRandomValues(new Uint8Array(13))] };
}

/**
 * @param {Kept} game
 * @param {Kept[]} others
 */
export async function keep(game, ...others) {
  const isKept = await save(game, ...others);
  if (isKept) changes.postMessage(game.id);
  return isKept;
}

/** @param {object} game As for the server's `POST /api/games`. */
export async function create(game) {
  const kept = await ask("site", "/table/open", { game, moment: moment() });
  await keep(kept);
  askToPersist();
  return (await visit(kept.id)).view;
}

/** @param {string} id */
export async function stored(id) {
  const kept = await load(id.trim().toLowerCase());
  if (!kept) throw new ApiError("not-found", "there is no such game in this browser");
  return kept;
}

/**
 * Looks at a game, and carries out a player's command or the engine's choice.
 * @param {string} id
 * @param {{command?: object, choice?: object, known?: number}} [asked] With the `changes` that the asker has seen, the
 *   view is only an update.
 * @returns {Promise<Visit>}
 */
export async function visit(id, asked = {}) {
  const kept = await stored(id);
  const is_current = asked.known === kept.changes;
  const { changed, ...visited } = await ask("site", "/table/visit", {
    ...asked,
    kept,
    is_current,
    moment: moment(),
  });
  const [later, ...others] = changed;
  if (later && !(await keep(later, ...others))) return visit(id, asked);
  return { ...visited, kept: later ?? kept, isWhole: !is_current };
}

/** One that cannot be read is left out of the list, and stays in the store and in an export. */
export async function list() {
  const kept = await loadAll();
  /** @type {{error?: string}[]} */
  const entries = kept.length > 0 ? await ask("site", "/table/list", kept) : [];
  return { games: entries.filter(({ error }) => !error) };
}

/** @param {string} id */
export async function pgnOf(id) {
  return run("study", "/table/pgn", { kept: await stored(id), site: publicLink(pageLink("/")) });
}
