// What is written over the board to be read and not pressed: the last move's damage, and forecasts.

import { el } from "../dom.js";
import { sign } from "./art.js";
import { checkOf, forecastInWords, forecastOf, isCharge, isPass } from "./forecast.js";
import { angleOf, place, pointOf, stepOf } from "./geometry.js";
import { blowsAt, directMoves, pressedFor } from "./selection.js";
import { outcomeTag, tollTag } from "./tags.js";

/** @import { Child } from "../dom.js" */
/** @import { Move, Square } from "../types.js" */
/** @import { State } from "./state.js" */

/**
 * @param {State} state
 * @returns {HTMLElement[]}
 */
export function notesOf(state) {
  const { lastMove, premove, selection, preview, pointed, ruleset } = state;
  const foreseen = selection.chosen ? [] : foreseenMoves(state);
  const tagged = foreseen.filter((move) => isWorthTagging(move, state));
  const past =
    !selection.to && tagged.length === 0 && lastMove && isWorthTagging(lastMove, state) && lastMove;
  const squareOf = (/** @type {Move} */ move) => selection.aim ?? pressedFor(move);
  const told = preview ?? (selection.aim ? null : foreseen.find((move) => squareOf(move) === pointed));
  const turn = preview?.facing ? preview : premove;
  const isPosted = selection.from && selection.to && selection.to !== selection.from && !selection.chosen;
  return [
    isPosted && note(state, selection.to ?? "", "spotlight"),
    ...state.danger.map((square) => ruleset.has_hit_points && note(state, square, "threat", sign("warning"))),
    ...(past ? aftermath(state, past) : []),
    premove?.target && note(state, premove.target, "queued", outcomeTag(premove, ruleset)),
    turn && turnedWedge(state, turn),
    ...tagged.map((move) =>
      note(state, squareOf(move), "forecast", outcomeTag(move, ruleset), tollTag(move)),
    ),
    told && isWorthTelling(told, state) && card(state, told),
  ].filter((element) => element instanceof HTMLElement);
}

/**
 * A capture in plain chess needs no label.
 * @param {Move} move
 * @param {State} state
 */
function isWorthTagging(move, { ruleset }) {
  if (!move.target) return false;
  return ruleset.has_hit_points || !isCharge(move) || forecastOf(move).casualty !== null;
}

/**
 * @param {Move} move
 * @param {State} state
 */
function isWorthTelling(move, state) {
  return isWorthTagging(move, state) || move.en_passant || forecastOf(move).casualty || checkOf(move);
}

/**
 * One move for each square whose fate is to be shown.
 * @param {State} state
 */
function foreseenMoves(state) {
  const { from, to, aim } = state.selection;
  if (state.preview?.facing || !from) return [];
  if (aim) return blowsAt(state, aim, from).slice(0, 1);
  return to ? [] : directMoves(state);
}

/**
 * What the last move did to its target, and what it cost.
 * @param {State} state
 * @param {Move} move
 */
function aftermath(state, move) {
  const { from, to, target = to } = move;
  return [
    note(state, target, "past", outcomeTag(move, state.ruleset)),
    note(state, isCharge(move) ? from : to, "past", tollTag(move)),
  ];
}

/**
 * @param {State} state
 * @param {Move} move
 */
function turnedWedge(state, move) {
  const { from, facing } = move;
  if (!facing || isPass(move)) return null;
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
  const { x, y } = pointOf(pressedFor(move), state);
  // A second step has its marks and its prompt there.
  const clearance = state.selection.to ? 2 : 0;
  const [above, below] = [y - clearance, y + clearance + 1];
  // Where a small board has room on neither side, it lies along the further edge.
  const hasRoom = above >= 2 || below <= state.ranks - 2;
  const isAbove = hasRoom ? above >= 2 : y < state.ranks / 2;
  const row = hasRoom ? (isAbove ? above : below) : isAbove ? state.ranks : 0;
  const element = el(
    "div",
    { class: `forecast-card ${isAbove ? "above" : "below"}`, "data-cramped": !hasRoom },
    el("b", {}, deed),
    ...results.map((result) => el("span", {}, result)),
  );
  return place(element, { x, y: row });
}

/**
 * @param {State} state
 * @param {Square} square
 * @param {string} kind
 * @param {Child[]} content
 */
function note(state, square, kind, ...content) {
  const element = el("div", { class: `note ${kind}`, "data-on": square }, ...content);
  return place(element, pointOf(square, state));
}
