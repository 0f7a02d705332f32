// The threat view: the most that one enemy move could take from each piece, on the board and in words.

/** @import { Move, Square } from "../types.js" */
/** @import { Pieces } from "../board/fen.js" */
/** @import { Desk } from "./desk.js" */
import { askRules } from "../api.js";
import { pieceImage } from "../board/art.js";
import { piecesOf } from "../board/fen.js";
import { forecastOf } from "../board/forecast.js";
import { place, pointOf } from "../board/geometry.js";
import { outcomeTag } from "../board/tags.js";
import { el, part } from "../dom.js";
import { kindOf } from "../sides.js";
import { capitalised } from "../words.js";

export class Threats {
  #isOn = false;
  #layer = el("div", { class: "board-threats", "aria-hidden": "true" });
  #list = el("ul");
  #element = el(
    "section",
    { class: "card threats", "aria-label": "Threats", tabindex: 0 },
    el("h2", {}, "Threats"),
    this.#list,
  );
  /** @type {Move[] | null} What both sides could play, were it their turn. */
  #moves = null;
  #asking = new AbortController();
  #desk;

  /** @param {Desk} desk */
  constructor(desk) {
    this.#desk = desk;
    desk.board.root.append(this.#layer);
    part("side").firstElementChild?.after(this.#element);
    desk.on(["step", "position"], () => this.#ask());
    desk.on(["flip"], () => this.#draw());
  }

  /** @param {boolean} isOn */
  show(isOn) {
    this.#isOn = isOn;
    this.#ask();
  }

  async #ask() {
    const { study, position } = this.#desk;
    this.#asking.abort();
    this.#asking = new AbortController();
    const { signal } = this.#asking;
    this.#moves = position?.outcome ? [] : null;
    this.#draw();
    if (!this.#isOn || !position || position.outcome) return;
    try {
      const swapped = await askRules(
        { ruleset: study.ruleset.toml, fen: position.fen, swap_turn: true },
        signal,
      );
      if (signal.aborted) return;
      this.#moves = [...swapped.position.moves, ...position.moves];
      this.#draw();
    } catch (error) {
      if (!signal.aborted) this.#desk.complain(error);
    }
  }

  #draw() {
    const { board, node, study } = this.#desk;
    this.#element.hidden = this.#layer.hidden = !this.#isOn;
    const pieces = piecesOf(node.fen, study.ruleset);
    const blows = [...worstBlows(this.#isOn ? (this.#moves ?? []) : [], pieces)];
    const notes = blows.map(([square, move]) => {
      const note = el("div", { class: "note", "data-on": square }, outcomeTag(move, study.ruleset));
      return place(note, pointOf(square, board.state));
    });
    this.#layer.replaceChildren(...notes);
    this.#list.replaceChildren(...blows.flatMap(([square, move]) => this.#inWords(square, move, pieces)));
    if (this.#moves && blows.length === 0) this.#list.append(el("li", {}, "No piece can be hit next move."));
  }

  /**
   * @param {Square} square
   * @param {Move} move
   * @param {Pieces} pieces
   */
  #inWords(square, move, pieces) {
    const { ruleset } = this.#desk.study;
    const piece = pieces.get(square);
    if (!piece) return [];
    const { deals, victim } = forecastOf(move);
    const figure = el("img", { class: "figure", src: pieceImage(piece.color, piece.role, ruleset), alt: "" });
    const who = `${capitalised(piece.color)} ${kindOf(piece, ruleset).name} on ${square} could `;
    const fate = el(
      "b",
      {},
      victim ? (ruleset.has_hit_points ? "die" : "be taken") : `lose ${deals} of ${piece.hp} HP`,
    );
    return el("li", {}, figure, el("span", {}, who, fate, ` (${move.san}).`));
  }
}

/**
 * The hardest blow that an enemy could deal each piece, kills first.
 * @param {Move[]} moves
 * @param {Pieces} pieces
 */
function worstBlows(moves, pieces) {
  const weight = (/** @type {Move} */ move) => {
    const { victim, deals } = forecastOf(move);
    return victim ? Number.MAX_SAFE_INTEGER : deals;
  };
  /** @type {Map<Square, Move>} */
  const worst = new Map();
  const attacks = moves.filter((move) => move.kind === "attack" && weight(move) > 0);
  for (const move of attacks.sort((a, b) => weight(b) - weight(a))) {
    const { from, target = move.to } = move;
    if (!worst.has(target) && pieces.get(target)?.color !== pieces.get(from)?.color) worst.set(target, move);
  }
  return worst;
}
