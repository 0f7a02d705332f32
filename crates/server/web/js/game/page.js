// The game page once its game has arrived: every part, and what each piece of news does to them.

/** @import { Game, GameUpdate } from "../types.js" */
/** @import { Connection } from "./connection.js" */
import { part } from "../dom.js";
import { opposite } from "../sides.js";
import { playSound } from "../sound.js";
import { rulesetTitle } from "../words.js";
import { about, welcome } from "./about.js";
import { analyseLink, canAnalyseMidGame } from "./analysis-links.js";
import { Lobby } from "./lobby.js";
import { Match } from "./match.js";
import { Panel } from "./panel.js";
import { Play } from "./play.js";
import { PlayerStrip } from "./player.js";
import { goToRematch } from "./prompt.js";
import { showConnection, toast } from "./toasts.js";

export class GamePage {
  #isLive = true;
  #hasSoundedEnd;
  #match;
  #play;
  #players;
  #panel;
  #lobby;
  #analyse;

  /**
   * @param {Game} game
   * @param {Connection} connection
   */
  constructor(game, connection) {
    const match = new Match(game);
    this.#match = match;
    this.#analyse = analyseLink(match);
    this.#analyse.hidden = true;
    this.#hasSoundedEnd = match.outcome !== null;
    this.#play = new Play(part("board"), match, connection, () => this.#draw());
    this.#players = { white: new PlayerStrip("white", match), black: new PlayerStrip("black", match) };
    this.#panel = new Panel(part("panel"), this.#play, () =>
      this.#face(opposite(this.#play.board.orientation)),
    );
    this.#lobby = new Lobby(part("lobby"), this.#play);
    this.#face(this.#play.board.orientation);
    part("about").append(...about(this.#play, this.#analyse));
    if (!match.outcome) part("panel").prepend(welcome(game.ruleset) ?? "");
  }

  /**
   * @param {GameUpdate} update
   * @param {boolean} isWhole
   */
  take(update, isWhole) {
    const match = this.#match;
    const { game: before, openSeat, side } = match;
    this.#play.take(update);
    this.#lobby.show(isWhole);
    part("board").inert = !part("lobby").hidden;
    if (match.side && match.side !== side) this.#face(match.side);
    if (openSeat && match.turn) {
      playSound("start");
      this.#play.board.announce("The game has begun.");
    }
    if (match.side) this.#noteOffer(before);
    if (match.isSeated && update.rematch && !before.rematch) goToRematch(this.#play);
  }

  /** @param {Match["presence"]} presence */
  setPresence(presence) {
    this.#match.presence = presence;
    this.#draw();
  }

  /** @param {boolean} isLive */
  setLive(isLive) {
    this.#isLive = isLive;
    this.setPresence(null);
  }

  /** @param {Game} before */
  #noteOffer(before) {
    const { game, side } = this.#match;
    if (game.offer && game.offer.by !== side && game.offer.offer !== before.offer?.offer) playSound("notify");
    const isUnchanged = this.#match.isAt(before) && game.reason === before.reason && !game.rematch;
    const wasMine = before.offer?.by === side && !this.#play.hasWithdrawn;
    if (wasMine && !game.offer && isUnchanged) toast("Your offer was declined.");
  }

  /** @param {import("../types.js").Color} color The side at the bottom. */
  #face(color) {
    this.#play.board.orientation = color;
    part("near").replaceChildren(this.#players[color].element);
    part("far").replaceChildren(this.#players[opposite(color)].element);
  }

  #draw() {
    const { match, stage } = this.#play;
    for (const player of Object.values(this.#players)) player.show(stage.ply);
    this.#panel.show();
    this.#analyse.hidden = !canAnalyseMidGame(match);
    showConnection(this.#isLive, match.pending !== null);
    document.title = `${this.#headline} · ${rulesetTitle(match.game.ruleset)} · hpchess`;
    if (match.outcome && !this.#hasSoundedEnd && !stage.isBusy) {
      this.#hasSoundedEnd = true;
      const { winner } = match.outcome;
      playSound(!winner ? "draw" : match.side === opposite(winner) ? "loss" : "win");
    }
  }

  get #headline() {
    const match = this.#match;
    if (match.openSeat) return "Waiting for a player";
    const players = `${match.nameOf("white")} vs ${match.nameOf("black")}`;
    return match.side && match.canMove ? `Your turn · ${players}` : players;
  }
}
