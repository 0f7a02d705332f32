// What this page knows of its game: the server's last word, and one's own commands while they are on their way.

import { isStatic } from "../links.js";
import { opposite } from "../sides.js";
import { isLiveClock, skillOf } from "../words.js";
/** @import { Clock, Color, Command, Game, GameUpdate, PlayedMove, Square } from "../types.js" */
import { fenAfter } from "./foresee.js";
import { Stopwatch } from "./stopwatch.js";

export class Match {
  /** @type {Command[]} */
  unanswered = [];
  /** @type {PlayedMove | null} One's own move, counted as played until the server says otherwise. */
  pending = null;
  isConnected = true;
  /** @type {string[]} Our other games in which a friend waits, the most urgent first. */
  waitingGames = [];
  /** @type {Record<Color, boolean> | null} Unknown while disconnected. */
  presence = null;
  sinceClocksRead = new Stopwatch();
  sinceAbsenceRead = new Stopwatch();
  /** @type {Square[]} */
  #startDanger = [];

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
    this.take(game);
  }

  /** @param {GameUpdate} update A whole game is an update from ply 0. */
  take(update) {
    if (update.ply === 0) this.#startDanger = update.position.danger;
    const kept = this.game.history.slice(0, update.history_from);
    this.game = { ...this.game, ...update, history: kept.concat(update.history) };
    this.readClocks(update.clock);
    this.expect(this.unanswered);
  }

  /** @param {Clock | null} clock */
  readClocks(clock) {
    this.game.clock = clock;
    this.sinceClocksRead = new Stopwatch();
  }

  /** @param {Game["absence"]} absence */
  readAbsence(absence) {
    this.game.absence = absence;
    this.sinceAbsenceRead = new Stopwatch();
  }

  /** @returns {number | null} How long it is until we may make a claim against our opponent, if they are away. */
  get claimIn() {
    const { side, isConnected, game } = this;
    const ms = side && isConnected && !this.outcome ? game.absence?.[`${opposite(side)}_ms`] : null;
    return typeof ms === "number" ? Math.max(0, ms - this.sinceAbsenceRead.ms) : null;
  }

  /** @param {boolean} isConnected */
  setConnected(isConnected) {
    this.isConnected = isConnected;
    this.presence = null;
    // A server that is down charges nobody. Only a device that is off the network knows that the fault is its own.
    if (!isConnected) this.sinceClocksRead.isHeld = navigator.onLine;
  }

  /** @param {Command[]} unanswered */
  expect(unanswered) {
    const { fen, ruleset, position } = this.game;
    const sent = unanswered.find((command) => command.move && this.isAt(command));
    const move = !this.outcome && position.moves.find(({ uci }) => uci === sent?.move);
    this.unanswered = unanswered;
    this.pending = move ? { ...move, text: "", fen: fenAfter(fen, move, ruleset), danger: [] } : null;
  }

  /** Whether a command other than a move waits for its answer. */
  get isWaiting() {
    return this.unanswered.some(({ type }) => type !== "move");
  }

  /** Whether one that waits would end the game or take a move back. Only a friend is asked about an offer. */
  get isHalted() {
    const halting = ["resign", "abort", "claim", "accept", this.game.opponent !== "friend" && "offer"];
    return this.unanswered.some(({ type }) => halting.includes(type));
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
    return { ply: this.plies, revision: this.game.revision };
  }

  /** @param {{ply?: number, revision?: number}} moment */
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

  /** Whether we play a friend through the server, and the game is not over. */
  get isAgainstFriend() {
    return !isStatic && this.side !== null && this.game.opponent === "friend" && !this.outcome;
  }

  /** Whether the friend's moves come in links, and not through a server. */
  get isByLink() {
    return isStatic && this.game.opponent === "friend";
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
    return !this.pending && !this.isHalted && this.game.seats.some((color) => color === this.turn);
  }

  /** Whether this game needs nothing of us for now. A command that is on its way would stay behind. */
  get isFreeToGo() {
    const isLive = isLiveClock(this.game.clock) && !this.outcome;
    return this.isSeated && !isLive && !this.canMove && this.unanswered.length === 0;
  }

  get canPremove() {
    return !this.pending && !this.isByLink && this.side !== null && this.turn === opposite(this.side);
  }

  /** @param {Color} color */
  nameOf(color) {
    const { name, level, joined } = this.game.players[color];
    if (level) return `Engine ${skillOf(this.game.players[color])}`;
    if (!joined) return "Empty seat";
    if (this.game.opponent === "local") return name ?? (color === "white" ? "White" : "Black");
    return name ?? (color === this.side ? "You" : "Anonymous");
  }
}
