// What the board shows. It follows the game a move at a time, unless the player has stepped back.

/** @import { Board } from "../board/board.js" */
/** @import { Move } from "../types.js" */
/** @import { Match } from "./match.js" */
import { pause } from "../board/motion.js";

/** How long a move keeps the next one waiting, so that both are seen. On a clock, that is a player's time. */
const HOLD_MS = { timed: { least: 150, most: 300 }, untimed: { least: 400, most: 1200 } };
/** Any further behind, as after a reconnect, the board skips to the last move. */
const MOST_PLIES_BEHIND = 3;

export class Stage {
  /** How many plies the board shows. */
  ply;
  /** Whether the player has stepped back from the live position. */
  isBrowsing = false;
  /** @type {Promise<unknown> | null} The move that is being played out. */
  #hold = null;
  #board;
  #match;
  #premoves;
  #onChange;

  /**
   * @param {Board} board
   * @param {Match} match
   * @param {{premoves: () => Move[], onChange: () => void}} hooks
   */
  constructor(board, match, { premoves, onChange }) {
    this.#board = board;
    this.#match = match;
    this.#premoves = premoves;
    this.#onChange = onChange;
    this.ply = match.plies;
  }

  get isLive() {
    return this.ply === this.#match.plies;
  }

  /** Whether moves have arrived that the board has yet to finish showing. */
  get isBusy() {
    return this.#hold !== null;
  }

  /** @param {number} ply */
  goTo(ply) {
    this.isBrowsing = ply < this.#match.plies;
    this.#draw(ply, ply === this.ply + 1);
    this.#onChange();
  }

  /** Call after any change to the match. */
  follow() {
    const { plies } = this.#match;
    if (this.ply > plies) {
      this.isBrowsing = false;
      this.#draw(plies, false);
    } else if (this.isBrowsing || this.#hold) {
      this.#draw(this.ply, false);
    } else {
      const behind = plies - this.ply;
      this.#draw(behind > 0 && behind <= MOST_PLIES_BEHIND ? this.ply + 1 : plies, behind > 0);
    }
    this.#onChange();
  }

  /**
   * @param {number} ply
   * @param {boolean} animate
   */
  #draw(ply, animate) {
    const match = this.#match;
    if (ply !== this.ply) {
      this.#hold = null;
      this.#board.setArrows([]);
    }
    this.ply = ply;
    const position = match.positionAt(ply);
    // Without its counters, a foreseen position equals the server's, so the answer does not cut its animation.
    const fen = position.fen.split(" ", 2).join(" ");
    const moves = this.isLive && match.canMove ? match.game.position.moves : [];
    const premoves = this.isLive ? this.#premoves() : [];
    const shown = this.#board.show({ ...position, fen, moves, premoves }, { animate });
    if (animate) this.#holdFor(shown);
  }

  /** @param {Promise<unknown>} animation */
  async #holdFor(animation) {
    const { least, most } = this.#match.game.clock ? HOLD_MS.timed : HOLD_MS.untimed;
    const hold = Promise.race([Promise.all([animation, pause(least)]), pause(most)]);
    this.#hold = hold;
    await hold;
    if (this.#hold !== hold) return;
    this.#hold = null;
    this.follow();
  }
}
