// One piece of work: a game with its rules, tags and tree.

/** @import { PlayedMove, Ruleset } from "../types.js" */
/** @import { FlatGame } from "./types.js" */
import { rulesetTitle } from "../words.js";
import { TreeNode, ucisOf } from "./tree.js";

/** Of a stored tree. */
const VERSION = 2;

export class Study {
  #lastId = 0;
  #ending;

  /** @param {FlatGame} game */
  constructor({ ruleset, fen, tags, result, reason, comments, nodes, ended_at, reviewing = false }) {
    this.ruleset = ruleset;
    this.tags = tags;
    /** Whether a review was asked for and has yet to finish. */
    this.isReviewing = reviewing;
    this.root = new TreeNode(0, fen, null, { comments });
    /** @type {TreeNode[]} */
    const made = [];
    for (const { parent: index, id, other_comments, ...rest } of nodes) {
      const { preface, comments, nags, clock_ms, verdict, remark, ...move } = rest;
      const parent = index === null ? this.root : made[index];
      const notes = { preface, comments: other_comments ?? comments, nags, clock_ms, verdict, remark };
      const node = new TreeNode(id ?? made.length + 1, move.fen, { parent, move }, notes);
      this.#lastId = Math.max(this.#lastId, node.id);
      parent.children.push(node);
      made.push(node);
    }
    this.#ending = { result, reason, at: ended_at ?? this.mainLine.at(-1)?.id ?? 0 };
    this.#lastId = Math.max(this.#lastId, this.#ending.at);
  }

  /**
   * @param {Ruleset} ruleset
   * @param {string} fen
   */
  static blank(ruleset, fen) {
    return new Study({ ruleset, fen, tags: [], result: "*", reason: null, comments: [], nodes: [] });
  }

  get mainLine() {
    return this.root.sequel;
  }

  /** The stated result, which holds only while the move that it came after is in the main line. */
  get ending() {
    const { result, reason, at } = this.#ending;
    const holds = at === 0 || this.mainLine.some(({ id }) => id === at);
    return holds ? { result, reason } : { result: "*", reason: null };
  }

  /** @param {TreeNode} node Whether it is the last move of a finished game. */
  endsAt({ id, move }) {
    const { result, reason, at } = this.#ending;
    return move !== null && id === at && (result !== "*" || reason !== null);
  }

  /** @param {TreeNode} node Whether it belongs to a finished game as that was played, which is never altered. */
  isPlayed(node) {
    return !node.branch && this.endsAt(node.sequel.at(-1) ?? node);
  }

  /** A copy in which every move may be changed. */
  withoutResult() {
    return new Study({ ...this.flatten(), result: "*", reason: null });
  }

  get title() {
    const [white, black] = [this.tag("White"), this.tag("Black")];
    return white || black ? `${white ?? "White"} vs ${black ?? "Black"}` : rulesetTitle(this.ruleset);
  }

  /** @param {string} name */
  tag(name) {
    const value = this.tags.find(([known]) => known.toLowerCase() === name.toLowerCase())?.[1];
    return value && !/^[?.-]+$/.test(value) ? value : undefined;
  }

  /**
   * How the server is told of a node. It needs the whole line to see repetitions.
   * @param {TreeNode} node
   * @param {string[]} [more] Moves to play from there.
   */
  question(node, more = []) {
    return { ruleset: this.ruleset.toml, fen: this.root.fen, moves: [...ucisOf(node.path), ...more] };
  }

  /**
   * Follows these moves from a node, adding those that the tree lacks. Moves after the end of a finished game go in
   * a variation that repeats its last move, which is the one place that PGN has for them.
   * @param {TreeNode} from
   * @param {PlayedMove[]} moves
   * @param {() => void} [beforeAdding] Called once, if any is lacking.
   */
  grow(from, moves, beforeAdding) {
    const lastId = this.#lastId;
    /** @type {(parent: TreeNode, move: PlayedMove, other?: TreeNode) => TreeNode} */
    const childOf = (parent, move, other) => {
      const known = parent.children.find((child) => child !== other && child.move?.uci === move.uci);
      if (known) return known;
      if (this.#lastId === lastId) beforeAdding?.();
      const node = new TreeNode(++this.#lastId, move.fen, { parent, move });
      parent.children.push(node);
      return node;
    };
    return moves.reduce((node, move) => {
      const twin = this.endsAt(node) && node.parent && node.move && childOf(node.parent, node.move, node);
      return childOf(twin || node, move);
    }, from);
  }

  /** @returns {FlatGame} */
  flatten() {
    const all = this.root.descendants;
    const indices = new Map(all.map(({ id }, index) => [id, index]));
    const nodes = all.flatMap(({ id, parent, move, preface, comments, nags, clock_ms, verdict, remark }) => {
      const index = indices.get(parent?.id ?? 0) ?? null;
      return move ? { ...move, id, parent: index, preface, comments, nags, clock_ms, verdict, remark } : [];
    });
    const { ruleset, tags, root, isReviewing: reviewing } = this;
    const { at: ended_at, ...ending } = this.#ending;
    const { fen, comments } = root;
    return { ruleset, fen, tags, ...ending, comments, nodes, ended_at, reviewing, version: VERSION };
  }

  /** The body for /api/pgn/write. */
  forExport() {
    const { ruleset, fen, tags, comments, nodes } = this.flatten();
    const bare = nodes.map(({ parent, uci, preface, comments = [], nags, clock_ms, remark }) => {
      return { parent, uci, preface, comments: comments.concat(remark?.comment || []), nags, clock_ms };
    });
    return { ruleset: ruleset.toml, fen, tags, ...this.ending, comments, nodes: bare };
  }
}
