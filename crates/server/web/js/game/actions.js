// The row of things that a player can do besides moving.

/** @import { Play } from "./play.js" */
/** @import { Prompt } from "./prompt.js" */
import { turnOf } from "../board/fen.js";
import { el } from "../dom.js";
import { button } from "../ui/buttons.js";
import { onKeys } from "../ui/keys.js";
import { capitalised } from "../words.js";

export class Actions {
  #play;
  #prompt;
  #buttons;
  #isHinting = false;

  /**
   * @param {Play} play
   * @param {Prompt} prompt
   */
  constructor(play, prompt) {
    this.#play = play;
    this.#prompt = prompt;
    const { board, match } = play;
    const action = (
      /** @type {string} */ label,
      /** @type {string} */ symbol,
      /** @type {() => void} */ act,
    ) => button(label, act, { kind: "quiet action", symbol });
    this.#buttons = {
      hint: action("Hint", "hint", () => this.#hint()),
      pass: action("Pass", "pass", () => board.passMove && board.propose(board.passMove)),
      takeback: action("Take back", "takeback", () => play.negotiate("offer", "takeback")),
      truce: match.game.ruleset.agreed_draw
        ? action("Draw", "draw", () => this.#offerTruce("draw"))
        : action("Abandon", "abandon", () => this.#offerTruce("abandon")),
      abort: action("Abort", "close", () => play.command({ type: "abort" })),
      resign: action("Resign", "resign", () => this.#resign()),
    };
    this.element = el("div", { class: "actions" }, ...Object.values(this.#buttons));
    onKeys({ h: () => this.#buttons.hint.click() });
  }

  show() {
    const { match, board, canHint } = this.#play;
    const { opponent, ruleset, can_abort, offer, start_fen } = match.game;
    const { hint, pass, takeback, truce, abort, resign } = this.#buttons;
    const hasMoved = match.plies > (match.side && match.side !== turnOf(start_fen) ? 1 : 0);
    const offered = offer?.by === match.side ? offer.offer : null;
    this.element.hidden = !match.isSeated || !match.turn;
    hint.hidden = opponent === "friend";
    hint.disabled = !canHint;
    hint.ariaBusy = String(this.#isHinting);
    pass.hidden = !ruleset.has_facing;
    pass.disabled = !match.canMove || !board.passMove;
    takeback.disabled = !hasMoved || offered === "takeback";
    truce.disabled = offered === "draw" || offered === "abandon";
    abort.hidden = !can_abort;
    resign.hidden = can_abort;
  }

  async #hint() {
    if (this.#isHinting) return;
    this.#isHinting = true;
    this.show();
    await this.#play.askForHint();
    this.#isHinting = false;
    this.show();
  }

  /** @param {"draw" | "abandon"} proposal */
  #offerTruce(proposal) {
    const { opponent } = this.#play.match.game;
    const offer = () => this.#play.negotiate("offer", proposal);
    // A friend has yet to agree. Anywhere else the offer may end the game on the spot.
    if (opponent === "friend") offer();
    else if (proposal === "abandon") this.#prompt.confirm("End this game with no result?", "Abandon", offer);
    else if (opponent === "local") this.#prompt.confirm("End this game as a draw?", "Agree a draw", offer);
    else this.#prompt.confirm("Offer the engine a draw?", "Offer a draw", offer);
  }

  #resign() {
    const { side, turn } = this.#play.match;
    const question = side || !turn ? "Resign this game?" : `Resign for ${capitalised(turn)}?`;
    this.#prompt.confirm(question, "Resign", () => this.#play.command({ type: "resign" }));
  }
}
