// Trying again where a review found fault. The tries stay out of the tree, and the engine keeps quiet meanwhile.

/** @import { Move } from "../types.js" */
/** @import { Desk } from "./desk.js" */
/** @import { Judgement } from "./types.js" */
import { requestLines } from "../api.js";
import { el } from "../dom.js";
import { button, iconButton } from "../ui/buttons.js";
import { arrive } from "../ui/presses.js";
import { capitalised, explained } from "../words.js";
import { TreeNode } from "./tree.js";

const JUDGED = { inaccuracy: "an inaccuracy", mistake: "a mistake", blunder: "a blunder" };
/** How long a failed try stays on the board. */
const LINGER_MS = 700;
const OUTSIDE_THE_TREE = -1;

export class Retry {
  #heading = el("h2");
  #words = el("div", { class: "retry-words", role: "status" });
  #buttons = el("div", { class: "prompt-buttons" });
  element = el(
    "section",
    { class: "retry", "aria-label": "Retry", tabindex: -1, hidden: true },
    el(
      "header",
      {},
      this.#heading,
      iconButton("close", "Stop retrying", () => this.#leave()),
    ),
    this.#words,
    this.#buttons,
  );
  /** @type {TreeNode[]} The moves that were at fault. */
  #errors = [];
  #index = 0;
  #found = 0;
  #isSolved = false;
  #judging = new AbortController();
  #desk;

  /** @param {Desk} desk */
  constructor(desk) {
    this.#desk = desk;
    desk.on(["close"], () => this.#end());
  }

  /** @param {TreeNode[]} errors */
  begin(errors) {
    const desk = this.#desk;
    this.#errors = errors;
    this.#found = 0;
    this.element.hidden = false;
    desk.onTry = (move) => this.#try(move, this.#renew());
    desk.notice.clear();
    desk.tell("mode");
    if (desk.board.orientation !== errors[0].mover) desk.flip();
    this.#pose(0);
    desk.scrollToBoard();
  }

  get #error() {
    return this.#errors[this.#index];
  }

  /** Drops the try that is being judged. */
  #renew() {
    this.#judging.abort();
    this.#judging = new AbortController();
    return this.#judging.signal;
  }

  /** @param {number} index */
  #pose(index) {
    this.#renew();
    this.#index = index;
    this.#isSolved = false;
    const { name, mover, verdict } = this.#error;
    this.#heading.textContent = `Retry ${index + 1} of ${this.#errors.length}`;
    this.#rewind();
    this.#ask(
      "",
      `${name} was ${JUDGED[verdict?.judgement ?? "mistake"]}.`,
      `Find a better move for ${capitalised(mover)}.`,
    );
  }

  #rewind() {
    const { parent, move } = this.#error;
    if (parent) this.#desk.goTo(parent);
    this.#desk.board.setArrows(move ? [{ ...move, tone: "threat" }] : []);
  }

  /**
   * @param {Move} move
   * @param {AbortSignal} signal
   */
  async #try(move, signal) {
    try {
      const isJudged = !this.#isSolved && this.#desk.node === this.#error.parent;
      if (!isJudged && !this.#isSolved) return this.#rewind();
      await this.#act(move, signal);
      if (!isJudged) return;
      this.#ask("", `${move.san}…`, "The engine is checking your move.");
      const judgement = await this.#judge(move, signal);
      if (!judgement) return this.#accept(move);
      const isSame = move.uci === this.#error.move?.uci;
      this.#ask(
        judgement,
        `${move.san} is ${isSame ? "the move of the game" : JUDGED[judgement]}.`,
        "Try another move.",
      );
      setTimeout(() => signal.aborted || this.#rewind(), LINGER_MS);
    } catch (error) {
      if (signal.aborted) return;
      this.#isSolved = false;
      this.#rewind();
      this.#ask("blunder", "That move could not be checked.", explained(error));
    }
  }

  /**
   * Plays a move on the board alone.
   * @param {Move} move
   * @param {AbortSignal} signal
   */
  async #act({ uci }, signal) {
    const desk = this.#desk;
    const parent = desk.node;
    const { history, position } = await desk.askAfter([uci]);
    signal.throwIfAborted();
    desk.board.setArrows([]);
    desk.goTo(new TreeNode(OUTSIDE_THE_TREE, position.fen, { parent, move: history[0] }), position);
  }

  /**
   * @param {Move} move It is on the board.
   * @param {AbortSignal} signal
   * @returns {Promise<Judgement | null>}
   */
  async #judge({ uci }, signal) {
    const { move, verdict, ply } = this.#error;
    // A second search might disagree with the review about these two.
    if (uci === verdict?.best.moves[0].uci) return null;
    if (uci === move?.uci && verdict) return verdict.judgement;
    const body = { ...this.#desk.study.question(this.#desk.node), from_ply: ply - 1 };
    for await (const { judgement } of requestLines("/review", { body, signal })) return judgement;
    throw new Error("the server closed the connection");
  }

  /** @param {Move} move */
  #accept(move) {
    const best = this.#error.verdict?.best.moves[0];
    this.#found++;
    const detail =
      move.uci === best?.uci ? "It is the engine's choice too." : `The engine chose ${best?.san}.`;
    this.#settle("good", `${move.san} is a good move.`, detail);
    arrive(this.#buttons);
  }

  #reveal() {
    const signal = this.#renew();
    const best = this.#error.verdict?.best.moves[0];
    if (!best) return;
    this.#rewind();
    this.#settle("", `${best.san} was better.`, "Its line is in the move list.");
    this.#act(best, signal).catch((error) => signal.aborted || this.#desk.complain(error));
  }

  #next() {
    if (this.#index + 1 < this.#errors.length) return this.#pose(this.#index + 1);
    const { length } = this.#errors;
    this.#leave();
    if (length > 1)
      this.#desk.notice.show(`You found a better move in ${this.#found} of ${length} positions.`);
  }

  #leave() {
    this.#end();
    this.#desk.goTo(this.#error);
  }

  #end() {
    if (!this.#desk.isRetrying) return;
    this.#renew();
    this.element.hidden = true;
    this.#desk.onTry = null;
    this.#desk.tell("mode");
  }

  /** @param {[tone: string, headline: string, detail: string]} words */
  #ask(...words) {
    this.#say(
      words,
      button("Show the answer", () => this.#reveal()),
      button("Skip", () => this.#next()),
    );
  }

  /** @param {[tone: string, headline: string, detail: string]} words */
  #settle(...words) {
    this.#isSolved = true;
    const isLast = this.#index + 1 === this.#errors.length;
    this.#say(
      words,
      button(isLast ? "Finish" : "Next", () => this.#next(), { kind: "primary" }),
    );
  }

  /**
   * @param {string[]} words
   * @param {HTMLElement[]} buttons
   */
  #say([tone, headline, detail], ...buttons) {
    const keepsFocus = document.activeElement?.closest(".retry, .review");
    this.#words.replaceChildren(el("strong", { "data-tone": tone || null }, headline), el("p", {}, detail));
    this.#buttons.replaceChildren(...buttons);
    if (keepsFocus) this.element.focus({ preventScroll: true });
  }
}
