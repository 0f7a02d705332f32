// One lesson being taken. The server judges each try, and this acts the verdict out.

/** @import { Board } from "../board/board.js" */
/** @import { Color, PlayedMove, Position, Square } from "../types.js" */
/** @import { Panel } from "./panel.js" */
import { ApiError, request } from "../api.js";
import { isPass } from "../board/forecast.js";
import { pause } from "../board/motion.js";
import { playSound } from "../sound.js";
import { button } from "../ui/buttons.js";
import { explained } from "../words.js";

/**
 * @typedef {{task: string, hint: string, success: string}} Step
 * @typedef {{id: string, title: string, rule: string, steps: Step[]}} Lesson
 * @typedef {{position: Position, history: PlayedMove[], mistake: string | null, solution: PlayedMove | null}} Answer
 */

/** @type {Color} */
const LEARNER = "white";
const BEFORE_REPLY_MS = 450;
const BEFORE_TAKING_BACK_MS = 1100;

export class Exercise {
  /** @type {string[]} The learner's right moves so far. */
  #moves = [];
  /** @type {Answer | null} Where they have led. */
  #standing = null;
  #hasHint = false;
  #hint = button("Hint", () => this.#help(), { symbol: "hint" });
  #pass = button("Pass", () => this.#room.board.pass(), { symbol: "pass" });
  #leaving = new AbortController();
  #room;
  #lesson;

  /**
   * @param {{board: Board, panel: Panel, variant: string, onSolved: () => void}} room
   * @param {Lesson} lesson
   */
  constructor(room, lesson) {
    this.#room = room;
    this.#lesson = lesson;
  }

  async begin() {
    const { board, panel } = this.#room;
    // The last lesson's moves must not be playable while this one loads.
    if (board.state.fen) board.show({ fen: board.state.fen });
    try {
      this.#standing = await this.#ask();
      panel.say("");
      this.#pose();
    } catch (error) {
      if (this.#leaving.signal.aborted) return;
      panel.say(explained(error), "wrong");
      panel.offer(button("Try again", () => this.begin()));
    }
  }

  leave() {
    this.#leaving.abort();
  }

  /** @param {string} uci */
  async attempt(uci) {
    const { board, panel } = this.#room;
    board.setArrows([]);
    board.show({ fen: board.state.fen, danger: board.state.danger, awaited: LEARNER });
    try {
      const answer = await this.#ask(uci);
      await (answer.mistake ? this.#correct(answer, answer.mistake) : this.#advance(answer, uci));
    } catch (error) {
      if (this.#leaving.signal.aborted) return;
      panel.say(explained(error), "wrong");
      this.#pose();
    }
  }

  /**
   * Has the rules say why the board would not take a move.
   * @param {Square} from
   * @param {Square} to
   */
  async explain(from, to) {
    await this.#ask(from + to).catch((error) => {
      if (error instanceof ApiError) this.#room.panel.say(explained(error), "wrong", "Not allowed.");
    });
  }

  get #step() {
    return this.#lesson.steps[this.#moves.length];
  }

  #pose() {
    if (!this.#standing) return;
    const { board, panel } = this.#room;
    const { position, history } = this.#standing;
    board.show({ ...position, lastMove: history.at(-1) });
    panel.assign(this.#step.task);
    this.#hint.lastChild?.replaceWith(this.#hasHint ? "Show the move" : "Hint");
    panel.offer(this.#hint, board.passMove && this.#pass);
  }

  #help() {
    const { board, panel } = this.#room;
    const move = this.#standing?.solution;
    if (!move || board.state.moves.length === 0) return;
    if (!this.#hasHint) {
      this.#hasHint = true;
      this.#hint.lastChild?.replaceWith("Show the move");
      return panel.say(this.#step.hint, "hint", "Hint.");
    }
    board.setArrows([{ ...move, tone: "hint" }]);
    panel.say(isPass(move) ? "Press Pass." : move.text, "hint", "The move.");
  }

  /**
   * @param {Answer} answer
   * @param {string} mistake
   */
  async #correct(answer, mistake) {
    this.#room.panel.say(mistake, "wrong", "Not quite.");
    await this.#perform(answer);
    await this.#pause(BEFORE_TAKING_BACK_MS);
    this.#pose();
  }

  /**
   * @param {Answer} answer
   * @param {string} uci
   */
  async #advance(answer, uci) {
    const { panel, onSolved } = this.#room;
    const { success } = this.#step;
    panel.say("");
    await this.#perform(answer);
    this.#moves.push(uci);
    this.#standing = answer;
    this.#hasHint = false;
    panel.say(success, "right", this.#step ? "Good." : "Well done.");
    if (this.#step) return this.#pose();
    playSound("start");
    onSolved();
  }

  /** @param {Answer} answer */
  async #perform({ history, mistake, solution }) {
    const awaited = mistake || solution ? LEARNER : null;
    for (const [index, move] of history.entries()) {
      if (index > 0) await this.#pause(BEFORE_REPLY_MS);
      const scene = { fen: move.fen, danger: move.danger, lastMove: move, awaited };
      await this.#room.board.show(scene, { animate: true });
      this.#leaving.signal.throwIfAborted();
    }
  }

  /** @param {number} ms */
  async #pause(ms) {
    await pause(ms);
    this.#leaving.signal.throwIfAborted();
  }

  /**
   * @param {string[]} tries
   * @returns {Promise<Answer>}
   */
  #ask(...tries) {
    const body = { variant: this.#room.variant, lesson: this.#lesson.id, moves: [...this.#moves, ...tries] };
    return request("/lesson", { body, signal: this.#leaving.signal });
  }
}
