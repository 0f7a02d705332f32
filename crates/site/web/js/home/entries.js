// A game or a challenge as a line in a list, and lists that change under the reader.

/** @import { HeldGame } from "../held-games.js" */
/** @import { Color, GameSummary } from "../types.js" */
import { Board } from "../board/board.js";
import { el } from "../dom.js";
import { OFFER_NAMES } from "../game/offers.js";
import { gameLink } from "../links.js";
import { ago, roughly } from "../spans.js";
import { friendIn, isOurTurn, offerToUs } from "../turn/watch.js";
import { arrive } from "../ui/presses.js";
import { capitalised, rulesetTitle, skillOf, timeControlName } from "../words.js";

/**
 * @typedef {object} Entry
 * @property {string} id
 * @property {string} who
 * @property {string} rules
 * @property {string} terms
 * @property {string} status
 * @property {boolean} isOurs Whether it is for the reader to act.
 * @property {{game: GameSummary, side: Color}} [picture]
 */

/** @type {WeakMap<Element, string>} */
const drawn = new WeakMap();

/**
 * Keeps the lines that have not changed, and the focus.
 * @param {HTMLElement} list
 * @param {Entry[]} entries
 */
export function drawList(list, entries) {
  const before = [...list.children];
  const kept = new Map(before.map((line) => [drawn.get(line), line]));
  const lines = entries.map((entry) => {
    const look = JSON.stringify({ ...entry, picture: entry.picture?.game.fen });
    const line = kept.get(look) ?? lineOf(entry);
    drawn.set(line, look);
    return line;
  });
  if (lines.length === before.length && lines.every((line, index) => line === before[index])) return;
  const hrefs = [...list.querySelectorAll("a")].map(({ href }) => href);
  const focused = list.querySelector("a:focus")?.getAttribute("href");
  list.replaceChildren(...lines);
  for (const [index, link] of [...list.querySelectorAll("a")].entries()) {
    if (link.getAttribute("href") === focused) link.focus({ preventScroll: true });
    if (hrefs[index] && hrefs[index] !== link.href) arrive(link);
  }
}

/** @param {Entry} entry */
function lineOf({ id, who, rules, terms, status, isOurs, picture }) {
  const text = el(
    "div",
    { class: "entry-text" },
    el("strong", {}, el("bdi", {}, who)),
    el("span", { class: "soft" }, rules),
    el("span", { class: "soft" }, terms),
    el("span", { class: isOurs ? "status ours" : "status" }, status),
  );
  if (!picture) return el("li", {}, el("a", { href: gameLink(id) }, text));
  const [board, { game, side }] = [el("div", { class: "picture", "aria-hidden": "true" }), picture];
  new Board(board, { ruleset: game.ruleset, orientation: side, still: true }).show({ fen: game.fen });
  return el("li", {}, el("a", { class: "card", href: gameLink(id) }, board, text));
}

/**
 * @param {HeldGame} game
 * @returns {Entry}
 */
export function entryOf(game) {
  const { id, ruleset, clock, time_left_ms, updated_ms } = game;
  return {
    id,
    who: opponentOf(game),
    rules: rulesetTitle(ruleset),
    terms:
      time_left_ms === null
        ? `${timeControlName(clock)} · ${ago(updated_ms)}`
        : `${capitalised(roughly(time_left_ms))} left`,
    status: statusOf(game),
    isOurs: isOurTurn(game) || offerToUs(game) !== null,
  };
}

/** @param {HeldGame} game */
function opponentOf(game) {
  const other = game.colors.includes("white") ? game.players.black : game.players.white;
  if (game.opponent === "local") return "One screen";
  if (game.listed && !other.joined) return "Open challenge";
  return game.opponent === "engine" ? `Engine, ${skillOf(other)}` : friendIn(game);
}

/** @param {HeldGame} game */
function statusOf(game) {
  const { outcome, opponent, colors, players } = game;
  const offer = offerToUs(game);
  if (offer) return capitalised(OFFER_NAMES[offer]);
  if (outcome?.winner && opponent === "local") return `${capitalised(outcome.winner)} won`;
  if (outcome?.winner) return colors.includes(outcome.winner) ? "You won" : "You lost";
  if (outcome) return outcome.result === "*" ? "No result" : "Draw";
  if (!players.white.joined || !players.black.joined) return "Not yet joined";
  if (opponent === "local") return `${capitalised(game.turn)} to move`;
  return isOurTurn(game) ? "Your turn" : "Their turn";
}
