// The games in which this browser holds a seat.

import { Board } from "../board/board.js";
import { el, find } from "../dom.js";
import { OFFER_NAMES } from "../game/offers.js";
import { heldGames } from "../held-games.js";
import { gameLink } from "../links.js";
import { arrive } from "../ui/presses.js";
import { capitalised, explained, rulesetTitle, skillOf, timeControlName } from "../words.js";

/** @import { HeldGame } from "../held-games.js" */

const SHOWN_AT_FIRST = 3;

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

/** Those that wait for us first, then the rest in play, and each by recency. */
async function fetchGames() {
  const rank = (/** @type {HeldGame} */ game) => (waitsForUs(game) ? 0 : game.outcome ? 2 : 1);
  return (await heldGames()).sort((a, b) => rank(a) - rank(b) || b.updated_ms - a.updated_ms);
}

/**
 * @param {HTMLElement} section
 * @param {HeldGame[]} games
 */
function draw(section, games) {
  const shown = showsAll ? games : games.slice(0, SHOWN_AT_FIRST);
  const more = find(":scope > button", HTMLButtonElement, section);
  const list = find("ul", HTMLElement, section);
  section.hidden = games.length === 0;
  more.hidden = shown.length === games.length;
  more.textContent = `Show all ${games.length}`;
  more.onclick = () => {
    showsAll = true;
    draw(section, games);
    list.querySelectorAll("a")[SHOWN_AT_FIRST].focus();
  };

  const drawing = JSON.stringify(
    shown.map((game) => [game.id, game.updated_ms, statusOf(game), ago(game.updated_ms)]),
  );
  if (drawing === lastDrawn) return;
  lastDrawn = drawing;
  const before = [...list.querySelectorAll("a")];
  const focused = before.find((link) => link === document.activeElement);
  list.replaceChildren(...shown.map(entry));
  for (const [index, link] of [...list.querySelectorAll("a")].entries()) {
    if (link.href === focused?.href) link.focus({ preventScroll: true });
    if (before[index] && before[index].href !== link.href) arrive(link);
  }
}

/** @param {HeldGame} game */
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
    el("span", { class: waitsForUs(game) ? "status ours" : "status" }, statusOf(game)),
  );
  return el("li", {}, el("a", { class: "card", href: gameLink(game.id) }, picture, text));
}

/** @param {HeldGame} game */
function waitsForUs(game) {
  return isOurTurn(game) || offerToUs(game) !== null;
}

/** @param {HeldGame} game */
function offerToUs({ offer, colors }) {
  return offer && !colors.includes(offer.by) ? offer.offer : null;
}

/** @param {HeldGame} game */
function isOurTurn({ outcome, colors, turn, players }) {
  return !outcome && colors.includes(turn) && players.white.joined && players.black.joined;
}

/** @param {HeldGame} game */
function opponentOf({ opponent, players, colors }) {
  const other = colors.includes("white") ? players.black : players.white;
  if (opponent === "local") return "One screen";
  return opponent === "engine" ? `Engine, ${skillOf(other)}` : (other.name ?? "A friend");
}

/** @param {HeldGame} game */
function statusOf(game) {
  const { outcome, opponent, colors, players } = game;
  const offer = offerToUs(game);
  if (offer) return capitalised(OFFER_NAMES[offer]);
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
