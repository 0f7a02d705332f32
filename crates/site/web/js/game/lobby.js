// The card over the board while a seat is empty: the host's invitation or challenge, the guest's way in, or a word for a watcher.

/** @import { Color } from "../types.js" */
/** @import { Play } from "./play.js" */
import { request } from "../api.js";
import { el } from "../dom.js";
import { nameField } from "../forms.js";
import { hasChallenges } from "../links.js";
import { opposite } from "../sides.js";
import { forget, recall, remember } from "../storage.js";
import { button } from "../ui/buttons.js";
import { copyField, qrCode, reachNotice } from "../ui/link.js";
import { capitalised, explained, isLiveClock, rulesetTitle, timeControlName } from "../words.js";
import { secretInLink, showPlainAddress, takeSeat } from "./address.js";
import { toast } from "./toasts.js";

export class Lobby {
  #element;
  #play;
  #nonceKey;
  /** With it, a second request to join gives the same seat, should the answer to the first be lost. */
  #nonce;
  #isJoining = false;
  /** Whether we were shown the way into a challenge, and do not yet know who got the seat. */
  #isHopeful;

  /**
   * @param {HTMLElement} element
   * @param {Play} play
   */
  constructor(element, play) {
    this.#element = element;
    this.#play = play;
    this.#nonceKey = `nonce.${play.match.game.id}`;
    this.#nonce = recall(this.#nonceKey, "");
    this.#isHopeful = play.match.game.listed && this.#nonce !== "";
  }

  /** @param {boolean} isFresh Whether the connection is new: a restarted server may have other links. */
  show(isFresh) {
    const { openSeat, isSeated } = this.#play.match;
    const invite = secretInLink("invite");
    const mayJoin = !isSeated && (invite !== null || this.#isChallenge);
    this.#element.hidden = !openSeat;
    if (!openSeat) this.#element.replaceChildren();
    if (openSeat && isSeated && isFresh) this.#isChallenge ? this.#await() : this.#invite(openSeat);
    else if (openSeat && mayJoin && !this.#element.firstChild) this.#welcome(openSeat, invite);
    else if (openSeat && !isSeated && !mayJoin && isFresh) this.#explain(openSeat);
    else if (!openSeat && !isSeated && (invite || this.#isHopeful) && !this.#isJoining)
      this.#arriveLate(invite);
  }

  get #isChallenge() {
    return hasChallenges && this.#play.match.game.listed;
  }

  /** @param {string} label */
  #cancelButton(label) {
    return button(label, () => this.#play.match.isHalted || this.#play.leave("abort"), { kind: "quiet" });
  }

  #await() {
    const { clock } = this.#play.match.game;
    const stay = isLiveClock(clock)
      ? "It stays there while you keep this page open."
      : "It stays there for 14 days, so you can close this page.";
    const advice = el(
      "p",
      { class: "soft" },
      `Your challenge is on the home page, for anyone to take. ${stay}`,
    );
    this.#card(el("h2", {}, "Waiting for an opponent"), advice, this.#cancelButton("Cancel the challenge"));
  }

  /** @param {Color} seat */
  async #invite(seat) {
    const cancel = this.#cancelButton("Cancel the game");
    const heading = el("h2", {}, "Invite a friend");
    try {
      const links = await this.#play.fetchLinks();
      if (!links.invite) return;
      const advice = `Send this link, or let them scan the code. The first to accept plays ${capitalised(seat)}. The address bar's link only lets people watch.`;
      const label = "Invitation link";
      const link = [qrCode(links.invite, label), copyField(links.invite.url, label)];
      this.#card(heading, el("p", { class: "soft" }, advice), ...link, reachNotice(links), cancel);
    } catch (error) {
      const again = button("Try again", () => this.#invite(seat));
      this.#card(heading, el("p", { class: "notice error" }, explained(error)), again, cancel);
    }
  }

  /** @param {Color} seat */
  #explain(seat) {
    const host = el("bdi", {}, this.#play.match.game.players[opposite(seat)].name ?? "the host");
    const advice = ["This link only lets you watch. To play, ask ", host, " for the invitation link."];
    this.#card(el("h2", {}, "Waiting for a second player"), el("p", { class: "soft" }, ...advice));
  }

  /**
   * @param {Color} seat
   * @param {string | null} invite
   */
  #welcome(seat, invite) {
    const { players, ruleset, clock } = this.#play.match.game;
    const host = el("bdi", {}, players[opposite(seat)].name ?? (invite ? "A friend" : "Someone"));
    this.#isHopeful = !invite;
    const settings = recall("new-game", { name: "" });
    const name = nameField(settings.name);
    const problem = el("p", { class: "notice error", role: "alert" });
    const form = el(
      "form",
      { class: "stack" },
      name,
      problem,
      el("button", { class: "button primary" }, "Join the game"),
    );
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      if (this.#isJoining) return;
      const given = String(new FormData(form).get("name"));
      remember("new-game", { ...settings, name: given });
      this.#join(invite, given).catch((error) => {
        problem.textContent = explained(error);
        problem.scrollIntoView({ block: "nearest" });
        this.show(false);
      });
    });
    this.#card(
      el("h2", {}, host, ` ${invite ? "invites" : "challenges"} you to ${rulesetTitle(ruleset)}`),
      el("p", { class: "soft" }, `You play ${capitalised(seat)} · ${timeControlName(clock)}`),
      form,
    );
  }

  /**
   * @param {string | null} invite
   * @param {string} name
   */
  async #join(invite, name) {
    const { match, connection } = this.#play;
    const { id } = match.game;
    this.#nonce ||= crypto.getRandomValues(new Uint32Array(8)).join("-").padEnd(32, "-");
    remember(this.#nonceKey, this.#nonce);
    this.#isJoining = true;
    try {
      const { token, seats } = await request(`/games/${id}/join`, {
        body: { invite, name, nonce: this.#nonce },
      });
      this.#isHopeful = false;
      takeSeat(id, token, seats);
      connection.open(token);
    } finally {
      this.#isJoining = false;
    }
  }

  /**
   * The seat is taken, though perhaps by a request of our own whose answer never came.
   * @param {string | null} invite
   */
  async #arriveLate(invite) {
    const { game, outcome } = this.#play.match;
    try {
      if (this.#nonce) return await this.#join(invite, "");
    } catch (error) {
      if (error instanceof Error && "code" in error && error.code === "offline") return;
    }
    showPlainAddress(game.id);
    if (!invite) forget(this.#nonceKey);
    this.#isHopeful = false;
    const taken = invite ? "Both seats are taken" : "Someone else took this challenge";
    toast(outcome ? "This game is already over." : `${taken}, so you are watching.`);
  }

  /** @param {(Node | null)[]} children */
  #card(...children) {
    this.#element.replaceChildren(el("div", { class: "card lobby-card stack" }, ...children));
  }
}
