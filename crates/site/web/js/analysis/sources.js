// Where a study comes from: the address, a stored game, a position, or the shelf.

/** @import { Game } from "../types.js" */
/** @import { Desk } from "./desk.js" */
/** @import { Entry } from "./shelf.js" */
import { askRules, request, requestFile } from "../api.js";
import { isStatic, linkedSetup } from "../links.js";
import { recallSeat } from "../storage.js";
import { newEntry } from "./keeper.js";
import { entries, fetchTree, isKept } from "./shelf.js";
import { Study } from "./study.js";

/** @typedef {{study: Study, entry: Entry}} Work */

/**
 * What this tab held before a reload, or else what its address names, or else the last work.
 * @returns {Promise<Work>}
 */
export async function fromAddress() {
  const held = await fromShelf(({ id }) => id === history.state?.analysis);
  return (
    held ??
    (await fromQuery(new URLSearchParams(`${location.search}&${location.hash.slice(1)}`))) ??
    lastWork()
  );
}

/**
 * @param {URLSearchParams} query A link's.
 * @returns {Promise<Work | null>} Null if it names no game and no position.
 */
export async function fromQuery(query) {
  const { game, ply, fen, moves } = Object.fromEntries(query);
  const setup = linkedSetup(query) ?? (fen ? { variant: "hitpoint", fen } : null);
  const work = await (game ? fromGame(game) : setup && moves && fromMoves(setup, moves));
  if (work) {
    const { root, mainLine } = work.study;
    if (ply) work.entry.at = [root, ...mainLine][Number(ply)]?.id ?? work.entry.at;
    return work;
  }
  if (!setup) return null;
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
  if (!entry || !game) return null;
  // An earlier release stored less of a ruleset than the board now needs.
  if (!game.ruleset.black_pieces) game.ruleset = (await askRules({ ruleset: game.ruleset.toml })).ruleset;
  return {
    study: game.version ? new Study(game) : await (await import("./upgrade.js")).upgraded(game),
    entry,
  };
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
 * @param {{variant?: string, ruleset?: string, fen?: string}} setup
 * @param {string} moves With spaces between them, as an embed has them.
 * @returns {Promise<Work>}
 */
async function fromMoves(setup, moves) {
  const { ruleset, history } = await askRules({
    ...setup,
    moves: moves.trim().split(/\s+/),
    history_from: 0,
  });
  const pgn = `[FEN "${setup.fen || ruleset.start}"]\n\n${history.map(({ san }) => san).join(" ")}`;
  const study = new Study(await readPgn({ pgn, ruleset: ruleset.toml }));
  return { study, entry: newEntry(JSON.stringify([setup, history.at(-1)?.fen])) };
}

/**
 * @param {string} id
 * @returns {Promise<Work>}
 */
async function fromGame(id) {
  const path = `/games/${encodeURIComponent(id)}`;
  /** @type {Game} */
  const game = await request(path);
  const seat = isStatic ? { colors: game.seats } : recallSeat(id);
  if (seat && game.opponent === "friend" && !game.reason) {
    throw new Error("you can analyse your game against a friend once it is over");
  }
  const source = JSON.stringify([id, game.ply, game.revision, game.reason]);
  const earlier = await fromShelf((entry) => entry.source === source);
  const origin = { game: id, side: seat?.colors.length === 1 ? seat.colors[0] : undefined };
  if (earlier && (!game.reason || earlier.study.isPlayed(earlier.study.root))) {
    return { ...earlier, entry: { ...earlier.entry, ...origin } };
  }
  const study = new Study(await readPgn({ pgn: await (await requestFile(`${path}/pgn`)).text() }));
  return {
    study,
    entry: { ...newEntry(source, origin.side), ...origin, at: study.mainLine.at(-1)?.id ?? 0 },
  };
}

/** @param {{pgn: string, game?: number, ruleset?: string}} body */
export function readPgn(body) {
  return request("/pgn/read", { body });
}

/** @param {ReturnType<Study["forExport"]>} body */
export function writePgn(body) {
  return requestFile("/pgn/write", { body });
}

/**
 * Puts other work on the desk, and says where the last went.
 * @param {Desk} desk
 * @param {Work} work
 */
export function switchTo(desk, { study, entry }) {
  const last = desk.entry;
  desk.history.checkpoint(`Open ${study.title}`);
  desk.open(study, entry);
  desk.scrollToBoard();
  const action = { label: "Go back", act: () => desk.history.undo() };
  if (isKept(last)) desk.notice.show("Your last analysis is kept under Saved.", { action });
}
