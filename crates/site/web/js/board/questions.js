// What the board asks before it plays a move: which promotion, and whether to kill one's own king.

import { el } from "../dom.js";
import { kindOf } from "../sides.js";
import { arrive } from "../ui/presses.js";
import { capitalised } from "../words.js";
import { Figure } from "./figure.js";
import { place, pointOf } from "./geometry.js";

/** @import { Move, Role } from "../types.js" */
/** @import { Board } from "./board.js" */

/** @type {Role[]} */
const PROMOTIONS = ["queen", "knight", "rook", "bishop"];

/**
 * @param {Board} board
 * @param {Move[]} moves
 */
export function questionOf(board, moves) {
  return moves.length > 1 ? promotion(board, moves) : lastWarning(board, moves[0]);
}

/**
 * @param {Board} board
 * @param {Move[]} moves
 */
function promotion(board, moves) {
  const { state } = board;
  const { x, y } = pointOf(moves[0].to, state);
  const pawn = state.pieces.get(moves[0].from);
  const ordered = PROMOTIONS.flatMap((role) => moves.filter((move) => move.promotion === role));
  const choices = ordered.map((move, index) => {
    const role = /** @type {Role} */ (move.promotion);
    const hp = move.effects.find((effect) => effect.type === "promoted")?.hp ?? 0;
    const name = capitalised(kindOf({ color: pawn?.color ?? "white", role }, state.ruleset).name);
    const label = state.ruleset.has_hit_points ? `${name}, ${hp} HP` : name;
    const choice = el(
      "button",
      { type: "button", class: "promotion", "aria-label": label, title: name, "data-role": role },
      pawn && new Figure(state, { ...pawn, role, hp, facing: null }).element,
    );
    choice.addEventListener("click", () => board.select({ ...state.selection, chosen: [move] }));
    return place(choice, { x, y: y < state.ranks / 2 ? y + index : y - index });
  });
  return el("div", { class: "question", role: "dialog", "aria-label": "Promote to" }, ...choices);
}

/**
 * @param {Board} board
 * @param {Move} move
 */
function lastWarning(board, move) {
  const cancel = el("button", { type: "button", class: "button" }, "Cancel");
  const play = el("button", { type: "button", class: "button danger" }, "Play it anyway");
  cancel.addEventListener("click", () => board.select({}));
  play.addEventListener("click", () => board.commit(move));
  const text = `${move.san} kills your own king, and you lose.`;
  return el(
    "div",
    { class: "question", role: "alertdialog", "aria-label": text },
    el("div", { class: "last-warning" }, el("p", {}, text), cancel, arrive(play)),
  );
}
