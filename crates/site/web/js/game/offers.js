// Offers in words: what one asks for, and how it ended.

/** @import { Color, EndedOffer, Offer, Proposal } from "../types.js" */
/** @import { Match } from "./match.js" */
import { moveName } from "../board/speech.js";
import { counted } from "../words.js";

/** @type {Record<Proposal, string>} */
export const OFFER_NAMES = {
  draw: "draw offer",
  abandon: "offer to abandon",
  takeback: "takeback request",
  rematch: "rematch offer",
};

/**
 * @param {Offer} standing
 * @param {Match} match
 * @returns {[string, string]} Who offers, and the rest of the sentence.
 */
export function offerInWords({ offer, by, plies }, match) {
  const isMine = by === match.side;
  const who = nameOf(by, match);
  if (offer === "takeback") {
    const moves = match.game.history.slice(-(plies ?? 1)).map(moveName);
    const undone = `${counted(moves.length, "move")}: ${moves.join(" and ")}`;
    return [who, ` ${isMine ? "asked" : "asks"} to take back ${undone}.`];
  }
  if (match.game.players[by].level) {
    return [who, " has proved that neither side can force a win, and offers to abandon the game."];
  }
  const what = offer === "abandon" ? "to abandon the game, with no result" : `a ${offer}`;
  return [who, ` ${isMine ? "offered" : "offers"} ${what}.`];
}

/**
 * @param {EndedOffer} ended
 * @param {Match} match
 * @returns {string} Nothing if the end of the game, or the next game, says it.
 */
export function offerEndInWords({ offer, by, end, ended_by }, match) {
  if (!ended_by || (end === "accepted" && offer === "rematch")) return "";
  const who = nameOf(ended_by, match);
  const what = `${by === match.side ? "your" : "the"} ${OFFER_NAMES[offer]}`;
  if (end === "lapsed") return `${who} moved, so ${what} lapsed.`;
  return `${who} ${end === "withdrawn" ? "withdrew" : end} ${what}.`;
}

/**
 * @param {Color} color
 * @param {Match} match
 */
function nameOf(color, { side, game }) {
  const { name, level } = game.players[color];
  return color === side ? "You" : (name ?? (level ? "The engine" : "Your opponent"));
}
