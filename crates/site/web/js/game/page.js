// The game page once its game has arrived: every part, and what each piece of news does to them.

/** @import { Clock, Game, GameUpdate } from "../types.js" */
/** @import { Connection } from "./connection.js" */
import { part } from "../dom.js";
import { isStatic } from "../links.js";
import { opposite } from "../sides.js";
import { playSound } from "../sound.js";
import { allSeats } from "../storage.js";
import { markIcon, notify, notifyButton } from "../turn/signal.js";
import { rulesetTitle } from "../words.js";
import { about, welcome } from "./about.js";
import { goToRematch } from "./address.js";
import { analyseLink, canAnalyseMidGame } from "./analysis-links.js";
import { Lobby } from "./lobby.js";
import { Match } from "./match.js";
import { offerEndInWords } from "./offers.js";
import { Panel } from "./panel.js";
import { Play } from "./play.js";
import { PlayerStrip } from "./player.js";
import { watch } from "./rematch-watch.js";
import { showTrouble, toast } from "./toasts.js";

export const DISCONNECTED = "Disconnected. Reconnecting…";

export class GamePage {
  #hasSoundedEnd;
  #match;
  #play;
  #players;
  #panel;
  #lobby;
  #analyse;
  #notifier = notifyButton();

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
    part("about").append(...about(this.#play, this.#analyse, this.#notifier));
    if (!match.outcome) part("panel").prepend(welcome(game.ruleset) ?? "");
    this.take(game, true);
    this.#play.outbox.resume();
    this.#watchOtherGames();
    if (match.isByLink) import("../local/post.js").then(({ offerLinks }) => offerLinks(game.id));
  }

  /**
   * @param {GameUpdate} update
   * @param {boolean} isWhole
   */
  take(update, isWhole) {
    const match = this.#match;
    const { game: before, openSeat, side, turn } = match;
    this.#play.take(update);
    this.#lobby.show(isWhole);
    part("board").inert = !part("lobby").hidden;
    if (match.side && match.side !== side) this.#face(match.side);
    if (openSeat && match.turn) {
      playSound("start");
      this.#play.board.announce("The game has begun.");
    }
    if (match.side) this.#noteOffer(before);
    if (
      match.side &&
      match.isAgainstFriend &&
      match.turn &&
      match.turn !== turn &&
      (openSeat || match.canMove)
    ) {
      const about = `${match.nameOf(opposite(match.side))} · ${rulesetTitle(match.game.ruleset)}`;
      notify(match.game, match.canMove ? "Your turn" : "Your game has begun", about);
    }
    if (match.isSeated && update.rematch && !before.rematch) {
      goToRematch(match.game, this.#play.connection.token);
    }
    const { opponent, players } = match.game;
    const areFriends = match.side && opponent === "friend" && players.white.joined && players.black.joined;
    if (areFriends && !match.isByLink && match.outcome && !update.rematch) watch(update.id);
  }

  /** @param {Match["presence"]} presence */
  setPresence(presence) {
    this.#match.presence = presence;
    this.#draw();
  }

  /** @param {Game["absence"]} absence It comes with every piece of news, which is then drawn. */
  readAbsence(absence) {
    this.#match.readAbsence(absence);
  }

  /** @param {Clock | null} clock */
  readClocks(clock) {
    this.#match.readClocks(clock);
    this.#draw();
  }

  /** @param {boolean} isLive */
  setLive(isLive) {
    this.#match.setConnected(isLive);
    // A connection that returns brings the game with it.
    if (!isLive) this.#play.playback.follow();
  }

  async #watchOtherGames() {
    const match = this.#match;
    const hasOthers = allSeats().some(({ id, isDormant }) => id !== match.game.id && !isDormant);
    if (isStatic || match.game.opponent !== "friend" || !hasOthers) return;
    const watching = await import("../turn/watch.js").catch(() => null);
    if (!watching) return;
    new watching.Watch((games) => {
      const ids = games.filter(watching.isFriendWaiting).map(({ id }) => id);
      match.waitingGames = ids.filter((id) => id !== match.game.id);
      this.#panel.show();
    }).ask();
  }

  /** @param {Game} before */
  #noteOffer(before) {
    const { game, side, unanswered } = this.#match;
    const { offer, last_offer: ended } = game;
    if (offer && offer.by !== side && offer.id !== before.offer?.id) playSound("notify");
    if (!ended || ended.id === before.last_offer?.id || game.opponent !== "friend") return;
    const isOwnDoing =
      ended.ended_by === side &&
      unanswered.some(({ type, offer_id }) => type !== "offer" && offer_id === ended.id);
    const words = isOwnDoing ? "" : offerEndInWords(ended, this.#match);
    if (words) toast(words);
  }

  /** @param {import("../types.js").Color} color The side at the bottom. */
  #face(color) {
    this.#play.board.orientation = color;
    part("near").replaceChildren(this.#players[color].element);
    part("far").replaceChildren(this.#players[opposite(color)].element);
  }

  #draw() {
    const { match, playback } = this.#play;
    for (const player of Object.values(this.#players)) player.show(playback.ply);
    this.#panel.show();
    this.#analyse.hidden = !canAnalyseMidGame(match);
    if (this.#notifier) this.#notifier.hidden = !match.isAgainstFriend;
    markIcon(match.game.opponent === "friend" && match.canMove);
    showTrouble(this.#trouble);
    document.title = `${this.#headline} · ${rulesetTitle(match.game.ruleset)} · hpchess`;
    if (match.outcome && !this.#hasSoundedEnd && !playback.isBusy) {
      this.#hasSoundedEnd = true;
      const { winner } = match.outcome;
      playSound(!winner ? "draw" : match.side === opposite(winner) ? "loss" : "win");
    }
  }

  get #trouble() {
    const { isConnected, game } = this.#match;
    const { contents, isLate } = this.#play.outbox;
    if (!isConnected) {
      const clocks = game.clock?.running && "The clocks may be running.";
      return [DISCONNECTED, contents && `Your ${contents} will be sent.`, clocks].filter(Boolean).join(" ");
    }
    if (game.clock?.paused) return "The server cannot save the game, so the clocks are paused.";
    return isLate ? `Sending your ${contents}…` : "";
  }

  get #headline() {
    const match = this.#match;
    if (match.openSeat) return "Waiting for a player";
    const players = `${match.nameOf("white")} vs ${match.nameOf("black")}`;
    if (!match.isSeated && !match.outcome) return `Watching · ${players}`;
    return match.side && match.canMove ? `Your turn · ${players}` : players;
  }
}
