// Playing a game: the board's moves go to the server, and the server's news comes to the board.

/** @import { GameUpdate, Move, Proposal } from "../types.js" */
/** @import { Connection } from "./connection.js" */
/** @import { Match } from "./match.js" */
import { ApiError, askRules, request } from "../api.js";
import { Board } from "../board/board.js";
import { piecesOf } from "../board/fen.js";
import { killsOwnKing } from "../board/forecast.js";
import { playSound } from "../sound.js";
import { explained } from "../words.js";
import { Stage } from "./stage.js";
import { toast } from "./toasts.js";

export class Play {
  /** Whether the player's last word on an offer was to decline or withdraw it. */
  hasWithdrawn = false;
  /** @type {{fen: string, moves: Move[]}} */
  #premoves = { fen: "", moves: [] };
  /** @type {{ply: number, revision: number, san: string} | null} */
  #hint = null;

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
      onMove: (move) => this.#move(move),
      // The turn may have come already, while the board was still showing the move before.
      onPremove: (move) => move && queueMicrotask(() => this.#playPremove()),
    });
    this.stage = new Stage(this.board, match, { premoves: () => this.#premovesNow, onChange });
  }

  /** @param {GameUpdate} update */
  take(update) {
    const { match, board, stage } = this;
    const [before, pending] = [match.game, match.pending];
    match.take(update);
    const isTakenBack = update.revision !== before.revision;
    if (isTakenBack || match.outcome) board.clearPremove();
    if (match.outcome) board.setArrows([]);
    if (isTakenBack) {
      stage.goTo(match.plies);
      board.announce("The move was taken back.");
    } else if (update.ply > before.ply && stage.isBrowsing) {
      playSound("notify");
    }
    // A move that was shown ahead of the server's answer had no words yet.
    if (pending && update.ply > before.ply) board.announce(match.game.history[before.ply].text);
    stage.follow();
    this.#playPremove();
    this.#fetchPremoves();
  }

  /**
   * @param {object} command
   * @returns {Promise<boolean>} Whether it was carried out. If not, the player has been told why.
   */
  async command(command) {
    try {
      await this.connection.send(command);
      return true;
    } catch (error) {
      // A command that the game has overtaken needs no message: the page shows what happened instead.
      const isOvertaken = error instanceof ApiError && ["stale", "game-over"].includes(error.code);
      if (!isOvertaken) toast(explained(error));
      return false;
    }
  }

  /**
   * @param {"offer" | "accept" | "decline"} type
   * @param {Proposal} offer
   */
  negotiate(type, offer) {
    this.hasWithdrawn = type === "decline";
    // Sent twice, a takeback would undo two moves, so it names the moment that it is for. The engine's reply
    // may cross it on the way, and changes nothing about which move is meant.
    const { plies, game } = this.match;
    const moment = { revision: game.revision, ply: game.opponent === "engine" ? undefined : plies };
    return this.command({ type, offer, ...(offer === "takeback" && moment) });
  }

  get canHint() {
    return this.match.game.opponent !== "friend" && this.match.canMove;
  }

  /** The move that the engine suggested for the position on the board. */
  get hint() {
    return this.#hint && this.match.isAt(this.#hint) && this.canHint && this.stage.isLive
      ? this.#hint.san
      : null;
  }

  async askForHint() {
    const { match, stage, board } = this;
    try {
      const hint = await request(`/games/${match.game.id}/hint`, { body: {}, token: this.connection.token });
      if (!match.isAt(hint) || !match.canMove) return;
      this.#hint = hint;
      stage.goTo(match.plies);
      const moves = match.game.position.moves.filter(({ uci }) => uci === hint.uci);
      board.setArrows(moves.map((move) => ({ ...move, tone: "hint" })));
      board.announce(`Hint: ${hint.san}`);
    } catch (error) {
      if (match.canMove) toast(explained(error));
    }
  }

  /** @param {Move} move */
  async #move(move, { isPremove = false } = {}) {
    const { match, stage } = this;
    if (!match.canMove) return;
    const pending = match.foresee(move);
    // A move by hand shows at once. A premove waits its turn behind the move that it answers.
    if (isPremove) stage.follow();
    else stage.goTo(match.plies);
    if (await this.command({ type: "move", move: move.uci, ...match.moment })) return;
    if (match.pending === pending) match.pending = null;
    stage.follow();
  }

  #playPremove() {
    const { match, board } = this;
    const { premove } = board;
    if (!premove || !match.canMove) return;
    board.clearPremove();
    // Found again, because what the move does may have changed with the position.
    const move = match.game.position.moves.find(({ uci }) => uci === premove.uci);
    if (!move) return;
    if (killsOwnKing(move, piecesOf(match.game.fen, match.game.ruleset))) {
      toast("Your premove was not played: it would kill your king.");
      return;
    }
    this.#move(move, { isPremove: true });
  }

  get #premovesNow() {
    return this.match.canPremove && this.#premoves.fen === this.match.game.fen ? this.#premoves.moves : [];
  }

  async #fetchPremoves() {
    const { fen, ruleset } = this.match.game;
    if (!this.match.canPremove || this.#premoves.fen === fen) return;
    // If this fails the player merely has no premove, and the next news asks again.
    const answer = await askRules({ ruleset: ruleset.toml, fen, swap_turn: true }).catch(() => null);
    if (!answer || fen !== this.match.game.fen) return;
    this.#premoves = { fen, moves: answer.position.moves };
    this.stage.follow();
  }
}
