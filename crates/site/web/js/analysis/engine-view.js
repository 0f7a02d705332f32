// The engine's switch, its lines and its arrows.

/** @import { Arrow } from "../board/arrows.js" */
/** @import { Desk } from "./desk.js" */
/** @import { Line } from "./types.js" */
import { moveNumberOf, turnOf } from "../board/fen.js";
import { el } from "../dom.js";
import { button } from "../ui/buttons.js";
import { counted, resultText } from "../words.js";
import { Engine, MOST_LINES } from "./engine.js";
import { EvaluationBar } from "./evaluation-bar.js";
import { blurAfterPointer } from "./focus.js";
import { scoreText } from "./notes.js";
import { numbered } from "./tree.js";

/** A line this much worse than the best, in winning chances, gets no arrow. */
const ARROW_MARGIN = 0.2;
const SHOWN_PLIES = 10;
const COUNT = new Intl.NumberFormat("en", { notation: "compact" });

export class EngineView {
  bar = new EvaluationBar();
  #switch = el("input", { type: "checkbox", role: "switch", class: "switch", "aria-label": "Engine" });
  #score = el("strong", { class: "engine-score" });
  #status = el("span", { class: "engine-status" });
  #more = button("", () => this.#engine.think(this.#engine.problem ? "usual" : "deeper"), { kind: "quiet" });
  #count = el("select", { class: "input", "aria-label": "Number of lines" });
  #rows = Array.from({ length: MOST_LINES }, (_, index) => this.#row(index));
  #lines = el("div", { class: "engine-lines" }, ...this.#rows.map(({ element }) => element));
  /** @type {number | null} The line under the pointer. */
  #pointed = null;
  #desk;
  #engine;

  /** @param {Desk} desk */
  constructor(desk) {
    this.#desk = desk;
    this.#engine = new Engine(desk, () => this.#draw());
    const counts = this.#rows.map((_, index) => index + 1);
    this.#count.append(...counts.map((value) => el("option", { value }, counted(value, "line"))));
    this.#count.addEventListener("change", () => this.#engine.set({ lines: Number(this.#count.value) }));
    this.#switch.addEventListener("change", () => this.toggle());
    const state = el("div", { class: "engine-state" }, this.#status, this.#more);
    const head = el("div", { class: "engine-head" }, this.#switch, this.#score, state, this.#count);
    blurAfterPointer(head);
    this.element = el("div", { class: "engine" }, head, this.#lines);
    desk.on(["edit", "flip"], () => this.#draw());
  }

  toggle() {
    this.#engine.set({ isOn: !this.#engine.settings.isOn });
  }

  playBest() {
    this.#play(0, 1);
  }

  /**
   * @param {number} index
   * @param {number} plies
   */
  #play(index, plies) {
    const line = this.#engine.thought?.lines[index];
    if (line) this.#desk.play(line.moves.slice(0, plies).map(({ uci }) => uci));
  }

  /**
   * A row keeps its buttons as its line changes, so that a press or the focus is not lost.
   * @param {number} index
   */
  #row(index) {
    const score = el("b");
    const moves = Array.from({ length: SHOWN_PLIES }, (_, ply) => {
      const move = el("button", { type: "button", class: "tree-move", tabindex: ply > 0 && -1 });
      move.addEventListener("click", () => this.#play(index, ply + 1));
      return move;
    });
    const element = el("div", { class: "engine-line" }, score, el("div", {}, ...moves));
    const point = (/** @type {number | null} */ line) => {
      this.#pointed = line;
      this.#drawArrows();
    };
    element.addEventListener("pointerenter", () => point(index));
    element.addEventListener("pointerleave", () => point(null));
    return { element, score, moves };
  }

  #draw() {
    const { settings, thought, isThinking, problem } = this.#engine;
    const { position, study } = this.#desk;
    const best = thought?.lines[0].score;
    const outcome = position?.outcome;
    this.#switch.checked = settings.isOn;
    this.#count.value = String(settings.lines);
    this.#count.hidden = !settings.isOn;
    this.#score.textContent = outcome ? resultText(outcome.result) : best ? scoreText(best) : "";
    this.#score.hidden = !settings.isOn && !outcome;
    this.#status.textContent = this.#statusText;
    this.#more.textContent = problem ? "Try again" : "Go deeper";
    this.#more.hidden = isThinking || !(problem || best?.mate === null);
    this.element.classList.toggle("thinking", isThinking);
    this.#lines.hidden = !settings.isOn || study.isReviewing;
    for (const [index, row] of this.#rows.entries()) {
      row.element.hidden = index >= settings.lines;
      this.#drawLine(index, thought?.lines[index]);
    }
    this.bar.show(this.#desk, best, settings.isOn && !study.isReviewing);
    this.#drawArrows();
  }

  get #statusText() {
    const { settings, thought, problem, isThinking } = this.#engine;
    if (!settings.isOn) return "Engine off";
    if (this.#desk.position?.outcome) return "The game is over";
    if (this.#desk.study.isReviewing) return "Paused for the review";
    if (problem || !thought) return problem || "Thinking…";
    return `Depth ${thought.depth}${isThinking ? ` · ${COUNT.format(thought.nodes)} nodes` : ""}`;
  }

  /**
   * @param {number} index
   * @param {Line} [line]
   */
  #drawLine(index, line) {
    const { score, moves } = this.#rows[index];
    const { fen } = this.#desk.node;
    const first = 2 * moveNumberOf(fen) + (turnOf(fen) === "black" ? 1 : 0);
    score.textContent = line ? scoreText(line.score) : "";
    for (const [ply, element] of moves.entries()) {
      const san = line?.moves[ply]?.san;
      const mover = (first + ply) % 2 ? "black" : "white";
      const number = ply === 0 || mover === "white" ? numbered(Math.floor((first + ply) / 2), mover) : "";
      element.hidden = !san;
      if (san && element.textContent !== number + san) element.replaceChildren(el("small", {}, number), san);
    }
  }

  #drawArrows() {
    const { board, node, isRetrying } = this.#desk;
    if (isRetrying) return;
    const lines = this.#engine.thought?.lines ?? [];
    const pointed = lines[this.#pointed ?? -1];
    const isClose = (/** @type {Line} */ { score }) =>
      Math.abs(score.chances - lines[0].score.chances) <= ARROW_MARGIN;
    /** @type {Arrow[]} */
    const arrows = (pointed ? [pointed] : lines.filter(isClose)).map(({ moves }, index) => {
      return { ...moves[0], tone: index === 0 ? "best" : "good" };
    });
    if (node.verdict?.judgement && !pointed) arrows.push({ ...node.verdict.best.moves[0], tone: "hint" });
    board.setArrows(arrows.reverse());
  }
}
