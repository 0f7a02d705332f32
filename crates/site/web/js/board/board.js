// The board. It is told the legal moves with their effects, and knows no rules.

import { el } from "../dom.js";
import { fetchedLater } from "../ui/later.js";
import { shieldPress } from "../ui/presses.js";
import { MoveAnimation } from "./animation.js";
import { Controls } from "./controls.js";
import { piecesOf } from "./fen.js";
import { Figures } from "./figures.js";
import { isPass } from "./forecast.js";
import { squareAt } from "./geometry.js";
import { Grid } from "./grid.js";
import { listenToKeys } from "./keyboard.js";
import { notesOf } from "./notes.js";
import { Pointer } from "./pointer.js";
import { rewound } from "./rewind.js";
import { afterPress, needsAnswer, surviving } from "./selection.js";
import { Sketch } from "./sketch.js";
import { moveInWords, moveName } from "./speech.js";
import { State } from "./state.js";

/** @import { Color, Move, Ruleset, Square } from "../types.js" */
/** @import { Arrow } from "./arrows.js" */
/** @import { Selection } from "./selection.js" */

/**
 * @typedef {object} Options
 * @property {Ruleset} ruleset
 * @property {Color} [orientation]
 * @property {boolean} [still] A plain picture, with no input.
 * @property {boolean} [isExplained] Whether the page says how pieces move, so that a pressed one needs no card.
 * @property {(move: Move) => void} [onMove] Answer it with `show`, whether or not the move stands.
 * @property {(move: Move | null) => void} [onPremove] The user queued a move, or withdrew it.
 * @property {(from: Square, to: Square) => void} [onIllegal] The user sent a piece where it cannot go.
 * @property {(square: Square, event: Event) => boolean | undefined} [onPress] Sees each press on a square first,
 *   by either button, finger or key, and returns true to keep it from the board.
 */

/**
 * @typedef {object} Scene
 * @property {string} fen
 * @property {Move[]} [moves] Empty when it is not the user's turn.
 * @property {Move[]} [premoves] What may be queued then.
 * @property {Color | false | null} [awaited] The side whose moves or premoves are about to be offered. Until then
 *   its pieces can be picked up and sent, and the board plays that move once it is told the moves.
 * @property {string} [idle] Why the board takes no move, for whoever types one. By default, it is not their turn.
 * @property {Square[]} [danger]
 * @property {(Move & {text?: string}) | null} [lastMove]
 */

const fetchCard = fetchedLater(() => import("./piece-card.js"), "piece-card");

export class Board {
  root = el("div", { class: "hp-board" });
  floats = el("div", { class: "board-floats", "aria-hidden": "true" });
  controls = new Controls(this);
  #notes = el("div", { class: "board-notes", "aria-hidden": "true" });
  #voice = el("div", { class: "visually-hidden", "aria-live": "polite" });
  #sketch = new Sketch(this);
  /** @type {Pointer | undefined} */
  #pointer;
  /** @type {MoveAnimation | null} */
  #animation = null;
  #shown = Promise.resolve();
  /** @type {Promise<import("./piece-card.js").PieceCard | null> | undefined} */
  #card;
  /** Fires `change` when the position, or what may be played in it, is another. */
  news = new EventTarget();

  /**
   * @param {HTMLElement} element A square, which the board fills, or across which it lies if its sides differ.
   * @param {Options} options
   */
  constructor(element, options) {
    const { ruleset, orientation = "white", still = false } = options;
    this.options = options;
    this.state = new State(ruleset, orientation);
    this.grid = new Grid(still);
    this.figures = new Figures(this.state);
    this.root.append(this.grid.element, this.figures.element, this.#sketch.element, this.#notes, this.floats);
    this.root.classList.toggle("still", still);
    if (!still) {
      this.root.append(this.controls.element, this.#voice);
      this.#pointer = new Pointer(this);
      this.#sketch.listen();
      listenToKeys(this);
    }
    this.#redraw();
    element.append(this.root);
  }

  /**
   * Shows a position at once or, with `animate`, by acting out its last move. Showing the same position again
   * lets that run on, and showing another cuts it short.
   * @param {Scene} scene
   * @param {{animate?: boolean}} [how]
   * @returns {Promise<void>} Settled when the pieces are at rest.
   */
  show(scene, { animate = false } = {}) {
    const { fen, moves = [], premoves = [], idle = "", danger = [], lastMove = null } = scene;
    const { state } = this;
    const { pieces: before, sent } = state;
    const isNew = fen !== state.fen;
    const offer = () => JSON.stringify([state.moves, state.premoves, state.awaited, state.idle]);
    const offerBefore = offer();
    Object.assign(state, {
      fen,
      pieces: piecesOf(fen, state.ruleset),
      moves,
      premoves,
      idle,
      danger,
      lastMove,
    });
    state.awaited = (state.offered.length === 0 && scene.awaited) || null;
    if (isNew || moves.length > 0) state.sent = null;
    if (isNew) this.#sketch.erase();
    if (isNew && state.examined !== surviving(state, state.selection).from) state.examined = null;
    if (animate && lastMove) {
      this.#cut();
      this.figures.set(rewound(state.pieces, lastMove, before, state.ruleset));
      this.#shown = this.#animate(new MoveAnimation(this, lastMove, sent?.uci === lastMove.uci));
      this.announce(moveInWords({ text: lastMove.text, fen, danger }, state.ruleset));
    } else if (isNew) {
      this.#cut();
      this.floats.replaceChildren();
      this.figures.set(state.pieces);
    }
    if (isNew || offer() !== offerBefore) {
      this.#hold(surviving(state, state.selection));
      // Not at once, since the page is in the middle of showing this.
      queueMicrotask(() => this.#playEarlyPresses());
      this.news.dispatchEvent(new Event("change"));
    } else this.#render();
    return this.#shown;
  }

  get orientation() {
    return this.state.orientation;
  }

  set orientation(color) {
    if (color === this.state.orientation) return;
    this.state.orientation = color;
    this.#redraw();
  }

  /** @param {Ruleset} ruleset */
  setRuleset(ruleset) {
    Object.assign(this.state, { ruleset, examined: null });
    this.state.pieces = piecesOf(this.state.fen, ruleset);
    this.#redraw();
  }

  /** The queued move. It stays until the page clears it or the user withdraws it. */
  get premove() {
    return this.state.premove;
  }

  clearPremove() {
    this.state.premove = null;
    this.#render();
  }

  /** A turn that changes nothing, to be offered as a pass. */
  get passMove() {
    return this.state.moves.find(isPass) ?? null;
  }

  /** Passes, if the user may. */
  pass() {
    if (this.passMove) this.propose(this.passMove);
  }

  /**
   * Acts as if the user had chosen this move on the board.
   * @param {Move} move
   */
  propose(move) {
    this.select({ from: move.from, chosen: [move] });
  }

  /** @param {Arrow[]} arrows */
  setArrows(arrows) {
    this.#sketch.given = arrows;
    this.#sketch.render();
  }

  /** @param {string} text For a screen reader. */
  announce(text) {
    if (!text) return;
    // Added, not replaced, so that a quick reply does not silence the move before it.
    this.#voice.append(el("p", {}, text));
    if (this.#voice.childElementCount > 3) this.#voice.firstElementChild?.remove();
  }

  /** @param {{clientX: number, clientY: number}} event */
  squareUnder(event) {
    return squareAt(this.pointUnder(event), this.state);
  }

  // What follows is for the board's own input modules.

  /** @param {{clientX: number, clientY: number}} event */
  pointUnder({ clientX, clientY }) {
    const { left, top, width, height } = this.root.getBoundingClientRect();
    const { files, ranks } = this.state;
    return { x: (files * (clientX - left)) / width, y: (ranks * (clientY - top)) / height };
  }

  /** @param {Square} square */
  press(square) {
    const { selection, examined, pieces } = this.state;
    const next = afterPress(this.state, selection, square);
    const isAgain = square === examined || square === selection.from;
    const isLook = next.from === square || (!isAgain && !next.chosen && !next.early);
    if (next.from || next.aim) this.select(next);
    else this.cancel();
    if (isLook && !next.to && pieces.has(square)) this.examine(square);
    if (next.from || next.aim) return;
    if (!selection.to && !selection.aim && !selection.chosen) this.#refuse(selection.from, square);
  }

  /** @param {Square | null} square Shows what its piece is, and how it moves. */
  examine(square) {
    this.state.examined = square;
    if (!this.options.isExplained) {
      // Play goes on without the card if it cannot be fetched.
      this.#card ??= fetchCard().then(
        ({ PieceCard }) => new PieceCard(this),
        () => null,
      );
    }
    this.#render();
  }

  /**
   * @param {Square} from
   * @param {Square | null} square Null off the board.
   */
  drop(from, square) {
    const next = square ? afterPress(this.state, { from }, square) : {};
    this.select(next.from === from ? next : {}, { dropped: true });
    if (square && !next.from) this.#refuse(from, square);
  }

  /** Drops the selection and the premove. */
  cancel() {
    const { premove } = this.state;
    Object.assign(this.state, { premove: null, examined: null });
    this.#hold({});
    if (premove) this.options.onPremove?.(null);
  }

  /**
   * @param {Selection} selection
   * @param {{dropped?: boolean}} [how]
   */
  select(selection, { dropped = false } = {}) {
    const { state } = this;
    const { chosen } = selection;
    const move = chosen?.[0];
    state.examined = null;
    if (state.moves.length > 0) state.sent = null;
    if (chosen && !needsAnswer(state, chosen)) return this.commit(chosen[0], dropped);
    if (chosen) shieldPress();
    this.#hold(
      move?.effects.some(({ type }) => type === "moved") ? { ...selection, to: move.to } : selection,
    );
  }

  /**
   * @param {Move} choice
   * @param {boolean} [dropped]
   */
  commit(choice, dropped = false) {
    const { state } = this;
    // A button can outlast the position for which it was made.
    const move = state.offered.find(({ uci }) => uci === choice.uci) ?? choice;
    if (state.moves.length === 0 && state.premoves.length > 0) {
      state.premove = move;
      this.#hold({});
      this.announce(`Premove ${moveName(move)}`);
      return this.options.onPremove?.(move);
    }
    // A piece that kills its way to a square waits for the blow, unless the user has already put it there.
    const isPlaced = dropped || state.selection.to !== undefined;
    const arrival = move.effects.findIndex(({ type }) => type === "moved");
    state.sent = arrival === 0 || (arrival > 0 && isPlaced) ? move : null;
    state.pointed = null;
    this.#hold({});
    this.options.onMove?.(move);
  }

  /** @param {Square | null} square */
  point(square) {
    if (square === this.state.pointed) return;
    this.state.pointed = square;
    this.#render();
  }

  /** @param {Move | null} move */
  preview(move) {
    this.state.preview = move;
    this.#render();
  }

  /**
   * @param {Square | undefined} from
   * @param {Square} to
   */
  #refuse(from, to) {
    if (from && from !== to && this.state.moves.length > 0) this.options.onIllegal?.(from, to);
  }

  #playEarlyPresses() {
    const { state } = this;
    const { from, early } = state.selection;
    if (!early || state.awaited) return;
    this.#hold({ from });
    for (const square of early) {
      if (state.selection.from === from && !state.selection.chosen) this.press(square);
    }
  }

  /** @param {Selection} selection */
  #hold(selection) {
    const { state } = this;
    // A turn that a first tap has previewed is still there for the second.
    const turn = state.preview?.facing && state.preview.uci;
    state.selection = selection;
    state.preview = state.turns.find(({ uci }) => uci === turn) ?? null;
    if (this.#pointer?.held && this.#pointer.held !== selection.from) this.#pointer.letGo();
    this.controls.rebuild();
    this.#render();
  }

  /** @param {MoveAnimation} animation */
  async #animate(animation) {
    this.#animation = animation;
    this.root.classList.add("performing");
    if (!(await animation.run())) return;
    this.#animation = null;
    this.root.classList.remove("performing");
    this.figures.set(this.state.pieces);
  }

  #cut() {
    this.#animation?.cut();
    this.#animation = null;
    this.root.classList.remove("performing");
  }

  #redraw() {
    this.#cut();
    this.floats.replaceChildren();
    this.root.dataset.orientation = this.orientation;
    const { ruleset, files, ranks, showsAttack } = this.state;
    this.root.style.setProperty("--files", String(files));
    this.root.style.setProperty("--ranks", String(ranks));
    this.root.classList.toggle("has-facing", ruleset.has_facing);
    this.root.classList.toggle("shows-attack", showsAttack);
    this.root.classList.toggle("no-hit-points", !ruleset.has_hit_points);
    this.figures.set(this.state.pieces);
    this.#sketch.render();
    this.#hold(this.state.selection);
  }

  #render() {
    const { state } = this;
    this.root.classList.toggle("premoving", state.moves.length === 0);
    this.grid.render(state);
    this.figures.render();
    this.controls.render();
    this.#notes.replaceChildren(...notesOf(state));
    this.#card?.then((card) => card?.render());
  }
}
