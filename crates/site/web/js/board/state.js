// All that a board shows. The views read it, and only the board changes it.

import { kindsOf } from "../sides.js";
import { isPass } from "./forecast.js";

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
  /** @type {Square | null} The piece, of either side, that the user pressed to see what it is. */
  examined = null;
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

  get files() {
    return this.ruleset.files;
  }

  get ranks() {
    return this.ruleset.ranks;
  }

  /** Whether a piece that is pointed at shows its attack value. A game of strikers shows it in the marks. */
  get showsAttack() {
    return this.ruleset.has_hit_points && kindsOf(this.ruleset).some(({ style }) => style !== "strike");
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

  /** The selected piece's turns. The page offers a pass. */
  get turns() {
    const { from, chosen } = this.selection;
    return chosen ? [] : this.offered.filter((move) => move.from === from && move.facing && !isPass(move));
  }
}
