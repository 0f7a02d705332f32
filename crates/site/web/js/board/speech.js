// Moves and choices in words.

import { kindOf } from "../sides.js";
import { capitalised } from "../words.js";
import { piecesOf, turnOf } from "./fen.js";
import { isPass } from "./forecast.js";
import { lastSteps } from "./selection.js";

/** @import { Move, Ruleset, Square } from "../types.js" */
/** @import { State } from "./state.js" */

/** @param {Move} move Named as a player would look for it: a turn that changes nothing is the Pass button. */
export function moveName(move) {
  return isPass(move) ? "Pass" : move.san;
}

/**
 * A move that was played, with the danger in which it leaves the other king.
 * @param {{text?: string, fen: string, danger: Square[]}} move
 * @param {Ruleset} ruleset
 */
export function moveInWords({ text, fen, danger }, ruleset) {
  // Under the rule of check, the text says so itself.
  if (!text || ruleset.rules.check) return text ?? "";
  const [color, pieces] = [turnOf(fen), piecesOf(fen, ruleset)];
  const isThreatened = danger.some((square) => pieces.get(square)?.color === color);
  return isThreatened ? `${text} The ${color} king can be killed next move.` : text;
}

/** @param {State} state What its selection still needs, if anything. */
export function promptOf(state) {
  const { from, to, aim, chosen, early } = state.selection;
  if (chosen || early) return "";
  if (aim) return to ? "Choose the piece that hits." : `Choose a square from which to hit ${aim}.`;
  if (!from) return "";
  if (!to) return `${from} chosen.${state.turns.length > 0 ? " Shift and an arrow key turns it." : ""}`;
  const steps = lastSteps(state, state.selection);
  const canJustMove = steps.some(({ target }) => !target);
  if (steps.some(({ target }) => target)) {
    return canJustMove ? `Choose a marked piece, or ${to} to just move.` : "Choose a marked piece.";
  }
  return canJustMove ? `Choose ${to} to finish the move.` : "This step must hit, and no enemy is beside it.";
}

/** @param {import("../types.js").Kind} kind How it moves, attacks and heals. */
export function kindInWords({ moves, summary }) {
  return `${capitalised(moves).replace(/\.$/, "")}. ${summary}`.trim();
}

/** @param {State} state */
export function examinedInWords({ examined, pieces, ruleset }) {
  const piece = pieces.get(examined ?? "");
  const kind = piece && kindOf(piece, ruleset);
  return kind ? `${capitalised(piece.color)} ${kind.name}: ${kindInWords(kind)}` : "";
}
