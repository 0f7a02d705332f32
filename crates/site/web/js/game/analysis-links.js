// The ways from a game to the analysis page, and to its PGN.

import { el, icon } from "../dom.js";
import { pageLink } from "../links.js";
/** @import { Match } from "./match.js" */
import { fileLink } from "../ui/file-link.js";

/** @param {Match} match */
export function analyseLink({ game }) {
  return el(
    "a",
    { class: "button analyse", href: pageLink(`/analysis?game=${game.id}`) },
    icon("engine"),
    "Analyse",
  );
}

/** @param {Match} match Whether it is on, and is not one's own game against a friend. */
export function canAnalyseMidGame({ outcome, isSeated, openSeat, game }) {
  return !outcome && !openSeat && !(isSeated && game.opponent === "friend");
}

/** @param {Match} match A finished one. */
export function reviewLinks(match) {
  if (match.plies === 0) return null;
  const href = pageLink(`/analysis?game=${match.game.id}&review=1`);
  const review = el("a", { class: "button primary", href }, icon("graph"), "Review game");
  return el("div", { class: "prompt-buttons" }, review, analyseLink(match));
}

/**
 * @param {string} id
 * @param {import("../dom.js").Attributes} attributes
 * @param {string} [label]
 */
export function pgnLink(id, attributes, label) {
  const file = { ...attributes, class: "button", download: `hpchess-${id}.pgn` };
  return fileLink(`/games/${id}/pgn`, file, icon("download"), label);
}
