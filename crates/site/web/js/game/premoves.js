// What may be queued during the opponent's turn. The server works it out, as if the opponent had passed.

/** @import { Move } from "../types.js" */
/** @import { Match } from "./match.js" */
import { askRules } from "../api.js";

/** @typedef {{fen: string, passedFen: string, moves: Move[]}} Listing */

export class Premoves {
  /** @type {Listing | null} Kept when the reply comes, since the board may not show that yet. */
  #latest = null;
  #asked = "";
  #match;
  #onArrival;

  /**
   * @param {Match} match
   * @param {() => void} onArrival
   */
  constructor(match, onArrival) {
    this.#match = match;
    this.#onArrival = onArrival;
  }

  /** @param {string} fen */
  in(fen) {
    return this.#latest?.fen === fen ? this.#latest : null;
  }

  /** Call after any news. */
  async fetch() {
    const { fen, ruleset } = this.#match.game;
    if (!this.#match.canPremove || this.#asked === fen) return;
    this.#asked = fen;
    const answer = await askRules({ ruleset: ruleset.toml, fen, swap_turn: true }).catch(() => null);
    if (this.#asked !== fen) return;
    // After a failure the player merely has no premove, and the next news asks again.
    if (!answer) this.#asked = "";
    this.#latest = { fen, passedFen: answer?.position.fen ?? fen, moves: answer?.position.moves ?? [] };
    this.#onArrival();
  }
}
