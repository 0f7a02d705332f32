// Changing the tree at the move on the board: its comment, its mark, its rank and its removal.

/** @import { Desk } from "./desk.js" */
import { el } from "../dom.js";
import { button } from "../ui/buttons.js";
import { counted } from "../words.js";
import { MARKS, markOf, setWords, toggleMark, wordsOf } from "./notes.js";

const LONGEST_COMMENT = 10_000;

export class Editing {
  #label = el("span");
  #text = el("textarea", { class: "input", rows: 2, maxlength: LONGEST_COMMENT });
  #marks = MARKS.map(({ nag, glyph, name, tone }, index) => {
    const element = button(glyph, () => this.mark(nag));
    element.ariaLabel = name;
    element.title = `${name} (${index + 1})`;
    element.dataset.tone = tone;
    return element;
  });
  element = el(
    "div",
    { class: "editing", hidden: true },
    el("label", { class: "field" }, this.#label, this.#text),
    el("div", { class: "editing-marks", role: "group", "aria-label": "Mark" }, ...this.#marks),
  );
  /** @type {(() => void) | null} */
  #undo = null;
  #desk;

  /** @param {Desk} desk */
  constructor(desk) {
    this.#desk = desk;
    this.#text.addEventListener("input", () => {
      setWords(desk.node, this.#text.value);
      desk.tell("edit");
    });
    this.#text.addEventListener("keydown", ({ key }) => key === "Escape" && this.#text.blur());
    desk.on(["step"], () => {
      this.#label.textContent = `Comment on ${desk.node.name}`;
      this.#text.value = wordsOf(desk.node);
    });
    desk.on(["step", "edit"], () => this.#drawMarks());
    desk.on(["close"], () => {
      this.#undo = null;
    });
  }

  /** @param {boolean} isOpen */
  setOpen(isOpen) {
    this.element.hidden = !isOpen;
    if (isOpen) this.#text.focus();
  }

  /** @param {number} nag */
  mark(nag) {
    if (!this.#desk.node.move) return;
    toggleMark(this.#desk.node, nag);
    this.#desk.tell("edit");
  }

  /** @param {{toMainLine?: boolean}} [how] */
  promote({ toMainLine = false } = {}) {
    const { node } = this.#desk;
    if (!node.branch) return;
    do node.promote();
    while (toMainLine && node.branch);
    this.#desk.tell("edit");
  }

  remove() {
    const desk = this.#desk;
    const { node } = desk;
    if (!node.parent) return;
    const putBack = node.remove();
    this.#undo = () => {
      putBack();
      desk.tell("edit");
      desk.goTo(node);
    };
    desk.tell("edit");
    desk.goTo(node.parent);
    const later = node.descendants.length;
    const text = `Deleted ${node.name}${later ? ` and ${counted(later, "later move")}` : ""}.`;
    desk.notice.show(text, { action: { label: "Undo", act: () => this.undo() } });
  }

  /** Brings back the moves that were last deleted. */
  undo() {
    this.#desk.notice.clear();
    this.#undo?.();
    this.#undo = null;
  }

  #drawMarks() {
    const { node } = this.#desk;
    for (const [index, element] of this.#marks.entries()) {
      element.disabled = !node.move;
      element.ariaPressed = String(markOf(node) === MARKS[index]);
    }
  }
}
