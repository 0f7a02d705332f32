// The buttons that finish a move: hits, heals and the plain step around a new square, and turn arrows.

import { el } from "../dom.js";
import { sign } from "./art.js";
import { forecastInWords } from "./forecast.js";
import { along, angleOf, place, pointOf, squareAt, stepOf, toward } from "./geometry.js";
import { deedsAmong, journeys } from "./selection.js";
import { outcomeTag } from "./tags.js";

/** @import { Facing, Move } from "../types.js" */
/** @import { Board } from "./board.js" */

/** How far each of two marks on one square is moved aside, in squares. Each is twice this wide. */
const HALF_APART = 0.39;

/**
 * @param {Board} board
 * @returns {HTMLElement[]}
 */
export function marksOf(board) {
  const { state } = board;
  const { from, to } = state.selection;
  if (!to) return state.turns.map((move) => turnArrow(board, move));
  const deeds = deedsAmong(journeys(state, from).filter((move) => move.to === to));
  return deeds.map((moves) => {
    const isShared = deeds.some((other) => other !== moves && other[0].target === moves[0].target);
    return deedMark(board, moves, isShared);
  });
}

/**
 * @param {Board} board
 * @param {Move[]} moves
 * @param {boolean} isShared Whether its square has both a hit and a heal.
 */
function deedMark(board, moves, isShared) {
  const { pieces, orientation } = board.state;
  const [move] = moves;
  const point = pointOf(move.target ?? move.to, orientation);
  const mark = button(board, move, outcomeTag(move, pieces));
  mark.addEventListener("click", () => board.select({ from: move.from, to: move.to, chosen: moves }));
  if (!isShared) return place(mark, point);
  // The pair spreads over the diagonal squares, which hold no marks, so that each is wide enough for a thumb.
  const axis = toward(pointOf(move.to, orientation), point).x === 0 ? "x" : "y";
  const middle = Math.min(Math.max(point[axis], 2 * HALF_APART - 0.5), 7.5 - 2 * HALF_APART);
  mark.classList.add(`paired-${axis}`);
  return place(mark, { ...point, [axis]: middle + (move.kind === "heal" ? -HALF_APART : HALF_APART) });
}

/**
 * @param {Board} board
 * @param {Move} move
 */
function turnArrow(board, move) {
  const { orientation } = board.state;
  const point = pointOf(move.from, orientation);
  const step = stepOf(/** @type {Facing} */ (move.facing), orientation);
  const mark = button(board, move, el("span", { class: "dial" }, sign("arrow")));
  mark.style.rotate = `${angleOf(step)}deg`;
  mark.addEventListener("click", (event) => {
    // A finger cannot hover, so its first tap previews the turn and its second makes it.
    const isTap = event instanceof PointerEvent && event.pointerType === "touch";
    if (isTap && board.state.preview !== move) board.preview(move);
    else board.select({ from: move.from, chosen: [move] });
  });
  const hasRoom = squareAt(along(point, step), orientation) !== null;
  mark.classList.toggle("cramped", !hasRoom && step.x !== 0);
  return place(mark, along(point, step, hasRoom ? 0.56 : 0.46));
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
  };
  const mark = el("button", attributes, face);
  mark.addEventListener("pointerenter", (event) => event.pointerType !== "touch" && board.preview(move));
  mark.addEventListener("pointerleave", (event) => event.pointerType !== "touch" && board.preview(null));
  mark.addEventListener("focus", () => board.preview(move));
  mark.addEventListener("blur", () => board.preview(null));
  return mark;
}
