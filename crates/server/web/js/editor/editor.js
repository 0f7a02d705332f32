// The editor's state, and every change to it. The views read it and listen for "change".

import { canTurn, pieceOf } from "../board/fen.js";
import { opposite } from "../sides.js";
import { carriedOver, draftOf, fenOf } from "./draft.js";

/** @import { Piece } from "../board/fen.js" */
/** @import { Color, Facing, Ruleset, Square } from "../types.js" */
/** @import { Draft } from "./draft.js" */
/** @typedef {{ruleset: Ruleset, fen: string}} Work What undo brings back. The FEN is any text. */

const MAX_UNDO = 500;

export class Editor extends EventTarget {
  /** @type {Work[]} */
  past = [];
  /** @type {Work[]} */
  future = [];
  /** "move", "erase", or the FEN letter of the piece to place. */
  tool = "move";
  /** @type {Square | null} */
  selected = null;
  /** @type {Color} */
  orientation = "white";
  /** @type {unknown} What made the last change. */
  #gesture;

  /** @param {Work} work */
  constructor(work) {
    super();
    this.work = work;
    this.draft = draftOf(work.fen, work.ruleset);
  }

  get ruleset() {
    return this.work.ruleset;
  }

  /** @param {() => void} render Called now, and after each change. */
  watch(render) {
    this.addEventListener("change", render);
    render();
  }

  /** @param {Partial<Pick<Editor, "tool" | "selected" | "orientation">>} change One that undo passes over. */
  view(change) {
    Object.assign(this, change);
    this.dispatchEvent(new Event("change"));
  }

  flip() {
    this.view({ orientation: opposite(this.orientation) });
  }

  /**
   * @param {Partial<Work>} change
   * @param {unknown} [gesture] Changes in a row by the same one are undone together.
   */
  set(change, gesture) {
    const work = { ...this.work, ...change };
    if (work.fen === this.work.fen && work.ruleset === this.ruleset) return this.view({});
    if (!gesture || gesture !== this.#gesture) this.past = [...this.past.slice(1 - MAX_UNDO), this.work];
    this.future = [];
    this.#adopt(work, gesture);
  }

  /**
   * @param {Partial<Draft>} change
   * @param {unknown} [gesture]
   */
  edit(change, gesture) {
    this.set({ fen: fenOf({ ...this.draft, ...change }, this.ruleset) }, gesture);
  }

  /** @param {Ruleset} ruleset */
  setRuleset(ruleset) {
    this.set({ ruleset, fen: carriedOver(this.work.fen, this.ruleset, ruleset) });
  }

  /**
   * @param {Square} square
   * @param {string} letter
   * @param {unknown} [gesture]
   */
  place(square, letter, gesture) {
    this.selected = square;
    this.#put(square, pieceOf(letter, this.ruleset), gesture);
  }

  /**
   * @param {Square} square
   * @param {unknown} [gesture]
   */
  remove(square, gesture) {
    if (this.draft.pieces.has(square)) this.#put(square, null, gesture);
  }

  /**
   * @param {Square} from
   * @param {Square} to
   */
  move(from, to) {
    const pieces = new Map(this.draft.pieces);
    const piece = pieces.get(from);
    if (!piece) return;
    pieces.delete(from);
    this.edit({ pieces: pieces.set(to, piece) });
  }

  /**
   * @param {Square} square
   * @param {number} hp Kept from 1 to full.
   */
  setHp(square, hp) {
    const piece = this.draft.pieces.get(square);
    if (!piece) return;
    const full = this.ruleset.pieces[piece.role].hp;
    this.#put(square, { ...piece, hp: Math.min(Math.max(hp, 1), full) }, `hp ${square}`);
  }

  /**
   * @param {Square} square
   * @param {Facing} facing
   */
  turn(square, facing) {
    const piece = this.draft.pieces.get(square);
    if (piece && canTurn(piece)) this.#put(square, { ...piece, facing });
  }

  undo() {
    this.#travel(this.past, this.future);
  }

  redo() {
    this.#travel(this.future, this.past);
  }

  /**
   * @param {Work[]} from
   * @param {Work[]} to
   */
  #travel(from, to) {
    const work = from.pop();
    if (!work) return;
    to.push(this.work);
    this.#adopt(work);
  }

  /**
   * @param {Square} square
   * @param {Piece | null} piece
   * @param {unknown} [gesture]
   */
  #put(square, piece, gesture) {
    const pieces = new Map(this.draft.pieces);
    if (piece) pieces.set(square, piece);
    else pieces.delete(square);
    this.edit({ pieces }, gesture);
  }

  /**
   * @param {Work} work
   * @param {unknown} [gesture]
   */
  #adopt(work, gesture) {
    this.#gesture = gesture;
    this.work = work;
    this.draft = draftOf(work.fen, work.ruleset);
    this.view(this.draft.pieces.has(this.selected ?? "") ? {} : { selected: null });
  }
}
