// Playing a game: the player's moves and commands go to the server, and the server's news comes to the board.

/** @import { Scene } from "../board/board.js" */
/** @import { Game, GameUpdate, Move, Offer, Proposal } from "../types.js" */
/** @import { Connection } from "./connection.js" */
/** @import { Match } from "./match.js" */
import { askRules, request } from "../api.js";
import { Board } from "../board/board.js";
import { piecesOf } from "../board/fen.js";
import { killsOwnKing } from "../board/forecast.js";
import { moveInWords, moveName } from "../board/speech.js";
import { playSound } from "../sound.js";
import { blamed } from "../words.js";
import { Hints } from "./hints.js";
import { Outbox } from "./outbox.js";
import { Playback } from "./playback.js";
import { Premoves } from "./premoves.js";
import { toast } from "./toasts.js";

/** After a long absence, only the latest moves are read out. */
const MOST_MOVES_TOLD = 2;

export class Play {
  hints = new Hints(this);
  #premoves;

  /**
   * @param {HTMLElement} element
   * @param {Match} match
   * @param {Connection} connection
   * @param {() => void} onChange
   */
  constructor(element, match, connection, onChange) {
    this.match = match;
    this.connection = connection;
    this.board = new Board(element, {
      ruleset: match.game.ruleset,
      orientation: match.side ?? (match.isSeated ? null : match.openSeat) ?? "white",
      onMove: (move) => {
        this.#move(move);
        // A move by hand shows at once. A premove waits its turn behind the move that it answers.
        this.playback.catchUp();
      },
      // The turn may have come already, while the board was still showing the move before.
      onPremove: (move) => move && queueMicrotask(() => this.#playPremove()),
    });
    this.playback = new Playback(this.board, match, { choices: () => this.#choices(), onChange });
    this.outbox = new Outbox(match, connection, () => this.#carryOn());
    this.#premoves = new Premoves(match, () => this.playback.follow());
  }

  /** @param {GameUpdate} update */
  take(update) {
    const { match, board, playback } = this;
    const before = match.game;
    match.take(update);
    if (update.revision === before.revision) this.#tellMovesSince(before);
    else {
      playback.catchUp();
      board.announce(before.ply - update.ply > 1 ? "The moves were taken back." : "The move was taken back.");
      this.#dropPremove("A move was taken back.");
    }
    if (match.outcome) {
      board.setArrows([]);
      this.#dropPremove("The game had ended.");
    }
    this.#carryOn();
  }

  /** @param {"resign" | "abort"} type */
  leave(type) {
    this.outbox.send({ type, ...this.match.moment });
  }

  /** @param {"win" | "abandon"} claim */
  claim(claim) {
    this.outbox.send({ type: "claim", claim, ...this.match.moment });
  }

  /** @returns {Promise<import("../types.js").Links>} */
  fetchLinks() {
    return request(`/games/${this.match.game.id}/links`, { token: this.connection.token });
  }

  /** @param {Proposal} offer */
  offer(offer) {
    const { game, moment } = this.match;
    this.outbox.send({ type: "offer", offer, offer_id: game.next_offer_id, ...moment });
  }

  /**
   * @param {"accept" | "decline" | "withdraw"} type
   * @param {Offer} shown
   */
  answer(type, { offer, id }) {
    this.outbox.send({ type, offer, offer_id: id });
  }

  pass() {
    this.playback.catchUp();
    this.board.pass();
  }

  /** @param {string} text A move or a premove in any notation. */
  async read(text) {
    const { match, playback } = this;
    const { fen } = match.positionAt(playback.ply);
    const question = { ruleset: match.game.ruleset.toml, fen: this.#premoves.in(fen)?.passedFen ?? fen };
    try {
      return (await askRules({ ...question, moves: [text] })).history[0];
    } catch (error) {
      throw new Error(blamed(error).reason);
    }
  }

  #carryOn() {
    this.playback.follow();
    this.#playPremove();
    this.#premoves.fetch();
  }

  /** @returns {Partial<Scene>} What the board takes. In play it is never dead: a move that is early waits. */
  #choices() {
    const { match, playback } = this;
    if (!match.isSeated || !match.turn) return {};
    if (match.isHalted) return { idle: "wait for the answer to your last request" };
    if (playback.isBrowsing) return { idle: "you are looking at an earlier position" };
    if (playback.isLive && match.canMove) return { moves: match.game.position.moves };
    const listing = this.#premoves.in(match.positionAt(playback.ply).fen);
    if (listing) return { premoves: listing.moves };
    return match.isConnected ? { awaited: match.side ?? match.turn } : { idle: "the connection is down" };
  }

  /**
   * Each move is told here, as it arrives, whatever the board is showing.
   * @param {Game} before
   */
  #tellMovesSince(before) {
    const { history, ruleset } = this.match.game;
    const moves = history.slice(before.ply).slice(-MOST_MOVES_TOLD);
    const { isBrowsing } = this.playback;
    for (const move of moves)
      this.board.announce((isBrowsing ? "New move: " : "") + moveInWords(move, ruleset));
    if (isBrowsing && moves.length > 0) playSound("notify");
  }

  /** @param {Move} move */
  #move({ uci }) {
    if (this.match.canMove) this.outbox.send({ type: "move", move: uci, ...this.match.moment });
  }

  #playPremove() {
    const { match, board } = this;
    const { premove } = board;
    if (!premove || !match.canMove) return;
    // Found again, because what the move does may have changed with the position.
    const move = match.game.position.moves.find(({ uci }) => uci === premove.uci);
    if (!move) return this.#dropPremove("It had become illegal.");
    const isFatal = killsOwnKing(move, piecesOf(match.game.fen, match.game.ruleset));
    if (isFatal) return this.#dropPremove("It would kill your king.");
    board.clearPremove();
    this.#move(move);
  }

  /** @param {string} reason */
  #dropPremove(reason) {
    const { premove } = this.board;
    if (!premove) return;
    this.board.clearPremove();
    toast(`Your premove ${moveName(premove)} was dropped. ${reason}`);
  }
}
