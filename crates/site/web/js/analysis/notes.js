// What is said of a move: its marks, its comment and the review's verdict. The server words the verdict.

/** @import { TreeNode } from "./tree.js" */
/** @import { Judgement, Remark, Score, Verdict } from "./types.js" */

/** A move takes only one of these. */
export const MARKS = [
  { nag: 3, glyph: "!!", name: "Brilliant move", tone: "good" },
  { nag: 1, glyph: "!", name: "Good move", tone: "good" },
  { nag: 5, glyph: "!?", name: "Interesting move", tone: "interesting" },
  { nag: 6, glyph: "?!", name: "Inaccuracy", tone: "inaccuracy" },
  { nag: 2, glyph: "?", name: "Mistake", tone: "mistake" },
  { nag: 4, glyph: "??", name: "Blunder", tone: "blunder" },
];

/** @type {Record<number, string>} The other NAGs that have a well-known sign. */
const SIGNS = {
  7: "□",
  10: "=",
  13: "∞",
  14: "⩲",
  15: "⩱",
  16: "±",
  17: "∓",
  18: "+−",
  19: "−+",
  22: "⨀",
  32: "⟳",
  36: "↑",
  40: "→",
  44: "=∞",
  132: "⇆",
  138: "⊕",
  140: "∆",
  146: "N",
};
const COMMAND = /\[%[^[\]]*\]/g;

/** @param {TreeNode} node */
export function markOf({ nags }) {
  return MARKS.find(({ nag }) => nags.includes(nag));
}

/** @param {Judgement} judgement */
export function markFor(judgement) {
  return MARKS.filter(({ tone }) => tone === judgement)[0];
}

/** @param {TreeNode} node Its mark and its other signs, to follow its SAN. */
export function glyphsOf(node) {
  return [markOf(node)?.glyph ?? "", ...node.nags.flatMap((nag) => SIGNS[nag] ?? [])].join(" ");
}

/**
 * @param {TreeNode} node
 * @param {number} nag
 */
export function toggleMark(node, nag) {
  const others = node.nags.filter((known) => !MARKS.some((mark) => mark.nag === known));
  node.nags = node.nags.includes(nag) ? others : [nag, ...others];
  node.stamp++;
}

/** @param {string[]} comments Read without the commands that programs leave in them. */
export function prose(comments) {
  const texts = comments.map((comment) => comment.replace(COMMAND, "").trim());
  return texts.filter(Boolean).join(" ");
}

/**
 * Gives a move its verdict. A mark that someone gave it stays.
 * @param {TreeNode} node
 * @param {Verdict & {remark: Remark}} judged
 */
export function annotate(node, { score, judgement, best, remark }) {
  if (judgement && !markOf(node)) node.nags = [markFor(judgement).nag, ...node.nags];
  node.verdict = { score, judgement, best: { ...best, moves: best.moves.slice(0, 1) } };
  node.remark = remark;
  node.stamp++;
}

/** @param {Omit<Score, "chances">} score Such as "+1.3" or "#−2". */
export function scoreText({ cp, mate }) {
  const tenths = Math.round((cp ?? 0) / 10);
  const text = mate === null ? `${tenths > 0 ? "+" : ""}${(tenths / 10).toFixed(1)}` : `#${mate}`;
  return text.replace("-", "−");
}

/** @param {TreeNode} node The evaluation after its move, if it has one. */
export function evaluationOf({ remark }) {
  return remark?.evaluation ? scoreText(remark.evaluation) : "";
}

/** @param {TreeNode} node A review's score of its move, or else the one that came with the game. */
export function scoreOf({ verdict, remark }) {
  return verdict?.score ?? remark?.evaluation;
}
