// The ways from a game to the analysis page.

/** @import { Match } from "./match.js" */
import { el, icon } from "../dom.js";

/** @param {Match} match */
export function analyseLink({ game }) {
  return el("a", { class: "button analyse", href: `/analysis?game=${game.id}` }, icon("engine"), "Analyse");
}

/** @param {Match} match Whether it is on, and is not one's own game against a friend. */
export function canAnalyseMidGame({ outcome, isSeated, openSeat, game }) {
  return !outcome && !openSeat && !(isSeated && game.opponent === "friend");
}

/** @param {Match} match A finished one. */
export function reviewLinks(match) {
  if (match.plies === 0) return null;
  const href = `/analysis?game=${match.game.id}&review=1`;
  const review = el("a", { class: "button primary", href }, icon("graph"), "Review game");
  return el("div", { class: "prompt-buttons" }, review, analyseLink(match));
}
