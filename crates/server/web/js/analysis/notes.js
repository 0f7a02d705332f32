// What is said of a move: its marks, its comment and the review's verdict, all held as PGN holds them.

/** @import { TreeNode } from "./tree.js" */
/** @import { Judgement, Score, Verdict } from "./types.js" */
import { capitalised } from "../words.js";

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
const SIGNS = { 7: "□", 10: "=", 13: "∞", 14: "⩲", 15: "⩱", 16: "±", 17: "∓", 18: "+−", 19: "−+" };
const COMMAND = /\[%[^[\]]*\]/g;
const EVALUATION = /\[%eval (#?-?[\d.]+)[^[\]]*\]/;
/** A comment that holds nothing but what a review writes, here or in `hpchess analyse`. */
const REVIEWS = /^(\[%eval [^\]]*\])? ?((Inaccuracy|Mistake|Blunder)\. \S+ was better\.)?$/;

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

/** @param {TreeNode} node What people wrote of it. */
export function wordsOf({ comments }) {
  return prose(comments.filter((comment) => !REVIEWS.test(comment)));
}

/** @param {TreeNode} node What a review wrote of it. */
export function remarkOf({ comments }) {
  return prose(comments.filter((comment) => REVIEWS.test(comment)));
}

/**
 * @param {TreeNode} node
 * @param {string} words They replace `wordsOf(node)`, and all else stays.
 */
export function setWords(node, words) {
  const kept = node.comments.flatMap((comment) =>
    REVIEWS.test(comment) ? comment : (comment.match(COMMAND) ?? []),
  );
  node.comments = [...new Set([words.trim(), ...kept])].filter(Boolean);
  node.stamp++;
}

/**
 * Marks and comments a move as `hpchess analyse` does. A mark that someone gave it stays.
 * @param {TreeNode} node
 * @param {Verdict} verdict
 * @param {boolean} endsGame
 */
export function annotate(node, verdict, endsGame) {
  const { score, judgement, best } = verdict;
  const parts = endsGame ? [] : [`[%eval ${evaluationAfter(node, score)}]`];
  if (judgement) parts.push(`${capitalised(judgement)}. ${best.moves[0].san} was better.`);
  if (judgement && !markOf(node)) node.nags = [markFor(judgement).nag, ...node.nags];
  node.comments = [...node.comments.filter((comment) => !REVIEWS.test(comment)), parts.join(" ")].filter(
    Boolean,
  );
  node.verdict = { ...verdict, best: { ...best, moves: best.moves.slice(0, 1) } };
  node.stamp++;
}

/**
 * @param {TreeNode} node
 * @param {Score} score It counts from before the move, which may have used one of the winner's.
 */
function evaluationAfter({ mover }, { cp, mate }) {
  if (mate === null) return ((cp ?? 0) / 100).toFixed(2);
  const used = mate > 0 === (mover === "white") ? 1 : 0;
  return `#${Math.sign(mate) * Math.max(1, Math.abs(mate) - used)}`;
}

/** @param {Omit<Score, "chances">} score Such as "+1.3" or "#−2". */
export function scoreText({ cp, mate }) {
  const tenths = Math.round((cp ?? 0) / 10);
  const text = mate === null ? `${tenths > 0 ? "+" : ""}${(tenths / 10).toFixed(1)}` : `#${mate}`;
  return text.replace("-", "−");
}

/** @param {TreeNode} node The evaluation in its comments, if there is one. */
export function evaluationOf({ comments }) {
  const value = comments.join(" ").match(EVALUATION)?.[1];
  const number = Number(value?.replace("#", ""));
  if (!value || Number.isNaN(number)) return "";
  return scoreText(value.startsWith("#") ? { cp: null, mate: number } : { cp: number * 100, mate: null });
}
