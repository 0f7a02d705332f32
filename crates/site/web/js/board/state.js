// All that a board shows. The views read it, and only the board changes it.

/** @import { Color, Move, Ruleset, Square } from "../types.js" */
/** @import { Pieces } from "./fen.js" */
/** @import { Selection } from "./selection.js" */

export class State {
  fen = "";
  /** @type {Pieces} */
  pieces = new Map();
  /** @type {Move[]} */
  moves = [];
  /** @type {Move[]} */
  premoves = [];
  /** @type {Color | null} The side whose moves are about to be offered, while none is. */
  awaited = null;
  /** Why nothing is offered, if the page has said. */
  idle = "";
  /** @type {Square[]} */
  danger = [];
  /** @type {Move | null} */
  lastMove = null;
  /** @type {Move | null} */
  premove = null;
  /** @type {Move | null} A move whose piece already stands on its new square, while the page answers. */
  sent = null;
  /** @type {Selection} */
  selection = {};
  /** @type {Square | null} Under the mouse, the finger or the keyboard's cursor. */
  pointed = null;
  /** @type {Move | null} The move of the mark that is pointed at. */
  preview = null;

  /**
   * @param {Ruleset} ruleset
   * @param {Color} orientation
   */
  constructor(ruleset, orientation) {
    this.ruleset = ruleset;
    this.orientation = orientation;
  }

  /** What the user may choose from. */
  get offered() {
    return this.moves.length > 0 ? this.moves : this.premoves;
  }

  /** The piece that is drawn away from its square, and where. */
  get displaced() {
    const { from, to } = this.sent ?? this.selection;
    return from && to ? { from, to } : null;
  }

  /** The selected piece's turns. A king's is a pass, which the page offers. */
  get turns() {
    const { from, chosen } = this.selection;
    return chosen ? [] : this.offered.filter((move) => move.from === from && move.reach);
  }
}
