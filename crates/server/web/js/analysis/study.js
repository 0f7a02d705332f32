// One piece of work: a game with its rules, tags and tree.

/** @import { PlayedMove, Ruleset } from "../types.js" */
/** @import { FlatGame } from "./types.js" */
import { rulesetTitle } from "../words.js";
import { TreeNode, ucisOf } from "./tree.js";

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
    for (const { parent: index, id, preface, comments, nags, clock_ms, verdict, ...move } of nodes) {
      const parent = index === null ? this.root : made[index];
      const notes = { preface, comments, nags, clock_ms, verdict };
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
   * Follows these moves from a node, adding those that the tree lacks.
   * @param {TreeNode} from
   * @param {PlayedMove[]} moves
   */
  grow(from, moves) {
    return moves.reduce((parent, move) => {
      const known = parent.children.find((child) => child.move?.uci === move.uci);
      const node = known ?? new TreeNode(++this.#lastId, move.fen, { parent, move });
      if (!known) parent.children.push(node);
      return node;
    }, from);
  }

  /** @returns {FlatGame} */
  flatten() {
    const all = this.root.descendants;
    const indices = new Map(all.map(({ id }, index) => [id, index]));
    const nodes = all.flatMap(({ id, parent, move, preface, comments, nags, clock_ms, verdict }) => {
      const index = indices.get(parent?.id ?? 0) ?? null;
      return move ? { ...move, id, parent: index, preface, comments, nags, clock_ms, verdict } : [];
    });
    const { ruleset, tags, root, isReviewing: reviewing } = this;
    const { at: ended_at, ...ending } = this.#ending;
    return { ruleset, fen: root.fen, tags, ...ending, comments: root.comments, nodes, ended_at, reviewing };
  }

  /** The body for /api/pgn/write. */
  forExport() {
    const { ruleset, fen, tags, comments, nodes } = this.flatten();
    const bare = nodes.map(({ parent, uci, preface, comments, nags, clock_ms }) => {
      return { parent, uci, preface, comments, nags, clock_ms };
    });
    return { ruleset: ruleset.toml, fen, tags, ...this.ending, comments, nodes: bare };
  }
}
