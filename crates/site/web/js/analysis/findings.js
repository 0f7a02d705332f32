// What a review found: each side's errors, and the ways to retry them.

/** @import { Color } from "../types.js" */
/** @import { Desk } from "./desk.js" */
/** @import { Retry } from "./retry.js" */
/** @import { TreeNode } from "./tree.js" */
/** @import { Judgement } from "./types.js" */
import { el } from "../dom.js";
import { COLORS } from "../sides.js";
import { button, iconButton } from "../ui/buttons.js";
import { capitalised } from "../words.js";
import { markFor, scoreText } from "./notes.js";

/** @type {[Judgement, string][]} */
const KINDS = [
  ["inaccuracy", "Inaccuracies"],
  ["mistake", "Mistakes"],
  ["blunder", "Blunders"],
];

export class Findings {
  #list = el("div", { class: "review-list" });
  #status = el("p", { class: "soft" });
  element = el("div", { class: "findings" }, this.#status, this.#list);
  #counts = el("tbody");
  /** @type {Map<TreeNode, HTMLElement>} In the list's order. */
  #items = new Map();
  #desk;
  #retry;
  #retries;

  /**
   * @param {Desk} desk
   * @param {Retry} retry
   */
  constructor(desk, retry) {
    this.#desk = desk;
    this.#retry = retry;
    this.#retries = COLORS.map((color) => {
      const element = button("Retry", () => retry.begin(this.#errorsBy(color)), { kind: "primary" });
      element.ariaLabel = `Retry ${capitalised(color)}'s mistakes`;
      return element;
    });
    const sides = COLORS.map((color) => el("th", { scope: "col" }, capitalised(color)));
    const retries = this.#retries.map((element) => el("td", {}, element));
    this.table = el(
      "table",
      { class: "review-counts" },
      el("thead", {}, el("tr", {}, el("th", { scope: "col" }, el("h2", {}, "Review")), ...sides)),
      this.#counts,
      el("tfoot", {}, el("tr", {}, el("td"), ...retries)),
    );
    this.#draw();
    desk.on(["open", "edit", "mode"], () => this.#draw());
    desk.on(["step"], () => this.#markCurrent());
  }

  /** @param {Color} color The worst first. */
  #errorsBy(color) {
    const { mainLine } = this.#desk.study;
    const errors = mainLine.filter(({ verdict, mover }) => verdict?.judgement && mover === color);
    return errors.sort((a, b) => rankOf(b) - rankOf(a) || lossOf(b) - lossOf(a));
  }

  #draw() {
    const { study, isRetrying } = this.#desk;
    const line = study.mainLine;
    const left = line.filter(({ verdict }) => !verdict).length;
    const hasBegun = left < line.length;
    const sides = this.#desk.entry.side === "black" ? COLORS.toReversed() : COLORS;
    const errors = sides.flatMap((color) => this.#errorsBy(color));
    this.table.hidden = this.element.hidden = !hasBegun;
    this.#status.textContent =
      left === 0 && errors.length === 0 ? "The engine found no fault with either side." : "";
    this.#counts.replaceChildren(...KINDS.map(([kind, label]) => countRow(kind, label, errors)));
    for (const [index, element] of this.#retries.entries()) {
      element.disabled = study.isReviewing || !errors.some(({ mover }) => mover === COLORS[index]);
    }
    this.#list.hidden = isRetrying || errors.length === 0;
    this.#drawList(errors);
  }

  /** @param {TreeNode[]} errors */
  #drawList(errors) {
    const drawn = [...this.#items.keys()];
    if (drawn.length === errors.length && drawn.every((node, index) => node === errors[index])) return;
    this.#items.clear();
    const groups = [...new Set(errors.map(({ mover }) => mover))].flatMap((color) => {
      const owner = color === this.#desk.entry.side ? "Your" : `${capitalised(color)}'s`;
      const items = errors.filter(({ mover }) => mover === color).flatMap((node) => this.#item(node));
      return [el("h3", {}, `${owner} errors, worst first`), el("ol", {}, ...items)];
    });
    this.#list.replaceChildren(...groups);
    this.#markCurrent();
  }

  /** @param {TreeNode} node The better move is left for Retry to ask. */
  #item(node) {
    const { verdict, remark } = node;
    if (!verdict?.judgement) return [];
    const { glyph, tone, name } = markFor(verdict.judgement);
    const [before, after] = [verdict.best.score, remark?.evaluation ?? verdict.score].map(scoreText);
    const show = el(
      "button",
      { type: "button", class: "review-move" },
      el("b", { "data-tone": tone }, node.name, glyph),
      el("small", {}, before === after ? name : `${name}: ${before} to ${after}`),
    );
    show.addEventListener("click", () => {
      this.#desk.goTo(node);
      this.#desk.scrollToBoard();
    });
    this.#items.set(node, show);
    const retry = iconButton("takeback", `Retry ${node.name}`, () => this.#retry.begin([node]));
    return [el("li", {}, show, retry)];
  }

  #markCurrent() {
    for (const [node, item] of this.#items) item.ariaCurrent = node === this.#desk.node ? "step" : null;
  }
}

/** @param {TreeNode} node */
function rankOf({ verdict }) {
  return KINDS.findIndex(([kind]) => kind === verdict?.judgement);
}

/** @param {TreeNode} node The winning chances that its move gave away. */
function lossOf({ verdict, mover }) {
  return verdict ? (verdict.best.score.chances - verdict.score.chances) * (mover === "white" ? 1 : -1) : 0;
}

/**
 * @param {Judgement} kind
 * @param {string} label
 * @param {TreeNode[]} errors
 */
function countRow(kind, label, errors) {
  const cells = COLORS.map((color) => {
    const count = errors.filter(
      ({ mover, verdict }) => mover === color && verdict?.judgement === kind,
    ).length;
    return el("td", { "data-tone": count > 0 && kind }, String(count));
  });
  return el("tr", {}, el("th", { scope: "row" }, label), ...cells);
}
