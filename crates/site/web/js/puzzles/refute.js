// Why a try fails, with the defence that shows it.

/** @import { PlayedMove, Position, Ruleset } from "../types.js" */
import { request } from "../api.js";
import { piecesOf } from "../board/fen.js";
import { checkOf, isPass } from "../board/forecast.js";
import { capitalised, explained } from "../words.js";

/**
 * @param {Ruleset} ruleset
 * @param {Position} position After the try.
 * @param {number} movesLeft
 * @returns {Promise<{reason: string, defence?: PlayedMove}>}
 */
export async function refute(ruleset, { fen, turn, outcome }, movesLeft) {
  if (outcome) return { reason: outcome.text };
  if (movesLeft === 0) {
    if (
      ruleset.rules.check ||
      ruleset.rules.bare_king ||
      ruleset.goal.length > 0 ||
      !ruleset.has_hit_points
    ) {
      return { reason: "That was your last move, and it does not win." };
    }
    const hp = kingsOf(fen, ruleset).find(({ color }) => color === turn)?.hp;
    return { reason: `That was your last move, and the ${turn} king still has ${hp} HP.` };
  }
  try {
    const { defence } = await request("/defence", {
      body: { ruleset: ruleset.toml, fen, win_in: movesLeft },
    });
    if (!defence) return { reason: "That wins too, but this puzzle's file expects another move." };
    const left =
      movesLeft === 1 ? "your last move cannot win" : `there is no win in the ${movesLeft} moves left`;
    const result =
      kingsOf(defence.fen, ruleset).length < 2
        ? "your king falls first"
        : checkOf(defence) === "Checkmate"
          ? "you are mated first"
          : left;
    const answer = isPass(defence) ? "passes" : `answers ${defence.san}`;
    return { reason: `${capitalised(turn)} ${answer}, and ${result}.`, defence };
  } catch (error) {
    return { reason: `It does not win in time, but the defence cannot be shown. ${explained(error)}` };
  }
}

/**
 * @param {string} fen
 * @param {Ruleset} ruleset
 */
function kingsOf(fen, ruleset) {
  return [...piecesOf(fen, ruleset).values()].filter(({ role }) => role === "king");
}
