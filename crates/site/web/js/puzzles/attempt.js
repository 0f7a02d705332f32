// One go at one puzzle: what the board shows, and what each move of the solver's leads to.

/** @import { Board } from "../board/board.js" */
/** @import { Move, PlayedMove, Position, Ruleset, Square } from "../types.js" */
/** @import { Puzzle } from "./sets.js" */
import { askRules } from "../api.js";
import { turnOf } from "../board/fen.js";
import { isPass } from "../board/forecast.js";
import { pause } from "../board/motion.js";
import { playSound } from "../sound.js";
import { explained } from "../words.js";
import { noteHelp, noteSolved } from "./progress.js";
import { refute } from "./refute.js";

/** @typedef {"start" | "right" | "wrong" | "again" | "solved" | "shown"} Verdict */

/** The least time that a move stays alone on the board before the next. */
const BEAT_MS = 450;

export class Attempt {
  /** @type {Verdict} */
  verdict = "start";
  /** Why the last try failed, or could not be judged. */
  reason = "";
  /** 1 once the piece is pointed out, and 2 once its move is. */
  hints = 0;
  /** @type {PlayedMove[]} From the opponent's first move on, with any wrong try at the end. */
  played = [];
  /** How many of them the board shows. */
  ply = 0;
  /** How many plies of the true line have been reached. */
  #found = 1;
  #isBusy = true;
  /** Raised to drop whatever is still to come of an earlier action. */
  #action = 0;
  #board;
  #line;
  #positions;
  #onChange;

  /**
   * @param {Puzzle} puzzle
   * @param {Ruleset} ruleset
   * @param {Board} board
   * @param {() => void} onChange
   */
  static async load(puzzle, ruleset, board, onChange) {
    const moves = [puzzle.last_move, ...puzzle.solution];
    const after = (/** @type {number} */ plies) =>
      askRules({ ruleset: ruleset.toml, fen: puzzle.fen, moves: moves.slice(0, plies), history_from: 0 });
    const [start, ...answers] = await Promise.all([after(0), ...moves.map((_, ply) => after(ply + 1))]);
    const positions = [start, ...answers].map(({ position }) => position);
    const line = answers[moves.length - 1].history;
    return new Attempt({ puzzle, ruleset, line, positions, board, onChange });
  }

  /**
   * @param {{puzzle: Puzzle, ruleset: Ruleset, line: PlayedMove[], positions: Position[], board: Board,
   *   onChange: () => void}} parts `positions` are those before and after each move of the line.
   */
  constructor({ puzzle, ruleset, line, positions, board, onChange }) {
    this.puzzle = puzzle;
    this.ruleset = ruleset;
    this.start = positions[0];
    this.countdown = positions[1].countdown;
    /** The position to solve. */
    this.fen = line[0].fen;
    this.solver = turnOf(this.fen);
    this.#line = line;
    this.#positions = positions;
    this.#board = board;
    this.#onChange = onChange;
  }

  get isOver() {
    return this.verdict === "solved" || this.verdict === "shown";
  }

  get canMove() {
    return !this.#isBusy && !this.isOver && this.verdict !== "wrong";
  }

  get movesLeft() {
    return Math.ceil((this.#line.length - this.#found) / 2);
  }

  /** The move to find. */
  get key() {
    return this.#line[this.#found];
  }

  get position() {
    return this.played[this.ply - 1] ?? this.start;
  }

  async begin() {
    this.#board.setRuleset(this.ruleset);
    this.#board.orientation = this.solver;
    this.#board.cancel();
    this.#draw();
    if (await this.#wait(pause(BEAT_MS))) this.#handOver(this.#line[0]);
  }

  restart() {
    this.stop();
    Object.assign(this, { verdict: "start", reason: "", hints: 0, played: [], ply: 0 });
    this.#found = 1;
    this.begin();
  }

  stop() {
    this.#action++;
    this.#isBusy = true;
  }

  /** @param {number} ply */
  goTo(ply) {
    const isNext = ply === this.ply + 1;
    this.ply = ply;
    this.#draw(isNext);
  }

  /** @param {Move} move */
  async play(move) {
    this.#isBusy = true;
    this.reason = "";
    const isKey = move.uci === this.key.uci || (isPass(move) && isPass(this.key));
    if (!isKey) return this.#judge(move);
    this.hints = 0;
    if (this.movesLeft === 1) return this.#win(this.key);
    const [key, reply] = this.#line.slice(this.#found);
    this.#found += 2;
    this.verdict = "right";
    if (await this.#wait(this.#add(key))) this.#handOver(reply);
  }

  /** Takes back a wrong try. */
  retry() {
    this.stop();
    Object.assign(this, { verdict: "again", reason: "", played: this.#line.slice(0, this.#found) });
    this.#isBusy = false;
    this.ply = this.#found;
    this.#draw();
  }

  /** Brings the board to where the solver is to move. */
  resume() {
    if (this.verdict === "wrong") this.retry();
    else if (!this.isOver) this.goTo(this.played.length);
  }

  /**
   * A press takes back a wrong try, unless it may be the second half of the press that made it.
   * @param {Square} square
   */
  reachFor(square) {
    if (this.verdict !== "wrong") return;
    const isNextTry = this.#positions[this.#found].moves.some(({ from }) => from === square);
    if (this.reason || (isNextTry && square !== this.played[this.#found].target)) this.retry();
  }

  hint() {
    if (this.verdict === "wrong") this.retry();
    if (!this.canMove) return;
    noteHelp(this.puzzle);
    this.hints = Math.min(this.hints + 1, 2);
    this.ply = this.#found;
    this.#draw();
  }

  /** Plays out the rest of the line. Stepping through it by hand takes over. */
  async reveal() {
    this.stop();
    noteHelp(this.puzzle);
    this.ply = this.#found;
    Object.assign(this, { verdict: "shown", reason: "", hints: 0, played: this.#line });
    this.#draw();
    for (let ply = this.ply; ply < this.#line.length; ply++) {
      if (!(await this.#wait(pause(BEAT_MS))) || this.ply !== ply) return;
      this.ply++;
      if (!(await this.#wait(this.#draw(true)))) return;
    }
  }

  /** @param {Move} move One that is not the line's. It still solves the puzzle if it wins on the spot. */
  async #judge(move) {
    const action = this.#action;
    this.#draw();
    try {
      const question = { ruleset: this.ruleset.toml, fen: this.position.fen, moves: [move.uci] };
      const { position, history } = await askRules(question);
      if (action !== this.#action) return;
      if (position.outcome?.winner === this.solver) return this.#win(history[0]);
      noteHelp(this.puzzle);
      this.verdict = "wrong";
      const refutation = refute(this.ruleset, position, this.movesLeft - 1);
      if (!(await this.#wait(Promise.all([refutation, this.#add(history[0])])))) return;
      const { reason, defence } = await refutation;
      this.reason = reason;
      if (defence) this.#add(defence);
      else this.#draw();
    } catch (error) {
      if (action !== this.#action) return;
      this.reason = explained(error);
      this.#isBusy = false;
      this.#draw();
    }
  }

  /** @param {PlayedMove} move */
  async #win(move) {
    noteSolved(this.puzzle);
    Object.assign(this, { verdict: "solved", hints: 0 });
    if (await this.#wait(this.#add(move))) playSound("win");
  }

  /** @param {PlayedMove} move The opponent's, after which it is the solver's turn. */
  #handOver(move) {
    this.#isBusy = false;
    this.#add(move);
  }

  /** @param {PlayedMove} move */
  #add(move) {
    this.played = [...this.played, move];
    this.ply = this.played.length;
    return Promise.all([this.#draw(true), pause(BEAT_MS)]);
  }

  /**
   * @param {Promise<unknown>} event
   * @returns Whether the action that waited for it still stands.
   */
  async #wait(event) {
    const action = this.#action;
    await event;
    return action === this.#action;
  }

  #draw(animate = false) {
    const isOpen = this.canMove && this.ply === this.#found;
    const { fen, danger } = this.position;
    const moves = isOpen ? this.#positions[this.ply].moves : [];
    const isTurnNear = !this.isOver && this.verdict !== "wrong" && this.ply === this.played.length;
    const scene = {
      fen,
      danger,
      moves,
      awaited: isTurnNear && this.solver,
      lastMove: this.played[this.ply - 1],
    };
    const shown = this.#board.show({ ...scene, idle: this.isOver ? "the puzzle is over" : "" }, { animate });
    const { from } = this.key;
    const hint = this.hints === 1 ? { from, to: from } : this.key;
    this.#board.setArrows(isOpen && this.hints > 0 ? [{ ...hint, tone: "hint" }] : []);
    this.#onChange();
    return shown;
  }
}
