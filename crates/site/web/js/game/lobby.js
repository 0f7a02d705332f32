// The card over the board while a seat is empty: the host's invitation, the guest's way in, or a word for a watcher.

/** @import { Color } from "../types.js" */
/** @import { Play } from "./play.js" */
import { request } from "../api.js";
import { el } from "../dom.js";
import { nameField } from "../forms.js";
import { opposite } from "../sides.js";
import { recall, remember } from "../storage.js";
import { button } from "../ui/buttons.js";
import { copyField, qrCode } from "../ui/link.js";
import { capitalised, explained, rulesetTitle, timeControlName } from "../words.js";
import { secretInLink, showPlainAddress, takeSeat } from "./address.js";
import { fetchLinks, reachNotice } from "./share.js";
import { toast } from "./toasts.js";

export class Lobby {
  #element;
  #play;
  #nonceKey;
  /** With it, a second request to join gives the same seat, should the answer to the first be lost. */
  #nonce;
  #isJoining = false;

  /**
   * @param {HTMLElement} element
   * @param {Play} play
   */
  constructor(element, play) {
    this.#element = element;
    this.#play = play;
    this.#nonceKey = `nonce.${play.match.game.id}`;
    this.#nonce = recall(this.#nonceKey, "");
  }

  /** @param {boolean} isFresh Whether the connection is new: a restarted server may have other links. */
  show(isFresh) {
    const { openSeat, isSeated } = this.#play.match;
    const invite = isSeated ? null : secretInLink("invite");
    this.#element.hidden = !openSeat;
    if (!openSeat) this.#element.replaceChildren();
    if (openSeat && isSeated && isFresh) this.#invite(openSeat);
    else if (openSeat && invite && !this.#element.firstChild) this.#welcome(openSeat, invite);
    else if (openSeat && !isSeated && !invite && isFresh) this.#explain(openSeat);
    else if (!openSeat && invite && !this.#isJoining) this.#arriveLate(invite);
  }

  /** @param {Color} seat */
  async #invite(seat) {
    const play = this.#play;
    const cancel = button("Cancel the game", () => play.match.isHalted || play.leave("abort"), {
      kind: "quiet",
    });
    const heading = el("h2", {}, "Invite a friend");
    try {
      const links = await fetchLinks(play.match.game.id, play.connection.token);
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
   * @param {string} invite
   */
  #welcome(seat, invite) {
    const { players, ruleset, clock } = this.#play.match.game;
    const host = el("bdi", {}, players[opposite(seat)].name ?? "A friend");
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
      el("h2", {}, host, ` invites you to ${rulesetTitle(ruleset)}`),
      el("p", { class: "soft" }, `You play ${capitalised(seat)} · ${timeControlName(clock)}`),
      form,
    );
  }

  /**
   * @param {string} invite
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
      takeSeat(id, token, seats);
      connection.open(token);
    } finally {
      this.#isJoining = false;
    }
  }

  /**
   * The seat is taken, though perhaps by a request of our own whose answer never came.
   * @param {string} invite
   */
  async #arriveLate(invite) {
    const { game, outcome } = this.#play.match;
    try {
      if (this.#nonce) return await this.#join(invite, "");
    } catch (error) {
      if (error instanceof Error && "code" in error && error.code === "offline") return;
    }
    showPlainAddress(game.id);
    toast(outcome ? "This game is already over." : "Both seats are taken, so you are watching.");
  }

  /** @param {(Node | null)[]} children */
  #card(...children) {
    this.#element.replaceChildren(el("div", { class: "card lobby-card stack" }, ...children));
  }
}
