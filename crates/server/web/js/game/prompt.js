// The part of the panel that wants an answer: a confirmation, an offer, or what to do now that the game is over.

/** @import { Outcome, Proposal } from "../types.js" */
/** @import { Play } from "./play.js" */
import { el, icon } from "../dom.js";
import { opposite } from "../sides.js";
import { keepSeat } from "../storage.js";
import { button } from "../ui/buttons.js";
import { resultText } from "../words.js";
import { reviewLinks } from "./analysis-links.js";

/** @type {Record<Proposal, {mine: string, theirs: string}>} */
const OFFERS = {
  draw: { mine: "You offered a draw.", theirs: " offers a draw." },
  abandon: {
    mine: "You offered to abandon the game.",
    theirs: " offers to abandon the game, with no result.",
  },
  takeback: { mine: "You asked to take back your move.", theirs: " asks to take back a move." },
  rematch: { mine: "You offered a rematch.", theirs: " offers a rematch." },
};

export class Prompt {
  element = el("div", { class: "prompt", "aria-live": "polite" });
  /** @type {HTMLElement | null} */
  #question = null;
  #drawn = "";
  #play;

  /** @param {Play} play */
  constructor(play) {
    this.#play = play;
    this.element.addEventListener("keydown", ({ key }) => key === "Escape" && this.#dismiss());
  }

  /**
   * @param {string} question
   * @param {string} verb
   * @param {() => void} act
   */
  confirm(question, verb, act) {
    const asker = document.activeElement;
    const cancel = button("Cancel", () => {
      this.#dismiss();
      if (asker instanceof HTMLElement) asker.focus();
    });
    const agree = () => {
      this.#dismiss();
      act();
    };
    this.#question = box([question], button(verb, agree, { kind: "danger" }), cancel);
    this.#drawn = "";
    this.show();
    cancel.focus();
  }

  show() {
    const { match } = this.#play;
    const { offer, rematch, seats, opponent, position } = match.game;
    // At one screen a question speaks for the side to move, so it lapses with the turn.
    const turn = opponent === "local" ? position.turn : "";
    if (match.outcome || (this.#drawn && !this.#drawn.endsWith(` ${turn}`))) this.#question = null;
    // Redrawn only on a change, so that a button is never replaced under the pointer.
    const state = `${JSON.stringify([match.outcome, offer, rematch, seats, !this.#question])} ${turn}`;
    if (state === this.#drawn) return;
    this.#drawn = state;
    const offered = this.#offer();
    const parts = match.outcome
      ? [ending(match.outcome), reviewLinks(match), offered ?? this.#afterward()]
      : [this.#question ?? offered];
    this.element.replaceChildren(...parts.filter((part) => part !== null));
  }

  #dismiss() {
    this.#question = null;
    this.show();
  }

  #offer() {
    const play = this.#play;
    const { side, game } = play.match;
    if (!game.offer || !side) return null;
    const { offer, by } = game.offer;
    const decline = () => play.negotiate("decline", offer);
    if (by === side) return box([OFFERS[offer].mine], button("Withdraw", decline));
    const accept = button("Accept", () => play.negotiate("accept", offer), { kind: "primary" });
    const name = el("bdi", {}, game.players[by].name ?? "Your opponent");
    return box([name, OFFERS[offer].theirs], accept, button("Decline", decline));
  }

  #afterward() {
    const { id, players } = this.#play.match.game;
    const pgn = {
      class: "button",
      href: `/api/games/${id}/pgn`,
      download: true,
      "aria-label": "Download PGN",
    };
    return el(
      "div",
      { class: "prompt-buttons" },
      players.white.joined && players.black.joined && this.#rematch(),
      el("a", { class: "button", href: "/" }, "New game"),
      el("a", { ...pgn, title: pgn["aria-label"] }, icon("download")),
    );
  }

  #rematch() {
    const play = this.#play;
    const { isSeated, game } = play.match;
    if (game.rematch) return button("Go to rematch", () => goToRematch(play), { kind: "primary" });
    return isSeated && button("Rematch", () => play.negotiate("offer", "rematch"), { kind: "primary" });
  }
}

/** @param {Play} play */
export function goToRematch({ match: { game }, connection: { token } }) {
  if (!game.rematch) return;
  location.assign(token ? keepSeat(game.rematch, token, game.seats.map(opposite)) : `/game/${game.rematch}`);
}

/**
 * @param {(Node | string)[]} words
 * @param {HTMLElement[]} buttons
 */
function box(words, ...buttons) {
  const row = el("div", { class: "prompt-buttons" }, ...buttons);
  return el("div", { class: "proposal" }, el("p", {}, ...words), row);
}

/** @param {Outcome} outcome */
function ending({ result, text }) {
  const score = result !== "*" && el("strong", {}, resultText(result));
  return el("div", { class: "ending" }, score, el("p", {}, text));
}
