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
import { markFor } from "./notes.js";

/** @type {[Judgement, string][]} */
const KINDS = [
  ["inaccuracy", "Inaccuracies"],
  ["mistake", "Mistakes"],
  ["blunder", "Blunders"],
];

export class Findings {
  #list = el("ol", { class: "review-list", "aria-label": "Inaccuracies, mistakes and blunders" });
  #status = el("p", { class: "soft" });
  element = el("div", { class: "findings" }, this.#status, this.#list);
  #counts = el("tbody");
  /** @type {Map<TreeNode, HTMLElement>} */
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

  /** @param {Color} [color] */
  #errorsBy(color) {
    return this.#desk.study.mainLine.filter(
      ({ verdict, mover }) => verdict?.judgement && mover === (color ?? mover),
    );
  }

  #draw() {
    const { study, isRetrying } = this.#desk;
    const line = study.mainLine;
    const left = line.filter(({ verdict }) => !verdict).length;
    const hasBegun = left < line.length;
    const errors = this.#errorsBy();
    this.table.hidden = this.element.hidden = !hasBegun;
    this.#status.textContent =
      left === 0 && errors.length === 0 ? "The engine found no fault with either side." : "";
    this.#counts.replaceChildren(...KINDS.map(([kind, label]) => countRow(kind, label, errors)));
    for (const [index, element] of this.#retries.entries()) {
      element.disabled = study.isReviewing || !errors.some(({ mover }) => mover === COLORS[index]);
    }
    // It would give the answers away.
    this.#list.hidden = isRetrying || errors.length === 0;
    this.#drawList(errors);
  }

  /** @param {TreeNode[]} errors */
  #drawList(errors) {
    if ([...this.#items.keys()].some((node, index) => node !== errors[index])) {
      this.#items.clear();
      this.#list.replaceChildren();
    }
    for (const node of errors.slice(this.#items.size)) this.#list.append(...this.#item(node));
  }

  /** @param {TreeNode} node */
  #item(node) {
    if (!node.verdict?.judgement) return [];
    const { glyph, tone, name } = markFor(node.verdict.judgement);
    const show = el(
      "button",
      { type: "button", class: "review-move" },
      el("b", { "data-tone": tone }, node.name, glyph),
      el("small", {}, `${name}. ${node.verdict.best.moves[0].san} was better.`),
    );
    show.addEventListener("click", () => {
      this.#desk.goTo(node);
      this.#desk.scrollToBoard();
    });
    this.#items.set(node, show);
    return [
      el(
        "li",
        {},
        show,
        iconButton("takeback", `Retry ${node.name}`, () => this.#retry.begin([node])),
      ),
    ];
  }

  #markCurrent() {
    for (const [node, item] of this.#items) item.ariaCurrent = node === this.#desk.node ? "step" : null;
  }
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
