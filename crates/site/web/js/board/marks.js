// The buttons that finish a move: hits, heals and the plain step around a new square, and turn arrows.

import { el } from "../dom.js";
import { capitalised } from "../words.js";
import { sign } from "./art.js";
import { forecastInWords, isFromAfar } from "./forecast.js";
import { along, angleOf, place, pointOf, stepOf } from "./geometry.js";
import { deedsAmong, farTargets, journeys, lastSteps } from "./selection.js";
import { promptOf } from "./speech.js";
import { outcomeTag, tollTag } from "./tags.js";

/** @import { Facing, Move, Square } from "../types.js" */
/** @import { Board } from "./board.js" */

/** From a piece's centre to its turn arrows', in squares. Any further, and they take taps from the next square. */
const ARROW_DISTANCE = 0.4;

/**
 * @param {Board} board
 * @returns {HTMLElement[]}
 */
export function marksOf(board) {
  const { state } = board;
  const { from, to } = state.selection;
  if (!to) return [...state.turns.map((move) => turnArrow(board, move)), ...sight(board)];
  if (!from) return [];
  const deeds = deedsAmong(lastSteps(state, state.selection));
  return [...deeds.map((moves) => deedMark(board, moves)), promptBar(board, to)];
}

/**
 * @param {Board} board
 * @param {Move[]} moves
 */
function deedMark(board, moves) {
  const { pieces, ruleset } = board.state;
  const [move] = moves;
  const mark = button(board, move, outcomeTag(move, ruleset, pieces));
  mark.append(tollTag(move) ?? "");
  mark.addEventListener("click", () => board.select({ from: move.from, to: move.to, chosen: moves }));
  return place(mark, pointOf(move.target ?? move.to, board.state));
}

/**
 * Says that the move is unfinished, just clear of its marks.
 * @param {Board} board
 * @param {Square} to
 */
function promptBar(board, to) {
  const { state } = board;
  const { x, y } = pointOf(to, state);
  const bar = el("div", { class: "prompt-bar" }, el("p", {}, promptOf(board.state)), contrarySwitch(board));
  const usual = y < state.ranks / 2 ? y + 2 : y - 2;
  if (to !== state.selection.from) return place(bar, { x, y: usual });
  // Far targets may be on any rank.
  const marked = journeys(state, to)
    .filter(isFromAfar)
    .map(({ target = to }) => pointOf(target, state).y);
  const cost = (/** @type {number} */ row) =>
    state.ranks * [y, ...marked].filter((taken) => taken === row).length + Math.abs(row - usual);
  return place(bar, { x, y: [...Array(state.ranks).keys()].sort((a, b) => cost(a) - cost(b))[0] });
}

/** @param {Board} board The way to the far targets that a press on their square does not choose. */
function sight(board) {
  const { state } = board;
  const { from, aim, early } = state.selection;
  const next = farTargets(state, from);
  if (!from || !next || aim || early) return [];
  const attributes = {
    type: "button",
    class: "sight",
    "aria-label": "Other targets",
    title: "Other targets",
  };
  const element = el("button", attributes, sign("ring"));
  element.addEventListener("click", () => {
    board.select(next);
    board.announce(promptOf(state));
  });
  return [place(element, pointOf(from, state))];
}

/** @param {Board} board The one way to hit a friend or heal an enemy. */
function contrarySwitch(board) {
  const { state } = board;
  const { from, to, isContrary = false } = state.selection;
  const kinds = lastSteps(state, { from, to, isContrary: true }).map(({ kind }) => kind);
  const deeds = [kinds.includes("attack") && "hit a friend", kinds.includes("heal") && "heal an enemy"];
  const label = capitalised(deeds.filter(Boolean).join(" or "));
  if (!label) return null;
  const attributes = { type: "button", class: "contrary", "aria-pressed": String(isContrary) };
  const element = el("button", attributes, sign("warning"), label);
  element.addEventListener("click", () => {
    board.select({ from, to, isContrary: !isContrary });
    board.announce(promptOf(state));
  });
  return element;
}

/**
 * @param {Board} board
 * @param {Move} move
 */
function turnArrow(board, move) {
  const { orientation } = board.state;
  const step = stepOf(/** @type {Facing} */ (move.facing), orientation);
  const mark = button(board, move, el("span", { class: "dial" }, sign("arrow")));
  mark.style.rotate = `${angleOf(step)}deg`;
  mark.addEventListener("click", (event) => {
    // A finger cannot hover, so its first tap previews the turn and its second makes it.
    const isTap = event instanceof PointerEvent && event.pointerType === "touch";
    if (isTap && board.state.preview?.uci !== move.uci) board.preview(move);
    // A double click that began on the piece ends on the arrow that it brought up.
    else if (isTap || event.detail < 2) board.select({ from: move.from, chosen: [move] });
  });
  return place(mark, along(pointOf(move.from, board.state), step, ARROW_DISTANCE));
}

/**
 * @param {Board} board
 * @param {Move} move
 * @param {HTMLElement} face
 */
function button(board, move, face) {
  const words = forecastInWords(move, board.state.pieces, board.state.ruleset);
  if (move.reach) words.push(`Then reaches ${move.reach.join(", ") || "no square"}`);
  const attributes = {
    type: "button",
    class: "mark",
    "aria-label": words.join(". "),
    "data-kind": move.kind,
    "data-on": move.target ?? move.to,
    "data-facing": move.facing,
    // The next press here is an arrow's second tap, or begins the next move.
    "data-repeats": true,
  };
  const mark = el("button", attributes, face);
  mark.addEventListener("pointerenter", (event) => event.pointerType !== "touch" && board.preview(move));
  mark.addEventListener("pointerleave", (event) => event.pointerType !== "touch" && board.preview(null));
  mark.addEventListener("focus", () => board.preview(move));
  mark.addEventListener("blur", () => board.preview(null));
  return mark;
}
