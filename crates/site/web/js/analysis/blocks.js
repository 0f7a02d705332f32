// A tree as a flat list of what is drawn: rows of the main line, its comments, and runs of variations.

/** @import { TreeNode } from "./tree.js" */
import { prose } from "./notes.js";

/**
 * @typedef {object} Block
 * @property {"row" | "comment" | "run"} kind
 * @property {TreeNode[]} nodes
 * @property {number} [depth] Of a run: 1 for a variation of the main line.
 * @property {boolean} [opens] Whether a run is the first of its variation.
 */

const LONGEST_RUN = 60;

/** @param {TreeNode} root */
export function blocksOf(root) {
  /** @type {Block[]} */
  const blocks = prose(root.comments) ? [{ kind: "comment", nodes: [root] }] : [];
  for (const node of root.sequel) {
    const last = blocks.at(-1);
    if (last?.kind === "row" && node.mover === "black") last.nodes.push(node);
    else blocks.push({ kind: "row", nodes: [node] });
    const isCommented = node.remark?.words || prose([...node.preface, ...node.comments]);
    if (isCommented) blocks.push({ kind: "comment", nodes: [node] });
    for (const other of alternativesTo(node)) addVariation(blocks, other, 1);
  }
  return blocks;
}

/**
 * @param {Block[]} blocks
 * @param {TreeNode} first
 * @param {number} depth
 */
function addVariation(blocks, first, depth) {
  /** @type {Block | undefined} */
  let run;
  for (const node of [first, ...first.sequel]) {
    if (!run || run !== blocks.at(-1) || run.nodes.length === LONGEST_RUN) {
      run = { kind: "run", nodes: [], depth, opens: node === first };
      blocks.push(run);
    }
    run.nodes.push(node);
    if (node !== first) for (const other of alternativesTo(node)) addVariation(blocks, other, depth + 1);
  }
}

/** @param {TreeNode} node */
function alternativesTo({ parent }) {
  return parent?.children.slice(1) ?? [];
}

/** @param {Block} block Equal for blocks that look the same. */
export function keyOf({ kind, nodes, depth, opens }) {
  return [kind, depth, opens, ...nodes.map(({ id, stamp }) => `${id}.${stamp}`)].join();
}
