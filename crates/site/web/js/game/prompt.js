// The part of the panel that wants an answer: a confirmation, an offer, a claim, or what to do now that the game is over.

import { el } from "../dom.js";
import { countResult, nextElo } from "../follower.js";
/** @import { Offer, Outcome } from "../types.js" */
/** @import { Play } from "./play.js" */
import { gameLink, pageLink } from "../links.js";
import { button } from "../ui/buttons.js";
import { fetchNewGame } from "../ui/later.js";
import { arrive, oneAtATime } from "../ui/presses.js";
import { explained, resultText } from "../words.js";
import { absenceIn } from "./absence.js";
import { goToRematch } from "./address.js";
import { pgnLink, reviewLinks } from "./analysis-links.js";
import { offerInWords } from "./offers.js";
import { toast } from "./toasts.js";

const playNext = oneAtATime(
  (/** @type {{game: import("../types.js").Game, rules: string}} */ { game, rules }) =>
    fetchNewGame()
      .then(({ startNextGame }) => startNextGame(game, rules))
      .catch((error) => toast(explained(error))),
);

/** Redrawn only on a change, so that a button is never replaced under the pointer, nor a text read out again. */
class Slot {
  element = el("div");
  #drawn = "";

  /**
   * @param {unknown} state
   * @param {() => (Node | false | null)[]} draw
   * @returns {boolean} Whether it changed.
   */
  show(state, draw) {
    if (JSON.stringify(state) === this.#drawn) return false;
    this.#drawn = JSON.stringify(state);
    this.element.replaceChildren(...draw().flatMap((part) => part || []));
    return true;
  }
}

export class Prompt {
  #ending = new Slot();
  #afterward = new Slot();
  #offer = new Slot();
  #absence = new Slot();
  #countdown = el("span", { role: "timer", "aria-live": "off" });
  #countdownTimer = 0;
  #next = new Slot();
  #question = el("div");
  #asks = el("div", { class: "asks" }, this.#absence.element, this.#offer.element, this.#question);
  element = el(
    "div",
    { class: "prompt", "aria-live": "polite" },
    this.#ending.element,
    this.#afterward.element,
    this.#next.element,
    this.#asks,
  );
  /** @type {{asker: Element | null, plies: number} | null} */
  #asked = null;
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
    this.#asked = { asker: document.activeElement, plies: this.#play.match.plies };
    const cancel = button("Cancel", () => this.#dismiss());
    const agree = () => {
      this.#dismiss();
      act();
    };
    this.#question.replaceChildren(box([question], button(verb, agree, { kind: "danger" }), cancel));
    cancel.focus();
  }

  /** @returns {boolean} Whether the game's news has changed it. */
  show() {
    const { match } = this.#play;
    const { outcome, side, isSeated, isWaiting } = match;
    const { rematch, opponent } = match.game;
    const offer = side && match.game.offer;
    // At one screen a question speaks for the side to move, so it lapses with the turn.
    if (outcome || (opponent === "local" && this.#asked?.plies !== match.plies)) this.#dismiss();
    const [isEndNew, isOfferNew, isWayNew] = [
      this.#ending.show(outcome, () => (outcome ? [ending(outcome), reviewLinks(match)] : [])),
      this.#offer.show(offer, () => [offer && this.#offerBox(offer)]),
      this.#afterward.show([!outcome, !offer, rematch, isSeated], () => [outcome && !offer && this.#ways()]),
    ];
    const isAbsenceNew = this.#showAbsence();
    const next = match.isFreeToGo ? match.waitingGames : [];
    const isNextNew = this.#next.show(next, () => [next.length > 0 && nextGame(next)]);
    for (const control of this.element.querySelectorAll(".sends")) control.ariaDisabled = String(isWaiting);
    if (isEndNew && outcome && isSeated) this.element.scrollIntoView({ block: "nearest" });
    if (isOfferNew && offer) this.#asks.scrollIntoView({ block: "nearest" });
    return isEndNew || isOfferNew || isWayNew || isAbsenceNew || isNextNew;
  }

  /** @returns {boolean} Whether more than its countdown has changed. */
  #showAbsence() {
    const play = this.#play;
    const { claimIn, game } = play.match;
    const absence = absenceIn(play.match);
    clearTimeout(this.#countdownTimer);
    if (claimIn) {
      const tick = () =>
        this.#showAbsence() && this.#absence.element.querySelectorAll(".button").forEach(arrive);
      this.#countdownTimer = setTimeout(tick, (claimIn % 1000) + 1);
    }
    this.#countdown.textContent = absence?.left ? `${absence.left}.` : "";
    return this.#absence.show(absence && [absence.news, absence.canClaim], () => {
      if (!absence) return [];
      const win = game.clock ? [this.#sender("Claim the win", () => play.claim("win"), "primary")] : [];
      const claims = [
        ...win,
        this.#sender(game.clock ? "No result" : "End with no result", () => play.claim("abandon")),
      ];
      return [
        box([el("bdi", {}, absence.who), absence.news, this.#countdown], ...(absence.canClaim ? claims : [])),
      ];
    });
  }

  #dismiss() {
    const asker = this.#question.contains(document.activeElement) && this.#asked?.asker;
    if (asker instanceof HTMLElement) asker.focus({ preventScroll: true });
    this.#asked = null;
    this.#question.replaceChildren();
  }

  /**
   * A button for a command, which takes no press while another waits for its answer.
   * @param {string} label
   * @param {() => void} send
   */
  #sender(label, send, kind = "") {
    return button(label, () => this.#play.match.isWaiting || send(), { kind: `sends ${kind}` });
  }

  /** @param {Offer} offer */
  #offerBox(offer) {
    const play = this.#play;
    const [who, rest] = offerInWords(offer, play.match);
    const words = [el("bdi", {}, who), rest];
    if (offer.by === play.match.side) {
      const withdraw = this.#sender("Withdraw", () => play.answer("withdraw", offer));
      return box(words, withdraw);
    }
    const accept = this.#sender("Accept", () => play.answer("accept", offer), "primary");
    const decline = this.#sender("Decline", () => play.answer("decline", offer));
    return box(words, accept, decline);
  }

  #ways() {
    const { game, isByLink } = this.#play.match;
    const { id, players } = game;
    return el(
      "div",
      { class: "prompt-buttons" },
      players.white.joined && players.black.joined && !isByLink && this.#rematch(),
      el("a", { class: "button", href: pageLink("/") }, "New game"),
      pgnLink(id, { "aria-label": "Download PGN", title: "Download PGN" }),
    );
  }

  #rematch() {
    const play = this.#play;
    const { isSeated, game } = play.match;
    const go = () => goToRematch(game, play.connection.token);
    if (game.rematch) return button("Go to rematch", go, { kind: "primary" });
    const rules = countResult(game);
    if (rules)
      return button(`Next: Elo ${nextElo(rules)}`, () => playNext({ game, rules }), { kind: "primary" });
    return isSeated && this.#sender("Rematch", () => play.offer("rematch"), "primary");
  }
}

/**
 * @param {(Node | string)[]} words
 * @param {HTMLElement[]} buttons
 */
function box(words, ...buttons) {
  const row = buttons.length > 0 && el("div", { class: "prompt-buttons" }, ...buttons);
  return el("div", { class: "proposal" }, el("p", {}, ...words), row);
}

/** @param {string[]} ids */
function nextGame(ids) {
  const label = `Next game (${ids.length} waiting for you)`;
  const link = el("a", { class: "button primary", href: gameLink(ids[0]) }, label);
  return el("div", { class: "prompt-buttons next-game" }, link);
}

/** @param {Outcome} outcome */
function ending({ result, text }) {
  const score = result !== "*" && el("strong", {}, resultText(result));
  return el("div", { class: "ending" }, score, el("p", {}, text));
}
