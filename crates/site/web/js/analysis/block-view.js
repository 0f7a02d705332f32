// How each block of the move tree looks.

/** @import { Block } from "./blocks.js" */
/** @import { TreeNode } from "./tree.js" */
import { el } from "../dom.js";
import { tolls } from "../ui/move-list.js";
import { evaluationOf, glyphsOf, markOf, prose } from "./notes.js";
import { numbered } from "./tree.js";

const DEEPEST_INDENT = 6;

/** @param {Block} block */
export function drawBlock(block) {
  return { row, comment, run }[block.kind](block);
}

/** @param {Block} block */
function row({ nodes }) {
  const cells = ["white", "black"].map((color) => {
    const node = nodes.find(({ mover }) => mover === color);
    if (!node) return el("span", { class: "move soft" }, color === "white" && "…");
    const evaluation = evaluationOf(node);
    const extras = evaluation ? [el("span", { class: "tree-score" }, evaluation)] : [];
    return moveButton(node, "move", san(node), ...tolls(node.move?.effects ?? []), ...extras);
  });
  const number = el("span", { class: "move-number" }, String(nodes[0].number));
  return el("div", { class: "tree-row" }, number, ...cells);
}

/** @param {Block} block */
function comment({ nodes: [node] }) {
  return el("p", { class: "tree-comment" }, ...said(prose(node.preface)), ...commentsOn(node));
}

/** @param {Block} block */
function run({ nodes, depth = 1, opens }) {
  const parts = nodes.flatMap((node, index) => {
    const isNumbered = index === 0 || node.mover === "white" || commentsOn(nodes[index - 1]).length > 0;
    const number = isNumbered && el("small", {}, numbered(node.number, node.mover));
    return [
      ...said(prose(node.preface)),
      moveButton(node, "tree-move", number, san(node)),
      ...commentsOn(node),
    ];
  });
  const element = el("p", { class: opens ? "tree-run opens" : "tree-run" }, ...parts);
  element.style.setProperty("--depth", String(Math.min(depth, DEEPEST_INDENT)));
  return element;
}

/** @param {TreeNode} node */
function commentsOn(node) {
  return [...said(prose(node.comments)), ...said(node.remark?.words ?? "", markOf(node)?.tone)];
}

/**
 * @param {string} text
 * @param {string} [tone]
 */
function said(text, tone) {
  return text ? [el("bdi", { class: "tree-words", "data-tone": tone }, text), " "] : [];
}

/** @param {TreeNode} node */
function san(node) {
  return el("span", { class: "san", "data-tone": markOf(node)?.tone }, node.move?.san, glyphsOf(node));
}

/**
 * @param {TreeNode} node
 * @param {string} kind
 * @param {import("../dom.js").Child[]} content
 */
function moveButton({ id, move }, kind, ...content) {
  return el(
    "button",
    { type: "button", class: kind, "data-id": id, tabindex: -1, title: move?.text },
    ...content,
  );
}
