// What the solver is told: the task, and how the last move went.

/** @import { Attempt } from "./attempt.js" */
import { pieceImage } from "../board/art.js";
import { pieceOf } from "../board/fen.js";
import { isPass } from "../board/forecast.js";
import { el, icon } from "../dom.js";
import { kindOf } from "../sides.js";
import { capitalised } from "../words.js";
import { isSolved } from "./progress.js";
import { movesOf } from "./sets.js";

/** @param {Attempt} attempt */
export function task({ solver, puzzle }) {
  return `${capitalised(solver)} to play and win in ${movesOf(puzzle)}`;
}

/** @param {Attempt} attempt */
export function feedbackOn(attempt) {
  const [title, advice] = words(attempt);
  return { title, detail: attempt.reason || hint(attempt) || advice };
}

export class Feedback {
  element = el("div", { class: "puzzle-feedback", role: "status" });
  #said = "";

  /** @param {Attempt} attempt */
  show(attempt) {
    const { verdict, solver, ruleset } = attempt;
    const { title, detail } = feedbackOn(attempt);
    // A screen reader would hear it again at every step through the moves.
    if (this.#said === solver + title + detail) return;
    this.#said = solver + title + detail;
    const symbol = { right: "check", solved: "check", wrong: "close", shown: "hint", start: "", again: "" }[
      verdict
    ];
    const sign = symbol ? icon(symbol) : el("img", { src: pieceImage(solver, "king", ruleset), alt: "" });
    this.element.dataset.verdict = verdict;
    this.element.replaceChildren(
      el("span", { class: "puzzle-sign" }, sign),
      el("div", {}, el("strong", {}, title), el("p", {}, detail)),
    );
  }
}

/** @param {Attempt} attempt */
function words({ verdict, movesLeft, solver, puzzle, ruleset }) {
  const { check, bare_king } = ruleset.rules;
  const finish =
    bare_king || ruleset.goal.length > 0 ? "win the game" : check ? "give checkmate" : "kill the king";
  const goal = movesLeft === 1 ? `Now ${finish}.` : `Win in ${movesLeft} more moves.`;
  const onward = "Step through it, or go on to the next.";
  return {
    start: ["Your turn", `Find the one move for ${capitalised(solver)} that wins in time.`],
    right: ["That's the move!", goal],
    wrong: ["That's not it", ""],
    again: [
      "Try another move",
      movesLeft === 1 ? `${capitalised(finish)}.` : `You have ${movesLeft} moves to win in.`,
    ],
    solved: ["Solved!", onward],
    shown: [
      "The solution",
      isSolved(puzzle) ? onward : "To have it count as solved, start over and play it.",
    ],
  }[verdict];
}

/** @param {Attempt} attempt */
function hint({ hints, key, ruleset, verdict }) {
  if (hints === 0 || verdict === "wrong") return "";
  if (isPass(key)) return "Hint: press Pass.";
  if (hints === 2) return `Hint: play ${key.san}.`;
  const mover = key.effects.find((effect) => ("from" in effect ? effect.from : effect.square) === key.from);
  const name = mover ? kindOf(pieceOf(mover.piece, ruleset), ruleset).name : "piece";
  return `Hint: use the ${name} on ${key.from}.`;
}
