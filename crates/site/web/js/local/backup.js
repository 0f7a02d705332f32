// Everything that this browser keeps, as one file. Importing adds to what is here, and replaces nothing newer.

/** @import { Entry } from "../analysis/shelf.js" */
/** @import { Kept } from "./store.js" */
import { entries, fetchTree, store } from "../analysis/shelf.js";
import { freeName } from "../design/shelf.js";
import { keysAfter, recall, remember } from "../storage.js";
import { keep } from "./games.js";
import { isUnsaved, load, loadAll } from "./store.js";
import { ask } from "./workers.js";

const FORMAT = 1;
const MOST_BYTES = 256 << 20;
const DESIGN = "design.";
/** The list of analyses goes with their trees, and the rest mean nothing in another browser. */
const LEFT_OUT = /^(analyses$|theme$|outbox\.|seat\.|nonce\.|rematch-watch$)/;
const FULL = "this browser's storage is full or turned off, so not everything could be imported";

/**
 * @typedef {{hpchess_backup: number, games: Kept[], analyses: {entry: Entry, tree: any}[],
 *   remembered: Record<string, unknown>}} Backup
 */

export async function exportAll() {
  const withTree = async (/** @type {Entry} */ entry) => ({ entry, tree: await fetchTree(entry.id) });
  const keys = keysAfter("").filter((key) => !LEFT_OUT.test(key));
  /** @type {Backup} */
  const backup = {
    hpchess_backup: FORMAT,
    games: await loadAll(),
    analyses: (await Promise.all(entries().map(withTree))).filter(({ tree }) => tree),
    remembered: Object.fromEntries(keys.map((key) => [key, recall(key, null)])),
  };
  return new Blob([JSON.stringify(backup)], { type: "application/json" });
}

/**
 * @param {Blob} file
 * @returns How many of each were new to this browser.
 */
export async function importAll(file) {
  const { games, analyses, remembered } = await read(file);
  const added = { game: 0, design: 0, analysis: 0 };
  for (const game of games) {
    if (((await load(game.id))?.changes ?? -1) >= game.changes) continue;
    if (await keep(game)) added.game += 1;
    if (isUnsaved(game.id)) throw new Error(FULL);
  }
  for (const { entry, tree } of analyses.toReversed()) {
    if (entries().some(({ id, revision }) => id === entry.id && revision >= entry.revision)) continue;
    await store(entry, tree).catch(() => Promise.reject(new Error(FULL)));
    added.analysis += 1;
  }
  const designs = new Set(keysAfter(DESIGN).map((name) => JSON.stringify(recall(DESIGN + name, null))));
  for (const [key, value] of Object.entries(remembered)) {
    const isDesign = key.startsWith(DESIGN);
    const isHere = isDesign ? designs.has(JSON.stringify(value)) : recall(key, null) !== null;
    if (isHere || LEFT_OUT.test(key)) continue;
    if (!remember(isDesign ? DESIGN + freeName(key.slice(DESIGN.length)) : key, value)) throw new Error(FULL);
    if (isDesign) added.design += 1;
  }
  return added;
}

/**
 * Checks all of it before any is kept.
 * @param {Blob} file
 * @returns {Promise<Backup>}
 */
async function read(file) {
  if (file.size > MOST_BYTES) throw new Error(`an export may have at most ${MOST_BYTES >> 20} MB`);
  const backup = await new Response(file).json().catch(() => null);
  if (backup?.hpchess_backup > FORMAT) throw new Error("this file is from a later version of the site");
  const { hpchess_backup, games, analyses, remembered } = backup ?? {};
  const isAnalysis = (/** @type {any} */ it) => typeof it?.entry?.id === "string" && it.tree?.ruleset;
  const isWhole = Array.isArray(games) && Array.isArray(analyses) && analyses.every(isAnalysis) && remembered;
  if (hpchess_backup !== FORMAT || !isWhole) {
    throw new Error("this is not a file from Export everything, or it is damaged");
  }
  /** @type {{error?: string}[]} */
  const checked = await ask("site", "/table/list", games);
  const bad = checked.findIndex(({ error }) => error);
  if (bad >= 0) throw new Error(`game ${bad + 1} of this file: ${checked[bad].error}`);
  return backup;
}
