// The editor's state, and every change to it.

import { canTurn, pieceOf } from "../board/fen.js";
import { kindOf, opposite } from "../sides.js";
import { KeptWork } from "../ui/kept-work.js";
import { carriedOver } from "./carry-over.js";
import { draftOf, fenOf, withHp } from "./draft.js";

/** @import { Color, Facing, Ruleset, Square } from "../types.js" */
/** @import { Traits } from "./carry-over.js" */
/** @import { Draft, DraftPiece } from "./draft.js" */

/**
 * @typedef {object} Work What undo brings back.
 * @property {Ruleset} ruleset
 * @property {Ruleset | null} own One that came by a link, which stays on offer after a change of game.
 * @property {string} fen Any text.
 * @property {boolean} isTyped Whether the FEN came as text, and not from the board and its fields.
 * @property {Record<Square, Traits>} traits What pieces had before the last change of game.
 */

/** @extends {KeptWork<Work>} */
export class Editor extends KeptWork {
  /** "move", "erase", or the FEN letter of the piece to place. */
  tool = "move";
  /** @type {Square | null} */
  selected = null;
  /** @type {Color} */
  orientation = "white";

  /** @param {Work} linked */
  constructor(linked) {
    super("editor", () => linked);
    this.draft = draftOf(this.work.fen, this.ruleset);
  }

  get ruleset() {
    return this.work.ruleset;
  }

  /** @param {Partial<Pick<Editor, "tool" | "selected" | "orientation">>} change One that undo passes over. */
  view(change) {
    Object.assign(this, change);
    this.announce();
  }

  flip() {
    this.view({ orientation: opposite(this.orientation) });
  }

  /**
   * @param {string} label
   * @param {string} fen
   */
  setFen(label, fen) {
    this.change(label, { fen, isTyped: false, traits: {} });
  }

  /** @param {string} fen */
  typeFen(fen) {
    this.change("FEN", { fen, isTyped: true, traits: {} }, "fen");
  }

  /** @param {string} fen The typed one as the rules write it, since they read forms that the draft does not. */
  readAs(fen) {
    this.draft = draftOf(fen, this.ruleset);
    this.announce();
  }

  /**
   * @param {string} label
   * @param {Partial<Draft>} change
   * @param {string} [run]
   */
  edit(label, change, run) {
    this.change(label, this.#written(change), run);
  }

  /** @param {Ruleset} ruleset */
  setRuleset(ruleset) {
    const { draft, traits } = carriedOver(this, ruleset);
    const fen = fenOf(draft, ruleset);
    // Text that the draft could read only in part stays as it is, if no piece is the worse for it.
    const isUntouched = fen === fenOf(this.draft, this.ruleset);
    this.change("Game", { ruleset, traits, ...(!isUntouched && { fen, isTyped: false }) });
  }

  /**
   * @param {Square} square
   * @param {string} letter
   * @param {string} [run]
   */
  place(square, letter, run) {
    if (this.ruleset.walls.includes(square)) return;
    this.selected = square;
    this.#put("Place a piece", square, pieceOf(letter, this.ruleset), run);
  }

  /**
   * @param {Square} square
   * @param {string} [run]
   */
  remove(square, run) {
    if (this.draft.pieces.has(square)) this.#put("Remove a piece", square, null, run);
  }

  /**
   * @param {Square} from
   * @param {Square} to
   */
  move(from, to) {
    const pieces = new Map(this.draft.pieces);
    const piece = pieces.get(from);
    if (!piece || from === to || this.ruleset.walls.includes(to)) return;
    pieces.delete(from);
    const { [from]: moved, [to]: _, ...others } = this.work.traits;
    const traits = moved ? { ...others, [to]: moved } : others;
    this.change("Move a piece", { ...this.#written({ pieces: pieces.set(to, piece) }), traits });
  }

  /**
   * @param {Square} square
   * @param {string} text
   */
  typeHp(square, text) {
    const piece = this.draft.pieces.get(square);
    if (piece) this.#put(`HP on ${square}`, square, withHp(piece, text, this.ruleset), `hp ${square}`);
  }

  /**
   * @param {Square} square
   * @param {number} by It stops at 1 and at full.
   */
  stepHp(square, by) {
    const piece = this.draft.pieces.get(square);
    if (!piece) return;
    this.typeHp(square, String(Math.min(Math.max(piece.hp + by, 1), kindOf(piece, this.ruleset).hp)));
  }

  /**
   * @param {Square} square
   * @param {Facing} facing
   */
  turn(square, facing) {
    const piece = this.draft.pieces.get(square);
    if (piece && canTurn(piece, this.ruleset)) this.#put(`Facing on ${square}`, square, { ...piece, facing });
  }

  /** @override */
  derive() {
    this.draft = draftOf(this.work.fen, this.ruleset);
    if (!this.draft.pieces.has(this.selected ?? "")) this.selected = null;
  }

  /**
   * @param {string} label
   * @param {Square} square
   * @param {DraftPiece | null} piece
   * @param {string} [run]
   */
  #put(label, square, piece, run) {
    const pieces = new Map(this.draft.pieces);
    if (piece) pieces.set(square, piece);
    else pieces.delete(square);
    this.edit(label, { pieces }, run);
  }

  /** @param {Partial<Draft>} change */
  #written(change) {
    return { fen: fenOf({ ...this.draft, ...change }, this.ruleset), isTyped: false };
  }
}
