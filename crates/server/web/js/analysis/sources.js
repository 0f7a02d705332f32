// Where a study comes from: the address, a stored game, a position, or the shelf.

/** @import { Game } from "../types.js" */
/** @import { Desk } from "./desk.js" */
/** @import { Entry } from "./shelf.js" */
import { askRules, request, requestFile } from "../api.js";
import { linkedSetup } from "../links.js";
import { recallSeat } from "../storage.js";
import { newEntry } from "./keeper.js";
import { entries, fetchTree } from "./shelf.js";
import { Study } from "./study.js";

/** @typedef {{study: Study, entry: Entry}} Work */

/**
 * What this tab held before a reload, or else what its address names, or else the last work.
 * @returns {Promise<Work>}
 */
export async function fromAddress() {
  const held = await fromShelf(({ id }) => id === history.state?.analysis);
  if (held) return held;
  const { game, fen } = Object.fromEntries(new URLSearchParams(location.search));
  if (game) return fromGame(game);
  const setup = linkedSetup() ?? (fen ? { variant: "hitpoint", fen } : null);
  if (!setup) return lastWork();
  const source = JSON.stringify(setup);
  const earlier = await fromShelf((entry) => entry.source === source);
  // A link shows its own position, whatever has been played from there.
  return earlier ? { ...earlier, entry: { ...earlier.entry, at: 0 } } : fromSetup(setup, source);
}

async function lastWork() {
  return (await fromShelf(() => true)) ?? fromSetup({ variant: "hitpoint" });
}

/**
 * @param {(entry: Entry) => boolean} isWanted
 * @returns {Promise<Work | null>}
 */
export async function fromShelf(isWanted) {
  const entry = entries().find(isWanted);
  const game = entry && (await fetchTree(entry.id).catch(console.warn));
  return entry && game ? { study: new Study(game), entry } : null;
}

/**
 * @param {{variant?: string, ruleset?: string, fen?: string}} setup
 * @param {string | null} [source]
 * @returns {Promise<Work>}
 */
export async function fromSetup(setup, source = null) {
  const { ruleset, position } = await askRules(setup);
  return { study: Study.blank(ruleset, position.fen), entry: newEntry(source) };
}

/**
 * @param {string} id
 * @returns {Promise<Work>}
 */
async function fromGame(id) {
  const path = `/games/${encodeURIComponent(id)}`;
  /** @type {Game} */
  const game = await request(path);
  const seat = recallSeat(id);
  if (seat && game.opponent === "friend" && !game.reason) {
    throw new Error("you can analyse your game against a friend once it is over");
  }
  const source = JSON.stringify([id, game.ply, game.revision, game.reason]);
  const earlier = await fromShelf((entry) => entry.source === source);
  if (earlier) return earlier;
  const pgn = await (await requestFile(`${path}/pgn`)).text();
  const study = new Study(await request("/pgn/read", { body: { pgn } }));
  const entry = newEntry(source, seat?.colors.length === 1 ? seat.colors[0] : "white");
  return { study, entry: { ...entry, at: study.mainLine.at(-1)?.id ?? 0 } };
}

/**
 * Puts other work on the desk, and says where the last went.
 * @param {Desk} desk
 * @param {Work} work
 */
export function switchTo(desk, work) {
  const { study, entry } = desk;
  // The address named the last work.
  history.replaceState(history.state, "", location.pathname);
  desk.open(work.study, work.entry);
  desk.scrollToBoard();
  if (!entry.isEdited) return;
  const action = { label: "Go back", act: () => switchTo(desk, { study, entry }) };
  desk.notice.show("Your last analysis is kept under Saved.", { action });
}
