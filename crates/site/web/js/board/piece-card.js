// What a pressed piece is, and how it moves. The card lies beside the board, so that it hides no square.

import { el } from "../dom.js";
import { kindOf } from "../sides.js";
import { capitalised } from "../words.js";
import { pieceImage } from "./art.js";
import { angleOf, stepOf } from "./geometry.js";
import { patternOf } from "./pattern.js";
import { kindInWords } from "./speech.js";

/** @import { Board } from "./board.js" */
/** @import { Piece } from "./fen.js" */
/** @import { State } from "./state.js" */

const GAP = 10;
const WIDTH = { least: 200, most: 340 };

export class PieceCard {
  // The board reads the same words out.
  #element = el("div", { class: "piece-card", "aria-hidden": "true" });
  #shown = "";
  #board;

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
    // Whoever turns to the rest of the page needs to see it.
    const dismiss = (/** @type {Event} */ { target }) => {
      const isOurs = target instanceof Node && [board.root, this.#element].some((it) => it.contains(target));
      if (this.#shown && !isOurs) board.examine(null);
    };
    for (const type of ["pointerdown", "focusin"]) addEventListener(type, dismiss);
    this.#element.addEventListener("click", () => board.examine(null));
    for (const type of ["scroll", "resize"]) addEventListener(type, () => this.#shown && this.#place());
  }

  render() {
    const { state } = this.#board;
    const piece = state.pieces.get(state.examined ?? "");
    const shown = piece ? JSON.stringify([piece, state.orientation]) : "";
    if (shown === this.#shown) return;
    this.#shown = shown;
    if (!piece) return this.#element.remove();
    this.#element.replaceChildren(...contentOf(piece, state));
    document.body.append(this.#element);
    this.#place();
  }

  /** To the left, or else to the right, or else at the foot of the screen. */
  #place() {
    const board = this.#board.root.getBoundingClientRect();
    const [before, after] = [board.left - 2 * GAP, document.body.clientWidth - board.right - 2 * GAP];
    const room = [before, after].find((space) => space >= WIDTH.least);
    const width = room
      ? Math.min(room, WIDTH.most)
      : Math.min(board.left + board.right - GAP, 2 * WIDTH.most);
    const beside = room === before ? board.left - GAP - width : board.right + GAP;
    const { style } = this.#element;
    style.width = `${width}px`;
    style.left = `${room ? beside : (board.left + board.right - width) / 2}px`;
    const height = this.#element.offsetHeight;
    const lowest = innerHeight - height - GAP / 2;
    const top = room === before ? board.bottom - height : (board.top + board.bottom - height) / 2;
    style.top = `${room ? Math.min(top, lowest) : lowest}px`;
    // It shields the buttons that it hides, but on a short screen must not keep a press from the board.
    style.pointerEvents = !room && lowest < board.bottom ? "none" : "";
  }
}

/**
 * @param {Piece} piece
 * @param {State} state
 */
function contentOf(piece, { ruleset, orientation }) {
  const { color, role, facing } = piece;
  const kind = kindOf(piece, ruleset);
  const ahead = stepOf(facing ?? (color === "white" ? "north" : "south"), orientation);
  const numbers = [`${piece.hp} of ${kind.hp} HP`, `attack ${kind.attack}`];
  if (kind.armour > 0) numbers.push(`armour ${kind.armour}`);
  return [
    el(
      "figure",
      {},
      patternOf(kind, pieceImage(color, role, ruleset), angleOf(ahead)),
      el("figcaption", {}, el("span", {}, "moves"), el("span", {}, "attacks")),
    ),
    el("strong", {}, `${capitalised(color)} `, el("bdi", {}, kind.name)),
    el("p", { class: "soft" }, ruleset.has_hit_points && numbers.join(" · ")),
    el("p", {}, kindInWords(kind)),
  ];
}
