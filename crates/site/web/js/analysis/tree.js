// A tree of moves. Nothing here recurses, since a line may be thousands of moves long.

/** @import { PlayedMove } from "../types.js" */
/** @import { Notes, Remark, Verdict } from "./types.js" */
import { moveNumberOf, turnOf } from "../board/fen.js";

/** A position, with the move that led to it unless it is the start. */
export class TreeNode {
  /** @type {TreeNode[]} The first carries the line on, and the others are its variations. */
  children = [];
  /** Rises with each change to what is said of the move, so that it is drawn again. */
  stamp = 0;
  ply = 0;

  /**
   * @param {number} id
   * @param {string} fen
   * @param {{parent: TreeNode, move: PlayedMove} | null} origin
   * @param {Notes} [notes]
   */
  constructor(id, fen, origin, { preface = [], comments = [], nags = [], clock_ms, verdict, remark } = {}) {
    this.id = id;
    this.fen = fen;
    /** @type {TreeNode | null} */
    this.parent = origin?.parent ?? null;
    this.move = origin?.move ?? null;
    this.ply = origin ? origin.parent.ply + 1 : 0;
    this.mover = turnOf(origin?.parent.fen ?? fen);
    this.number = moveNumberOf(origin?.parent.fen ?? fen);
    this.preface = preface;
    this.comments = comments;
    this.nags = nags;
    this.clock_ms = clock_ms;
    /** @type {Verdict | undefined} */
    this.verdict = verdict;
    /** @type {Remark | undefined} */
    this.remark = remark;
  }

  /** Such as "12… Nf6". */
  get name() {
    return this.move ? `${numbered(this.number, this.mover)} ${this.move.san}` : "the starting position";
  }

  /** The nodes from the first move to this one. */
  get path() {
    const path = [];
    for (let node = /** @type {TreeNode} */ (this); node.parent; node = node.parent) path.push(node);
    return path.reverse();
  }

  /** The nodes that carry this one's line on to its end. */
  get sequel() {
    const line = [];
    for (let node = this.children[0]; node; node = node.children[0]) line.push(node);
    return line;
  }

  /** Every later node, each after its parent and its elder siblings. */
  get descendants() {
    const found = [...this.children];
    for (const node of found) found.push(...node.children);
    return found;
  }

  /** The first move of the innermost variation that holds this node. The main line has none. */
  get branch() {
    return this.path.findLast((node) => node.parent?.children[0] !== node);
  }

  /** Makes this node's variation the line that it branched from. */
  promote() {
    const { branch } = this;
    const siblings = branch?.parent?.children;
    if (branch && siblings) siblings.unshift(...siblings.splice(siblings.indexOf(branch), 1));
  }

  remove() {
    this.parent?.children.splice(this.parent.children.indexOf(this), 1);
  }
}

/**
 * @param {number} number
 * @param {import("../types.js").Color} mover
 */
export function numbered(number, mover) {
  return `${number}${mover === "white" ? "." : "…"}`;
}

/** @param {TreeNode[]} nodes */
export function ucisOf(nodes) {
  return nodes.flatMap(({ move }) => move?.uci ?? []);
}
