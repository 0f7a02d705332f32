// The study in hand and the board that shows it. The other parts act through this, and listen to it.

/** @import { Move, Position } from "../types.js" */
/** @import { Entry } from "./shelf.js" */
/** @import { Study } from "./study.js" */
/** @import { TreeNode } from "./tree.js" */
import { askRules } from "../api.js";
import { Board } from "../board/board.js";
import { opposite } from "../sides.js";
import { explained } from "../words.js";
import { historyOf } from "./history.js";
import { Notice } from "./notice.js";

/**
 * - `close`, `open`: before and after the study is replaced
 * - `edit`: the tree has changed
 * - `step`: another node is on the board
 * - `position`: that node's legal moves have come
 * - `mode`: a review or a retry has begun or ended
 * @typedef {"close" | "open" | "edit" | "step" | "position" | "mode" | "flip" | "visibility"} News
 */

export class Desk {
  notice = new Notice();
  history = historyOf(this);
  /** @type {Position | null} The node's, once the server has answered. */
  position = null;
  /** @type {((move: Move) => void) | null} While it is set, it takes the moves in place of the tree. */
  onTry = null;
  isVisible = !document.hidden;
  #news = new EventTarget();
  #asking = new AbortController();

  /**
   * @param {HTMLElement} element
   * @param {Study} study
   * @param {Entry} entry
   */
  constructor(element, study, entry) {
    this.study = study;
    this.entry = entry;
    this.node = study.root;
    this.board = new Board(element, {
      ruleset: study.ruleset,
      onMove: (move) => (this.onTry ? this.onTry(move) : this.play([move.uci])),
    });
    const setVisible = (/** @type {boolean} */ isVisible) => {
      if (isVisible === this.isVisible) return;
      this.isVisible = isVisible;
      this.tell("visibility");
    };
    document.addEventListener("visibilitychange", () => setVisible(!document.hidden));
    addEventListener("pagehide", () => setVisible(false));
    addEventListener("pageshow", () => setVisible(!document.hidden));
  }

  get isRetrying() {
    return this.onTry !== null;
  }

  /**
   * @param {News[]} kinds
   * @param {() => void} listener
   */
  on(kinds, listener) {
    for (const kind of kinds) this.#news.addEventListener(kind, listener);
  }

  /** @param {News} kind */
  tell(kind) {
    this.#news.dispatchEvent(new Event(kind));
  }

  /**
   * Changes the tree, as a step that can be undone.
   * @param {string} label
   * @param {() => void} act
   * @param {{run?: string}} [options]
   */
  change(label, act, options) {
    this.history.checkpoint(label, options);
    // Its Undo would no longer mean what it says.
    this.notice.clear();
    act();
    this.tell("edit");
  }

  /** @param {unknown} error */
  complain(error) {
    this.notice.show(explained(error), { isError: true });
  }

  /**
   * @param {Study} study
   * @param {Entry} entry
   */
  open(study, entry) {
    const { at } = entry;
    this.tell("close");
    this.notice.clear();
    this.study = study;
    this.entry = entry;
    this.node = study.root.descendants.find(({ id }) => id === at) ?? study.root;
    this.position = null;
    this.board.setRuleset(study.ruleset);
    this.board.orientation = entry.orientation;
    this.tell("open");
    this.goTo(this.node);
  }

  /**
   * @param {TreeNode} node
   * @param {Position} [position] The node's, if it is at hand.
   */
  goTo(node, position) {
    const animate = node.parent?.fen === this.node.fen;
    this.#asking.abort();
    this.node = node;
    this.position = position ?? null;
    this.draw(animate);
    if (!animate) this.board.announce(node.name);
    this.tell("step");
    if (position) this.tell("position");
    else this.#askPosition();
  }

  /** @param {string[]} moves Played from the node on the board, and added to the tree. */
  async play(moves) {
    const { study, node } = this;
    try {
      const { history, position } = await this.askAfter(moves);
      if (study !== this.study) return;
      this.notice.clear();
      let isNew = false;
      const reached = study.grow(node, history, () => {
        this.history.checkpoint(`Play ${history[0].san}`);
        isNew = true;
      });
      if (isNew) this.tell("edit");
      if (node === this.node) this.goTo(reached, position);
    } catch (error) {
      this.draw();
      this.complain(error);
    }
  }

  /** @param {string[]} moves What they would do from the node on the board. */
  askAfter(moves) {
    return askRules({ ...this.study.question(this.node, moves), history_from: this.node.ply });
  }

  /** @param {boolean} isReviewing */
  setReviewing(isReviewing) {
    if (isReviewing) {
      this.history.checkpoint("Review");
      this.notice.clear();
    }
    this.study.isReviewing = isReviewing;
    this.tell("edit");
    this.tell("mode");
  }

  /** On a phone, much of the page is out of its sight. */
  scrollToBoard() {
    if (this.board.root.getBoundingClientRect().top < 0) scrollTo({ top: 0 });
  }

  flip() {
    this.board.orientation = opposite(this.board.orientation);
    this.tell("flip");
  }

  draw(animate = false) {
    const { node, position } = this;
    // A finished game has no danger of its own, but a mated king stays marked.
    const danger =
      position?.outcome?.reason === "checkmate" ? node.move?.danger : (position?.danger ?? node.move?.danger);
    this.board.show({ fen: node.fen, lastMove: node.move, danger, moves: position?.moves }, { animate });
  }

  async #askPosition() {
    this.#asking = new AbortController();
    const { signal } = this.#asking;
    try {
      const { position } = await askRules(this.study.question(this.node), signal);
      if (signal.aborted) return;
      this.position = position;
      this.draw();
      this.tell("position");
    } catch (error) {
      if (signal.aborted) return;
      const action = { label: "Try again", act: () => this.goTo(this.node) };
      this.notice.show(explained(error), { isError: true, action });
      signal.addEventListener("abort", () => this.notice.clear());
    }
  }
}
