// Keeps this browser's games current while a page is open, and knows which of them wait for it.

/** @import { HeldGame } from "../held-games.js" */
import { heldGames } from "../held-games.js";
import { isStatic } from "../links.js";
import { opposite } from "../sides.js";
import { DAY_MS } from "../spans.js";
import { allSeats, markSeat } from "../storage.js";
import { isLiveClock, rulesetTitle } from "../words.js";
import { notify } from "./signal.js";

const ASK_EVERY_MS = { often: 4000, seldom: 15_000 };

export class Watch {
  /** @type {Map<string, HeldGame>} */
  #games = new Map();
  #timer = 0;
  #round = 0;
  #onGames;
  #onError;

  /**
   * @param {(games: HeldGame[]) => void} onGames Gets the most urgent first.
   * @param {(error: unknown) => void} [onError]
   */
  constructor(onGames, onError) {
    this.#onGames = onGames;
    this.#onError = onError;
  }

  /** Asks now, and goes on asking. Only `isThorough` asks about the games that are unlikely to change. */
  async ask(isThorough = false) {
    const round = ++this.#round;
    clearTimeout(this.#timer);
    const seats = allSeats().filter(({ isDormant }) => isThorough || !isDormant);
    const answer = await heldGames(seats).catch((error) => ({ error }));
    if (round !== this.#round) return;
    // Until it has succeeded, a thorough question is asked again.
    const again = () => this.ask(isThorough && "error" in answer);
    this.#timer = setTimeout(again, ASK_EVERY_MS[document.hidden || isStatic ? "seldom" : "often"]);
    if ("error" in answer) return this.#onError?.(answer.error);
    for (const game of answer) this.#note(game);
    for (const { id } of seats) this.#games.delete(id);
    for (const game of answer) this.#games.set(game.id, game);
    this.#onGames([...this.#games.values()].sort(byUrgency));
  }

  /** @param {HeldGame} game */
  #note(game) {
    const before = this.#games.get(game.id);
    const isNews = before && isOurTurn(game) && !(isOurTurn(before) && before.ply === game.ply);
    if (isNews && game.opponent === "friend") {
      notify(game, "Your turn", `${friendIn(game)} · ${rulesetTitle(game.ruleset)}`);
    }
    const hasNoFriendToMove = game.outcome !== null || game.opponent !== "friend";
    markSeat(game.id, hasNoFriendToMove && Date.now() - game.updated_ms > DAY_MS);
  }
}

/** @param {HeldGame} game Whether a person waits for our move or our answer. */
export function isFriendWaiting(game) {
  const isAsked =
    offerToUs(game) !== null && Date.now() - game.updated_ms < (game.outcome ? DAY_MS : Infinity);
  return game.opponent === "friend" && (isOurTurn(game) || isAsked);
}

/** @param {HeldGame} game */
export function isOurTurn({ outcome, colors, turn, players }) {
  return !outcome && colors.includes(turn) && players.white.joined && players.black.joined;
}

/** @param {HeldGame} game */
export function offerToUs({ offer, colors }) {
  return offer && !colors.includes(offer.by) ? offer.offer : null;
}

/** @param {HeldGame} game */
export function friendIn({ players, colors, listed }) {
  return players[opposite(colors[0])].name ?? (listed ? "Anonymous" : "A friend");
}

/**
 * Where a friend waits, by the time that we have left; then the rest in play, and the finished, each by recency.
 * @param {HeldGame} a
 * @param {HeldGame} b
 */
function byUrgency(a, b) {
  const rank = (/** @type {HeldGame} */ game) => {
    if (!isFriendWaiting(game)) return [game.outcome ? 3 : isOurTurn(game) ? 1 : 2, -game.updated_ms];
    const isLive = isLiveClock(game.clock) && !game.outcome;
    return [0, isLive ? 0 : (game.time_left_ms ?? game.updated_ms)];
  };
  const [first, second] = [rank(a), rank(b)];
  return first[0] - second[0] || first[1] - second[1];
}
