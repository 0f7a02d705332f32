// Every game of this browser's: to search, to count the score in, to download, and to move to another device.

/** @import { HeldGame } from "../held-games.js" */
import { ApiError, requestFile } from "../api.js";
import { el } from "../dom.js";
import { download } from "../download.js";
import { isStatic } from "../links.js";
import { friendIn } from "../turn/watch.js";
import { button, openDialog } from "../ui/buttons.js";
import { oneAtATime } from "../ui/presses.js";
import { counted, explained } from "../words.js";
import { drawList, entryOf } from "./entries.js";
import { openHandover } from "./handover.js";

const SCORES_SHOWN = 12;
const WAIT_OUT_LIMIT_MS = 1000;

/** @param {HeldGame[]} games */
export function openAllGames(games) {
  const all = games.map((game) => {
    const entry = entryOf(game);
    const text = [entry.who, entry.rules, entry.terms, entry.status, game.id].join(" ");
    return { game, entry, text: folded(text) };
  });
  let found = all;
  const search = el("input", {
    class: "input",
    type: "search",
    placeholder: "A name, a game, “won”…",
    "aria-label": "Search my games",
  });
  const scores = el("ul", { class: "scores", "aria-label": "Your score against each name" });
  const list = el("ul", { class: "rows" });
  const count = el("p", { class: "soft", role: "status" });
  const problem = el("p", { class: "notice error", role: "alert" });
  const closed = new AbortController();

  const filter = () => {
    const words = folded(search.value).split(/\s+/);
    found = all.filter(({ text }) => words.every((word) => text.includes(word)));
    count.textContent = `${found.length === all.length ? "" : `${found.length} of `}${counted(all.length, "game")}`;
    scores.replaceChildren(...scoresIn(found.map(({ game }) => game)).slice(0, SCORES_SHOWN));
    saver.disabled = found.length === 0;
    drawList(
      list,
      found.map(({ entry }) => entry),
    );
  };
  /** @param {() => Promise<unknown>} work */
  const attempt = (work) =>
    oneAtATime(async () => {
      problem.textContent = "";
      await work().catch((error) => problem.replaceChildren(explained(error)));
      filter();
    });
  const save = async () => {
    const oldestFirst = found.map(({ game }) => game).sort((a, b) => a.updated_ms - b.updated_ms);
    const parts = [];
    for (const { id } of oldestFirst) {
      count.textContent = `Fetching game ${parts.length + 1} of ${oldestFirst.length}…`;
      parts.push(await pgnOf(id, closed.signal));
    }
    download(new Blob(parts, { type: parts[0].type }), "hpchess-games.pgn");
  };
  const saver = button("Download PGN", attempt(save), { symbol: "download" });
  const mover = !isStatic && button("Move to another device", attempt(openHandover), { symbol: "link" });

  search.addEventListener("input", filter);
  filter();
  const foot = el("div", { class: "dialog-foot" }, problem, count, saver, mover);
  const dialog = openDialog(
    "All my games",
    el("div", { class: "stack" }, search, scores, list, foot),
    "all-games",
  );
  dialog.addEventListener("close", () => closed.abort());
  addEventListener("pagehide", () => dialog.close(), { once: true });
}

/** @param {string} text Without its case or accents, so that "zoe" finds Zoë. */
function folded(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

/** @param {HeldGame[]} games Those with a result count, and the most played opponent comes first. */
function scoresIn(games) {
  /** @type {Map<string, {name: string, points: number, games: number}>} */
  const scores = new Map();
  for (const game of games) {
    const { opponent, outcome, colors } = game;
    if (opponent === "local" || !outcome || outcome.result === "*") continue;
    const name = opponent === "engine" ? "Engine" : friendIn(game);
    const key = `${opponent} ${name.toLowerCase()}`;
    const score = scores.get(key) ?? { name, points: 0, games: 0 };
    score.points += outcome.winner ? Number(colors.includes(outcome.winner)) : 0.5;
    score.games += 1;
    scores.set(key, score);
  }
  const halves = (/** @type {number} */ points) => String(points).replace(/^0?\.5|\.5/, "½");
  return [...scores.values()]
    .sort((a, b) => b.games - a.games)
    .map(({ name, points, games }) => {
      const lead = points * 2 > games ? "ahead" : points * 2 < games && "behind";
      const score = el("strong", { class: lead }, `${halves(points)}–${halves(games - points)}`);
      return el("li", {}, "You ", score, " ", el("bdi", {}, name));
    });
}

/**
 * @param {string} id
 * @param {AbortSignal} signal
 * @returns {Promise<Blob>}
 */
async function pgnOf(id, signal) {
  signal.throwIfAborted();
  return requestFile(`/games/${id}/pgn`, { signal }).catch(async (error) => {
    const code = error instanceof ApiError && error.code;
    if (code === "not-found") return new Blob();
    if (code !== "rate-limited") throw error;
    await new Promise((resolve) => setTimeout(resolve, WAIT_OUT_LIMIT_MS));
    return pgnOf(id, signal);
  });
}
