// How long until the counter ends the game, in words.

/** @import { Position, Ruleset } from "../types.js" */
import { counted } from "../words.js";

/** The stand is always counted down, and the other limits only this near their end and past their middle. */
const NEAR_PLIES = 40;

/**
 * @param {Position["countdown"]} countdown
 * @param {Ruleset} ruleset
 */
export function countdownText(countdown, ruleset) {
  const near = Math.min(NEAR_PLIES, Number(ruleset.rules.quiet_moves ?? NEAR_PLIES));
  if (!countdown || (countdown.reason !== "stand" && countdown.plies_left > near)) return "";
  const moves = counted(Math.ceil(countdown.plies_left / 2), "move");
  return {
    stand: `The stand: in ${moves}, the king with more HP wins.`,
    "quiet-moves": `In ${moves} with no attack or pawn move, the king with more HP wins.`,
    "fifty-moves": `In ${moves} with no attack, pawn move or death, it is a draw.`,
  }[
    countdown.reason === "quiet-moves" && ruleset.rules.quiet_result === "draw"
      ? "fifty-moves"
      : countdown.reason
  ];
}
