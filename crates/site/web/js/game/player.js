// A player's strip: who they are, whether they are here, their king's HP and their clock.

/** @import { Color } from "../types.js" */
/** @import { Match } from "./match.js" */
import { el, icon } from "../dom.js";
import { playSound } from "../sound.js";
import { KingHp } from "../ui/king-hp.js";
import { ClockFace } from "./clock.js";

export class PlayerStrip {
  #presence = el("span", { class: "presence", role: "img" });
  #name = el("bdi", { class: "player-name" });
  #activity = el("span", { class: "player-activity" });
  #color;
  #match;
  #king;
  #clock;

  /**
   * @param {Color} color
   * @param {Match} match
   */
  constructor(color, match) {
    this.#color = color;
    this.#match = match;
    this.#king = new KingHp(color, match.game.ruleset);
    this.#clock = new ClockFace(color, () => match.game.seats.includes(color) && playSound("low-time"));
    const { opponent, players } = match.game;
    const badge = players[color].level
      ? icon("engine")
      : opponent === "friend" && !match.isByLink && this.#presence;
    const who = el("div", { class: "player-who" }, badge, this.#name, this.#activity);
    const attributes = {
      class: "player",
      "data-color": color,
      role: "group",
      "aria-label": `${color} player`,
    };
    this.element = el("div", attributes, who, this.#king.element, this.#clock.element);
  }

  /** @param {number} ply The position on the board. */
  show(ply) {
    const [match, color] = [this.#match, this.#color];
    const isHere = match.presence?.[color];
    this.#presence.dataset.here = String(isHere);
    this.#presence.title = isHere === undefined ? "Presence unknown" : isHere ? "Connected" : "Away";
    this.#presence.ariaLabel = this.#presence.title;
    this.#name.textContent = match.nameOf(color);
    this.#activity.textContent = match.turn === color ? this.#activityText : "";
    this.element.classList.toggle("to-move", match.turn === color);
    this.#king.show(match.positionAt(ply));
    this.#clock.show(match);
  }

  get #activityText() {
    if (this.#match.side === this.#color) return "Your turn";
    return this.#match.game.players[this.#color].level ? "Thinking…" : "To move";
  }
}
