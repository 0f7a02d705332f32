// The review under the board: its progress, and graphs of the evaluation and of each side's HP.

/** @import { Color } from "../types.js" */
/** @import { Desk } from "./desk.js" */
/** @import { TreeNode } from "./tree.js" */
import { piecesOf } from "../board/fen.js";
import { el, svg } from "../dom.js";
import { choices } from "../forms.js";
import { COLORS } from "../sides.js";
import { capitalised } from "../words.js";
import { blurAfterPointer } from "./focus.js";
import { evaluationOf, glyphsOf, scoreOf } from "./notes.js";

/** @typedef {Record<"kings" | "army", Record<Color, number>>} Health */

/** A graph's own units run from 0 to this, downward, and leave a margin for the width of its lines. */
const HEIGHT = 100;
const MARGIN = 6;

export class Graphs {
  #progress = el("progress", { "aria-label": "Review progress" });
  #readout = el("p", { class: "graph-readout" });
  #evaluation = svg("svg", { class: "graph-evaluation", preserveAspectRatio: "none" });
  #health = svg("svg", { class: "graph-health", preserveAspectRatio: "none" });
  #dots = el("div", { class: "graph-dots" });
  #plot = el(
    "div",
    { class: "graph-plot", role: "slider", tabindex: 0, "aria-label": "Graphs of evaluation and HP" },
    el("div", { "data-label": "Evaluation" }, this.#evaluation, this.#dots),
    el("div", { "data-label": "HP" }, this.#health),
  );
  /** @type {keyof Health} */
  #measure = "army";
  /** @type {TreeNode[]} The start, and then the main line. */
  #line = [];
  /** @type {WeakMap<TreeNode, Health>} */
  #healths = new WeakMap();
  #desk;
  #element;
  #chooser;

  /**
   * @param {HTMLElement} element
   * @param {Desk} desk
   */
  constructor(element, desk) {
    this.#desk = desk;
    this.#element = element;
    /** @type {[string, string][]} */
    const measures = Object.entries({ army: "All pieces", kings: "Kings" });
    const chooser = choices("HP of", "measure", measures, this.#measure);
    chooser.addEventListener("change", () => {
      this.#measure = this.#measure === "army" ? "kings" : "army";
      this.#draw();
    });
    blurAfterPointer(chooser);
    this.#chooser = chooser;
    element.append(el("header", {}, this.#readout, chooser), this.#progress, this.#plot);
    this.#plot.addEventListener("click", (event) => desk.isRetrying || desk.goTo(this.#nodeUnder(event)));
    this.#plot.addEventListener("pointermove", (event) => {
      const node = this.#nodeUnder(event);
      if (event.buttons === 1 && node !== desk.node && !desk.isRetrying) desk.goTo(node);
      this.#point(node);
    });
    this.#plot.addEventListener("pointerleave", () => this.#point());
    desk.on(["open", "edit"], () => this.#draw());
    desk.on(["step"], () => this.#point());
    this.#draw();
  }

  /** @param {MouseEvent} event */
  #nodeUnder({ clientX }) {
    const { left, width } = this.#plot.getBoundingClientRect();
    const share = Math.min(1, Math.max(0, (clientX - left) / width));
    return this.#line[Math.round(share * (this.#line.length - 1))];
  }

  /** @param {TreeNode} node */
  #across({ ply }) {
    return `${(100 * ply) / (this.#line.length - 1)}%`;
  }

  #draw() {
    const { study } = this.#desk;
    const moves = study.mainLine;
    const judged = moves.filter(({ verdict }) => verdict);
    const scored = moves.filter(scoreOf);
    this.#line = [study.root, ...moves];
    this.#chooser.hidden = !study.ruleset.has_hit_points;
    if (this.#chooser.hidden) this.#chooser.querySelector("input")?.click();
    this.#element.hidden = moves.length === 0 || (scored.length === 0 && !study.isReviewing);
    if (this.#element.hidden) return;
    Object.assign(this.#progress, { hidden: !study.isReviewing, max: moves.length, value: judged.length });
    for (const graph of [this.#evaluation, this.#health])
      graph.setAttribute("viewBox", `0 0 ${moves.length} ${HEIGHT}`);
    this.#drawEvaluation(scored);
    this.#drawHealth();
    this.#point();
  }

  /** @param {TreeNode[]} scored */
  #drawEvaluation(scored) {
    const heightOf = (chances = 0) => down((1 + chances) / 2);
    const end = scored.at(-1)?.ply ?? 0;
    const points = scored.map((node) => `L${node.ply} ${heightOf(scoreOf(node)?.chances)}`);
    const curve = `M0 ${heightOf(scored[0]?.verdict?.best.score.chances)}${points.join("")}`;
    this.#evaluation.replaceChildren(
      svg("path", { class: "black", d: `${curve}V0H0Z` }),
      svg("path", { class: "white", d: `${curve}V${HEIGHT}H0Z` }),
      svg("path", { class: "level", d: `M0 ${HEIGHT / 2}H${end}` }),
    );
    const errors = scored.filter(({ verdict }) => verdict?.judgement);
    const dots = errors.map((node) => {
      const dot = el("i", { "data-tone": node.verdict?.judgement });
      Object.assign(dot.style, {
        left: this.#across(node),
        top: `${heightOf(node.verdict?.score.chances)}%`,
      });
      return dot;
    });
    this.#dots.replaceChildren(...dots);
  }

  /** Where every piece has 1 HP, the sum is a count. */
  get #unit() {
    return this.#desk.study.ruleset.has_hit_points ? "HP" : "Pieces";
  }

  #drawHealth() {
    const healths = this.#line.map((node) => this.#healthAt(node)[this.#measure]);
    const values = healths.flatMap(({ white, black }) => [white, black]);
    const most = Math.max(1, ...values);
    // An army loses too small a part of its HP for a scale from zero to show it.
    const least = this.#measure === "army" ? Math.min(most - 1, ...values) : 0;
    const curves = COLORS.toReversed().map((color) => {
      const points = healths.map((health, ply) => `${ply},${down((health[color] - least) / (most - least))}`);
      return svg("polyline", { class: color, points: points.join(" ") });
    });
    this.#health.replaceChildren(...curves);
    this.#health.parentElement?.setAttribute("data-label", `${this.#unit}, ${least} to ${most}`);
  }

  /** @param {TreeNode} node */
  #healthAt(node) {
    const known = this.#healths.get(node);
    if (known) return known;
    const health = { kings: { white: 0, black: 0 }, army: { white: 0, black: 0 } };
    for (const { color, role, hp } of piecesOf(node.fen, this.#desk.study.ruleset).values()) {
      health.army[color] += hp;
      if (role === "king") health.kings[color] = hp;
    }
    this.#healths.set(node, health);
    return health;
  }

  /** @param {TreeNode} [pointed] The node under the pointer, which is read out in place of the board's. */
  #point(pointed) {
    if (this.#element.hidden) return;
    const { node, study } = this.#desk;
    const current = node.path.findLast((passed) => this.#line[passed.ply] === passed) ?? study.root;
    this.#plot.style.setProperty("--current", this.#across(current));
    this.#plot.style.setProperty("--pointed", this.#across(pointed ?? current));
    this.#plot.ariaValueMax = String(this.#line.length - 1);
    this.#plot.ariaValueNow = String(current.ply);
    this.#readout.replaceChildren(...this.#reading(pointed ?? current));
    if (!pointed) this.#plot.ariaValueText = this.#readout.textContent;
    if (!study.isReviewing) return;
    this.#readout.textContent = `Reviewing: ${this.#progress.value} of ${this.#progress.max} moves`;
  }

  /** @param {TreeNode} node */
  #reading(node) {
    const health = this.#healthAt(node)[this.#measure];
    const sides = COLORS.map((color) => {
      const name = el("span", { class: "visually-hidden" }, ` ${capitalised(color)}'s ${this.#unit} `);
      return el("span", { class: `graph-key ${color}` }, name, String(health[color]));
    });
    const name = el("b", {}, node.move ? node.name + glyphsOf(node) : "Start");
    return [name, el("span", {}, " ", evaluationOf(node)), ...sides];
  }
}

/** @param {number} share From 0 at the foot of a graph to 1 at its top. */
function down(share) {
  return (MARGIN + (1 - share) * (HEIGHT - 2 * MARGIN)).toFixed(1);
}
