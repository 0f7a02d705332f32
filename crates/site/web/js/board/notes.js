// What is written over the board to be read and not pressed: the last move's damage, and forecasts.

import { el } from "../dom.js";
import { sign } from "./art.js";
import { forecastInWords, forecastOf } from "./forecast.js";
import { angleOf, place, pointOf, stepOf } from "./geometry.js";
import { blowsAt, deedsAmong, journeys } from "./selection.js";
import { outcomeTag, retaliationTag } from "./tags.js";

/** @import { Child } from "../dom.js" */
/** @import { Move, Square } from "../types.js" */
/** @import { State } from "./state.js" */

/**
 * @param {State} state
 * @returns {HTMLElement[]}
 */
export function notesOf(state) {
  const { lastMove, premove, selection, preview, pointed } = state;
  const attacks = selection.chosen ? [] : forecastAttacks(state);
  const isBusy = selection.to || attacks.length > 0;
  const told = preview ?? attacks.find((move) => move.target === pointed && move.to === pointed);
  const turn = preview?.facing ? preview : premove;
  return [
    selection.from && selection.to && !selection.chosen && note(state, selection.to, "spotlight"),
    ...state.danger.map((square) => note(state, square, "threat", sign("warning"))),
    lastMove?.target && !isBusy && note(state, lastMove.target, "past", outcomeTag(lastMove)),
    lastMove?.target && !isBusy && note(state, lastMove.from, "past", retaliationTag(lastMove)),
    premove?.target && note(state, premove.target, "queued", outcomeTag(premove)),
    turn && turnedWedge(state, turn),
    ...attacks.map((move) =>
      note(state, move.target ?? move.to, "forecast", outcomeTag(move), retaliationTag(move)),
    ),
    told && isWorthTelling(told) && card(state, told),
  ].filter((element) => element instanceof HTMLElement);
}

/** @param {Move} move */
function isWorthTelling(move) {
  return move.target !== undefined || forecastOf(move).casualty !== null;
}

/**
 * One attack for each piece whose fate is to be shown.
 * @param {State} state
 */
function forecastAttacks(state) {
  const { from, aim } = state.selection;
  if (state.preview?.reach || !from) return [];
  if (aim) return blowsAt(state, aim, from).slice(0, 1);
  return deedsAmong(journeys(state, from).filter((move) => move.target === move.to)).map(([move]) => move);
}

/**
 * @param {State} state
 * @param {Move} move
 */
function turnedWedge(state, { from, facing }) {
  if (!facing || state.pieces.get(from)?.role === "king") return null;
  const wedge = el("i", { class: "wedge" });
  wedge.style.rotate = `${angleOf(stepOf(facing, state.orientation))}deg`;
  return note(state, from, "turning", wedge);
}

/**
 * The forecast in words, clear of the squares that it is about.
 * @param {State} state
 * @param {Move} move
 */
function card(state, move) {
  const [deed, ...results] = forecastInWords(move, state.pieces, state.ruleset);
  const { x, y } = pointOf(move.to, state.orientation);
  // A second step has its marks and its prompt there.
  const clearance = state.selection.to ? 2 : 0;
  const isAbove = y >= 2 + clearance;
  const element = el(
    "div",
    { class: `forecast-card ${isAbove ? "above" : "below"}` },
    el("b", {}, deed),
    ...results.map((result) => el("span", {}, result)),
  );
  return place(element, { x, y: isAbove ? y - clearance : y + clearance + 1 });
}

/**
 * @param {State} state
 * @param {Square} square
 * @param {string} kind
 * @param {Child[]} content
 */
function note(state, square, kind, ...content) {
  const element = el("div", { class: `note ${kind}`, "data-on": square }, ...content);
  return place(element, pointOf(square, state.orientation));
}
