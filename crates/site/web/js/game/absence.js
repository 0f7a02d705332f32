// The countdown when an opponent has gone, and the claims at its end.

/** @import { Match } from "./match.js" */
import { opposite } from "../sides.js";
import { roughly } from "../spans.js";

/** A little less than the minute, so that a reload is not announced. */
const LIVE_SHOWN_FROM_MS = 57_000;

/**
 * What there is to say of an opponent who is away.
 * @param {Match} match
 * @returns {{who: string, news: string, left: string, canClaim: boolean} | null}
 */
export function absenceIn({ claimIn, side, game }) {
  if (!side || claimIn === null || (game.clock && claimIn > LIVE_SHOWN_FROM_MS)) return null;
  const who = game.players[opposite(side)].name ?? "Your opponent";
  const gone = game.clock ? " has left the game." : " has been away for a while.";
  if (claimIn === 0) return { who, news: gone, left: "", canClaim: true };
  const [right, left] = game.clock
    ? ["claim the win", `${Math.ceil(claimIn / 1000)} s`]
    : ["end the game with no result", roughly(claimIn)];
  return { who, news: `${gone} You can ${right} in `, left, canClaim: false };
}
