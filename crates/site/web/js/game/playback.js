// What the board shows. It follows the game a move at a time, unless the player has stepped back.

/** @import { Board, Scene } from "../board/board.js" */
/** @import { Match } from "./match.js" */
import { pause } from "../board/motion.js";

/** How long a move keeps the next one waiting, so that both are seen. On a clock, that is a player's time. */
const HOLD_MS = { timed: { least: 150, most: 300 }, untimed: { least: 400, most: 1200 } };
/** Any further behind, as after a reconnect, the board skips to the last move. */
const MOST_PLIES_BEHIND = 3;

export class Playback {
  /** How many plies the board shows. */
  ply;
  /** Whether the player has stepped back from the live position. */
  isBrowsing = false;
  /** @type {Promise<unknown> | null} The move that is being played out. */
  #hold = null;
  #board;
  #match;
  #choices;
  #onChange;

  /**
   * @param {Board} board
   * @param {Match} match
   * @param {{choices: () => Partial<Scene>, onChange: () => void}} hooks
   */
  constructor(board, match, { choices, onChange }) {
    this.#board = board;
    this.#match = match;
    this.#choices = choices;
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

  /** @param {number} ply Where the player has stepped. A step forward is acted out, and told. */
  goTo(ply, { isTold = true } = {}) {
    this.isBrowsing = ply < this.#match.plies;
    this.#draw(ply, ply === this.ply + 1, isTold);
    this.#onChange();
  }

  /** Goes to the live position without waiting. */
  catchUp() {
    this.goTo(this.#match.plies, { isTold: false });
  }

  /** Call after any change to the match. */
  follow() {
    const { plies } = this.#match;
    this.isBrowsing &&= this.ply < plies;
    if (this.ply > plies) {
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
   * @param {boolean} [isTold] The game's own moves were told as they arrived.
   */
  #draw(ply, animate, isTold = false) {
    const match = this.#match;
    if (ply !== this.ply) {
      this.#hold = null;
      this.#board.setArrows([]);
    }
    this.ply = ply;
    const position = match.positionAt(ply);
    // Without its counters, a foreseen position equals the server's, so the answer does not cut its animation.
    const fen = position.fen.split(" ", 2).join(" ");
    const lastMove = position.lastMove && {
      ...position.lastMove,
      text: isTold ? position.lastMove.text : "",
    };
    const shown = this.#board.show({ ...position, fen, lastMove, ...this.#choices() }, { animate });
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
