// A game that lasts as long as its page: against the engine, or with both sides in the visitor's hands.

/** @import { Color, PlayedMove, Position, Ruleset } from "../types.js" */
import { askRules, request } from "../api.js";
import { pause } from "../board/motion.js";
import { explained } from "../words.js";

/** How long a move stays alone on the board before the engine's answer. */
const BEAT_MS = 600;

/** @typedef {{color: Color, level: number}} Engine */

export class Trial {
  /** @type {PlayedMove[]} */
  line = [];
  /** How many of its moves the board shows. */
  ply = 0;
  /** Whether the visitor's move is on its way to the rules. */
  isSending = false;
  /** Why the last move, the visitor's or the engine's, could not be made. */
  failure = "";
  /** @type {Engine | null} */
  engine = null;
  /** Before each move of the line, and after the last. */
  #positions;
  #ruleset;
  #onChange;
  #work = new AbortController();

  /**
   * @param {Ruleset} ruleset
   * @param {Position} start
   * @param {(isStep: boolean) => void} onChange Told whether the board has gone on by just one move.
   */
  constructor(ruleset, start, onChange) {
    this.#ruleset = ruleset;
    this.#positions = [start];
    this.#onChange = onChange;
  }

  get position() {
    return this.#positions[this.ply];
  }

  get isAtEnd() {
    return this.ply === this.line.length;
  }

  /** Whether the engine owes a move at the end of the line, wherever the board is. */
  get awaitsEngine() {
    const { turn, outcome } = this.#positions[this.line.length];
    return !outcome && turn === this.engine?.color;
  }

  get canMove() {
    return !this.isSending && !this.position.outcome && this.position.turn !== this.engine?.color;
  }

  /** @param {Engine | null} engine */
  begin(engine) {
    Object.assign(this, { engine, line: [], ply: 0, isSending: false });
    this.#positions.length = 1;
    this.resume();
  }

  /** @param {number} ply */
  goTo(ply) {
    const isStep = ply === this.ply + 1;
    this.ply = ply;
    this.#onChange(isStep);
  }

  /** @param {string} uci Played in the position on the board, in place of any moves that came after it. */
  play(uci) {
    this.isSending = true;
    this.#run(async (signal) => {
      await this.#add(this.ply, uci, signal);
      this.isSending = false;
      this.goTo(this.line.length);
      await this.#answer(signal);
    });
  }

  /** Has the engine move, if it is its turn. */
  resume() {
    this.#run((signal) => this.#answer(signal));
  }

  /** @param {(signal: AbortSignal) => Promise<void>} job It takes over from any other. */
  async #run(job) {
    this.#work.abort();
    this.#work = new AbortController();
    const { signal } = this.#work;
    this.failure = "";
    this.#onChange(false);
    try {
      await job(signal);
    } catch (error) {
      if (signal.aborted) return;
      Object.assign(this, { failure: explained(error), isSending: false });
      this.#onChange(false);
    }
  }

  /** @param {AbortSignal} signal */
  async #answer(signal) {
    if (!this.awaitsEngine) return;
    const plies = this.line.length;
    const body = { ...this.#question(plies), level: this.engine?.level };
    const [{ uci }] = await Promise.all([request("/reply", { body, signal }), pause(BEAT_MS)]);
    await this.#add(plies, uci, signal);
    // Someone who has stepped back stays there.
    this.goTo(this.ply === plies ? plies + 1 : this.ply);
  }

  /**
   * @param {number} ply
   * @param {string} uci
   * @param {AbortSignal} signal
   */
  async #add(ply, uci, signal) {
    const { position, history } = await askRules(this.#question(ply, uci), signal);
    signal.throwIfAborted();
    this.line = [...this.line.slice(0, ply), ...history];
    this.#positions = [...this.#positions.slice(0, ply + 1), position];
  }

  /**
   * It has the whole line, so that repetitions count.
   * @param {number} ply
   * @param {string[]} more
   */
  #question(ply, ...more) {
    const moves = [...this.line.slice(0, ply).map(({ uci }) => uci), ...more];
    return { ruleset: this.#ruleset.toml, fen: this.#positions[0].fen, moves };
  }
}
