// The engine's suggestion for the player's move.

/** @import { Move } from "../types.js" */
/** @import { Play } from "./play.js" */
import { request } from "../api.js";
import { isPass } from "../board/forecast.js";
import { moveName } from "../board/speech.js";
import { explained } from "../words.js";
import { toast } from "./toasts.js";

export class Hints {
  isAsking = false;
  /** @type {{ply: number, revision: number, move: Move} | null} */
  #given = null;
  #play;

  /** @param {Play} play */
  constructor(play) {
    this.#play = play;
  }

  get canAsk() {
    const { match } = this.#play;
    return match.game.opponent !== "friend" && match.canMove;
  }

  /** The move that was suggested for the position on the board. */
  get move() {
    const { match, playback } = this.#play;
    return this.#given && match.isAt(this.#given) && this.canAsk && playback.isLive ? this.#given.move : null;
  }

  async ask() {
    const { match, playback, connection } = this.#play;
    if (this.isAsking) return;
    this.isAsking = true;
    playback.follow();
    try {
      this.#show(await request(`/games/${match.game.id}/hint`, { body: {}, token: connection.token }));
    } catch (error) {
      if (match.canMove) toast(explained(error));
    }
    this.isAsking = false;
    playback.follow();
  }

  /** @param {{ply: number, revision: number, uci: string}} hint */
  #show(hint) {
    const { match, playback, board } = this.#play;
    const move = match.game.position.moves.find(({ uci }) => uci === hint.uci);
    if (!move || !match.isAt(hint) || !match.canMove) return;
    this.#given = { ...hint, move };
    playback.catchUp();
    // A pass is a button, and nothing to do on the board.
    board.setArrows(isPass(move) ? [] : [{ ...move, tone: "hint" }]);
    board.announce(`Hint: ${moveName(move)}`);
  }
}
