// Which squares stand out, and why. Each reason is a class in board-squares.css.

import { helpsEnemy, isCharge, isFromAfar } from "./forecast.js";
import { blowsAt, firstSteps, pressedFor } from "./selection.js";

/** @import { Square } from "../types.js" */
/** @import { State } from "./state.js" */
/** @typedef {(reason: string, ...squares: (Square | null | undefined)[]) => void} Mark */

/** @param {State} state */
export function highlightsOf(state) {
  /** @type {Map<Square, Set<string>>} */
  const highlights = new Map();
  /** @type {Mark} */
  const mark = (reason, ...squares) => {
    for (const square of squares) {
      if (square) highlights.set(square, (highlights.get(square) ?? new Set()).add(reason));
    }
  };
  const { lastMove, premove, selection } = state;
  mark("wall", ...state.ruleset.walls);
  mark("goal", ...state.ruleset.goal);
  mark("examined", selection.from ? null : state.examined);
  mark("last", lastMove?.from, lastMove?.to);
  if (state.ruleset.has_hit_points || (lastMove && !isCharge(lastMove)))
    mark(lastMove?.kind === "heal" ? "last-healed" : "last-hit", lastMove?.target);
  mark("premove", premove?.from, premove?.to, premove?.target);
  mark("premove", ...(selection.early ?? []));
  mark("danger", ...state.danger);
  mark("selected", selection.from, selection.to);
  mark("movable", ...new Set(state.offered.map((move) => move.from)));
  for (const [square, { color }] of state.pieces) mark("liftable", color === state.awaited ? square : null);
  mark("pointed", state.pointed);
  if (!selection.chosen) markChoices(state, mark);
  return highlights;
}

/**
 * @param {State} state
 * @param {Mark} mark
 */
function markChoices(state, mark) {
  const { from, to, aim } = state.selection;
  if (state.preview?.reach) return mark("reach", ...state.preview.reach);
  if (from && to) return;
  const enemy = aim ?? state.pointed;
  for (const blow of blowsAt(state, enemy, from).filter((move) => !to || move.to === to)) {
    mark("aimed", enemy);
    mark("post", blow.to);
    if (aim && !from) mark("striker", blow.from);
  }
  if (aim) return;
  for (const move of firstSteps(state, from)) {
    const square = pressedFor(move);
    if (isFromAfar(move) || isCharge(move)) {
      mark(move.kind === "heal" ? "patient" : "target", square);
      if (move.en_passant) mark("exposed", move.target);
    } else {
      mark("destination", square);
      if (move.kind === "attack" && !helpsEnemy(move, state.pieces)) {
        mark("armed", square);
        mark("exposed", move.target);
      }
    }
  }
}
