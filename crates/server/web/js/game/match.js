// What this page knows of its game: the server's last word, and one's own move while it is on its way.

import { opposite } from "../sides.js";
/** @import { Color, Game, GameUpdate, Move, PlayedMove, Square } from "../types.js" */
import { fenAfter } from "./foresee.js";

export class Match {
  /** @type {PlayedMove | null} */
  pending = null;
  /** @type {Record<Color, boolean> | null} Unknown while disconnected. */
  presence = null;
  /** When the server last read the clocks. */
  heardAt = performance.now();
  /** @type {Square[]} */
  #startDanger = [];

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
    this.take(game);
  }

  /** @param {GameUpdate} update A whole game is an update from ply 0. */
  take(update) {
    const { history, ply, revision } = this.game;
    if (update.ply !== ply || update.revision !== revision || update.position.outcome) this.pending = null;
    if (update.ply === 0) this.#startDanger = update.position.danger;
    const kept = history.slice(0, update.history_from);
    this.game = { ...this.game, ...update, history: kept.concat(update.history) };
    this.heardAt = performance.now();
  }

  /** @param {Move} move Counted as played until the server says otherwise. */
  foresee(move) {
    this.pending = { ...move, text: "", fen: fenAfter(this.game.fen, move, this.game.ruleset), danger: [] };
    return this.pending;
  }

  /** The moves so far, with the pending one. */
  get line() {
    return this.pending ? [...this.game.history, this.pending] : this.game.history;
  }

  get plies() {
    return this.game.ply + (this.pending ? 1 : 0);
  }

  /** @param {number} ply */
  positionAt(ply) {
    const lastMove = (ply > this.game.ply ? this.pending : this.game.history[ply - 1]) ?? null;
    return {
      fen: lastMove?.fen ?? this.game.start_fen,
      danger: lastMove?.danger ?? this.#startDanger,
      lastMove,
    };
  }

  /** The state that a command is meant for, so that the server can refuse one that comes late. */
  get moment() {
    return { ply: this.game.ply, revision: this.game.revision };
  }

  /** @param {{ply: number, revision: number}} moment */
  isAt({ ply, revision }) {
    return ply === this.game.ply && revision === this.game.revision;
  }

  get outcome() {
    return this.game.position.outcome;
  }

  get isSeated() {
    return this.game.seats.length > 0;
  }

  /** One's own colour. A watcher has none, and nor have two players at one screen. */
  get side() {
    return this.game.seats.length === 1 ? this.game.seats[0] : null;
  }

  /** @returns {Color | null} The seat that waits for a friend. */
  get openSeat() {
    const { white, black } = this.game.players;
    if (this.outcome || (white.joined && black.joined)) return null;
    return white.joined ? "black" : "white";
  }

  /** @returns {Color | null} */
  get turn() {
    if (this.outcome || this.openSeat) return null;
    return this.pending ? opposite(this.game.position.turn) : this.game.position.turn;
  }

  get canMove() {
    return !this.pending && this.game.seats.some((color) => color === this.turn);
  }

  get canPremove() {
    return !this.pending && this.side !== null && this.turn === opposite(this.side);
  }

  /** @param {Color} color */
  nameOf(color) {
    const { name, level, joined } = this.game.players[color];
    if (level) return `Engine level ${level}`;
    if (!joined) return "Empty seat";
    if (this.game.opponent === "local") return name ?? (color === "white" ? "White" : "Black");
    return name ?? (color === this.side ? "You" : "Anonymous");
  }
}
