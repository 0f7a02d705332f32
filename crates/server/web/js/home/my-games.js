// The games in which this browser holds a seat.

import { request } from "../api.js";
import { Board } from "../board/board.js";
import { el, find } from "../dom.js";
import { allSeats } from "../storage.js";
import { capitalised, explained, rulesetTitle, timeControlName } from "../words.js";

/** @import { Color, GameSummary } from "../types.js" */
/** @typedef {GameSummary & {colors: Color[]}} MyGame */

const SHOWN_AT_FIRST = 3;
/** As many as the server lists in one request. */
const BATCH = 100;

let showsAll = false;
let lastDrawn = "";

/** @param {HTMLElement} section */
export async function showMyGames(section) {
  const problem = find(".notice", HTMLElement, section);
  try {
    draw(section, await fetchGames());
    problem.textContent = "";
  } catch (error) {
    section.hidden = false;
    problem.textContent = explained(error);
  }
}

/** @returns {Promise<MyGame[]>} Those that wait for us first, then the rest in play, and each by recency. */
async function fetchGames() {
  const colors = new Map(allSeats().map((seat) => [seat.id, seat.colors]));
  const ids = [...colors.keys()];
  /** @type {GameSummary[]} */
  const summaries = [];
  for (let start = 0; start < ids.length; start += BATCH) {
    const query = new URLSearchParams({ ids: ids.slice(start, start + BATCH).join(",") });
    summaries.push(...(await request(`/games?${query}`)).games);
  }
  const rank = (/** @type {MyGame} */ game) => (game.outcome ? 2 : Number(!isOurTurn(game)));
  return summaries
    .map((game) => ({ ...game, colors: colors.get(game.id) ?? [] }))
    .sort((a, b) => rank(a) - rank(b) || b.updated_ms - a.updated_ms);
}

/**
 * @param {HTMLElement} section
 * @param {MyGame[]} games
 */
function draw(section, games) {
  const shown = showsAll ? games : games.slice(0, SHOWN_AT_FIRST);
  const more = find(":scope > button", HTMLButtonElement, section);
  section.hidden = games.length === 0;
  more.hidden = shown.length === games.length;
  more.textContent = `Show all ${games.length}`;
  more.onclick = () => {
    showsAll = true;
    draw(section, games);
  };

  // Drawing the same list again would take the keyboard's focus away.
  const drawing = JSON.stringify(shown.map((game) => [game.id, game.updated_ms, ago(game.updated_ms)]));
  if (drawing !== lastDrawn) find("ul", HTMLElement, section).replaceChildren(...shown.map(entry));
  lastDrawn = drawing;
}

/** @param {MyGame} game */
function entry(game) {
  const picture = el("div", { class: "picture", "aria-hidden": "true" });
  const orientation = game.colors.length === 1 ? game.colors[0] : "white";
  new Board(picture, { ruleset: game.ruleset, orientation, still: true }).show({ fen: game.fen });
  const text = el(
    "div",
    { class: "entry-text" },
    el("strong", {}, opponentOf(game)),
    el("span", { class: "soft" }, rulesetTitle(game.ruleset)),
    el("span", { class: "soft" }, `${timeControlName(game.clock)} · ${ago(game.updated_ms)}`),
    el("span", { class: isOurTurn(game) ? "status ours" : "status" }, statusOf(game)),
  );
  return el("li", {}, el("a", { class: "card", href: `/game/${game.id}` }, picture, text));
}

/** @param {MyGame} game */
function isOurTurn({ outcome, colors, turn, players }) {
  return !outcome && colors.includes(turn) && players.white.joined && players.black.joined;
}

/** @param {MyGame} game */
function opponentOf({ opponent, players, colors }) {
  const other = colors.includes("white") ? players.black : players.white;
  if (opponent === "local") return "One screen";
  return opponent === "engine" ? `Engine, level ${other.level}` : (other.name ?? "A friend");
}

/** @param {MyGame} game */
function statusOf(game) {
  const { outcome, opponent, colors, players } = game;
  if (outcome?.winner && opponent === "local") return `${capitalised(outcome.winner)} won`;
  if (outcome?.winner) return colors.includes(outcome.winner) ? "You won" : "You lost";
  if (outcome) return outcome.result === "*" ? "No result" : "Draw";
  if (!players.white.joined || !players.black.joined) return "Waiting for them to join";
  if (opponent === "local") return `${capitalised(game.turn)} to move`;
  return isOurTurn(game) ? "Your turn" : "Their turn";
}

/** @param {number} timestamp */
function ago(timestamp) {
  const minutes = Math.floor((Date.now() - timestamp) / 60_000);
  const words = new Intl.RelativeTimeFormat("en", { numeric: "auto", style: "short" });
  if (minutes < 1) return "just now";
  if (minutes < 60) return words.format(-minutes, "minute");
  return minutes < 1440
    ? words.format(-Math.floor(minutes / 60), "hour")
    : words.format(-Math.floor(minutes / 1440), "day");
}
