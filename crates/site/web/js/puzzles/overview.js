// Progress through a set: a count, a bar, and a link to every puzzle.

/** @import { Puzzle, PuzzleSet } from "./sets.js" */
import { el } from "../dom.js";
import { button, openDialog } from "../ui/buttons.js";
import { forget, isSolved, STATUSES, statusOf } from "./progress.js";
import { addressOf, movesOf } from "./sets.js";

export class Overview {
  #count = el("h2");
  #bar = el("progress", { "aria-label": "Puzzles solved" });
  #grid = el("div", { class: "puzzle-grid" });
  /** @type {PuzzleSet | undefined} */
  #set;
  /** @type {Map<Puzzle, HTMLElement>} */
  #cells = new Map();

  /**
   * @param {HTMLElement} element
   * @param {(puzzle: Puzzle) => void} onChoose
   */
  constructor(element, onChoose) {
    const reset = button("Reset", () => this.#askToReset(), { kind: "quiet" });
    const legend = Object.entries(STATUSES)
      .filter(([status]) => status !== "new")
      .map(([status, name]) => el("li", {}, el("span", { "data-status": status }), name));
    element.append(
      el("div", { class: "puzzle-count" }, this.#count, reset),
      this.#bar,
      this.#grid,
      el("ul", { class: "puzzle-legend" }, ...legend),
    );
    this.#grid.addEventListener("click", (event) => {
      const [puzzle] = [...this.#cells].find(([, cell]) => cell === event.target) ?? [];
      if (!puzzle || event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      onChoose(puzzle);
    });
    addEventListener("storage", () => this.refresh());
  }

  /**
   * @param {PuzzleSet} set
   * @param {Puzzle} current
   */
  open(set, current) {
    if (set !== this.#set) {
      this.#set = set;
      const cell = (/** @type {Puzzle} */ puzzle, /** @type {number} */ index) =>
        el("a", { href: addressOf(set, puzzle) }, String(index + 1));
      this.#cells = new Map(set.puzzles.map((puzzle, index) => [puzzle, cell(puzzle, index)]));
      this.#grid.replaceChildren(...this.#cells.values());
    }
    for (const [puzzle, cell] of this.#cells) cell.ariaCurrent = puzzle === current ? "page" : null;
    this.refresh();
    this.#grid.scrollTop = (this.#cells.get(current)?.offsetTop ?? 0) - this.#grid.clientHeight / 2;
  }

  refresh() {
    for (const [puzzle, cell] of this.#cells) {
      const status = statusOf(puzzle);
      if (cell.dataset.status === status) continue;
      cell.dataset.status = status;
      cell.title = `Puzzle ${cell.textContent}, win in ${movesOf(puzzle)}. ${STATUSES[status]}`;
      cell.ariaLabel = cell.title;
    }
    const solved = [...this.#cells.keys()].filter(isSolved).length;
    this.#count.textContent = `${solved} of ${this.#cells.size} solved`;
    Object.assign(this.#bar, { max: this.#cells.size || 1, value: solved });
  }

  #askToReset() {
    const reset = () => {
      forget([...this.#cells.keys()]);
      this.refresh();
      dialog.close();
    };
    const warning = el("p", {}, "Every puzzle of this set will count as new. This cannot be undone.");
    const content = el(
      "div",
      { class: "stack" },
      warning,
      button("Reset progress", reset, { kind: "danger" }),
    );
    const dialog = openDialog("Start this set again?", content);
  }
}
