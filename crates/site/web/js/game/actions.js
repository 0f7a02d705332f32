// The row of things that a player can do besides moving.

/** @import { Play } from "./play.js" */
/** @import { Prompt } from "./prompt.js" */
import { turnOf } from "../board/fen.js";
import { isPass } from "../board/forecast.js";
import { el } from "../dom.js";
import { hasPass } from "../sides.js";
import { button } from "../ui/buttons.js";
import { onKeys } from "../ui/keys.js";
import { capitalised } from "../words.js";

export class Actions {
  #play;
  #prompt;
  #buttons;

  /**
   * @param {Play} play
   * @param {Prompt} prompt
   */
  constructor(play, prompt) {
    this.#play = play;
    this.#prompt = prompt;
    this.#buttons = {
      hint: action("Hint", "hint", () => play.hints.ask()),
      pass: action("Pass", "pass", () => play.pass()),
      takeback: action("Take back", "takeback", () => play.offer("takeback")),
      truce: play.match.game.ruleset.agreed_draw
        ? action("Draw", "draw", () => this.#offerTruce("draw"))
        : action("Abandon", "abandon", () => this.#offerTruce("abandon")),
      abort: action("Abort", "close", () => play.leave("abort")),
      resign: action("Resign", "resign", () => this.#resign()),
    };
    this.element = el("div", { class: "actions" }, ...Object.values(this.#buttons));
    onKeys({ h: () => this.#buttons.hint.click() });
  }

  show() {
    const { match, hints } = this.#play;
    const { opponent, ruleset, can_abort, offer, start_fen } = match.game;
    const { hint, pass, takeback, truce, abort, resign } = this.#buttons;
    const hasMoved = match.plies > (match.side && match.side !== turnOf(start_fen) ? 1 : 0);
    const canOffer = !offer && !match.isWaiting;
    this.element.hidden = !match.isSeated || !match.turn;
    hint.hidden = opponent === "friend";
    hint.ariaDisabled = String(!hints.canAsk);
    hint.ariaBusy = String(hints.isAsking);
    pass.hidden = !hasPass(ruleset);
    pass.ariaDisabled = String(!match.canMove || !match.game.position.moves.some(isPass));
    pass.classList.toggle("hinted", hints.move !== null && isPass(hints.move));
    takeback.hidden = match.isByLink;
    takeback.ariaDisabled = String(!hasMoved || !canOffer);
    truce.ariaDisabled = String(!canOffer);
    abort.hidden = !can_abort;
    resign.hidden = can_abort;
    for (const leave of [abort, resign]) leave.ariaDisabled = String(match.isHalted);
  }

  /** @param {"draw" | "abandon"} proposal */
  #offerTruce(proposal) {
    const { opponent } = this.#play.match.game;
    const offer = () => this.#play.offer(proposal);
    // A friend has yet to agree. Anywhere else the offer may end the game on the spot.
    if (opponent === "friend") offer();
    else if (proposal === "abandon") this.#prompt.confirm("End this game with no result?", "Abandon", offer);
    else if (opponent === "local") this.#prompt.confirm("End this game as a draw?", "Agree a draw", offer);
    else this.#prompt.confirm("Offer the engine a draw?", "Offer a draw", offer);
  }

  #resign() {
    const { side, turn } = this.#play.match;
    const question = side || !turn ? "Resign this game?" : `Resign for ${capitalised(turn)}?`;
    this.#prompt.confirm(question, "Resign", () => this.#play.leave("resign"));
  }
}

/**
 * It is never `disabled`, which would drop the focus of someone who has just pressed it.
 * @param {string} label
 * @param {string} symbol
 * @param {() => void} act
 */
function action(label, symbol, act) {
  const element = button(label, () => element.ariaDisabled === "true" || act(), {
    kind: "quiet action",
    symbol,
  });
  return element;
}
