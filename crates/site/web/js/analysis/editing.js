// Changing the tree at the move on the board: its comments, its mark, its rank and its removal.

/** @import { Desk } from "./desk.js" */
import { el } from "../dom.js";
import { button } from "../ui/buttons.js";
import { counted } from "../words.js";
import { newEntry } from "./keeper.js";
import { MARKS, markOf, toggleMark } from "./notes.js";
import { switchTo } from "./sources.js";

const LONGEST_COMMENT = 10_000;

export class Editing {
  #marks = MARKS.map(({ nag, glyph, name, tone }, index) => {
    const element = button(glyph, () => this.mark(nag));
    element.ariaLabel = name;
    element.title = `${name} (${index + 1})`;
    element.dataset.tone = tone;
    return element;
  });
  #comment;
  #desk;

  /** @param {Desk} desk */
  constructor(desk) {
    this.#desk = desk;
    const preface = commentField(desk, "preface", "before", 1);
    this.#comment = commentField(desk, "comments", "on", 2);
    const marks = el("div", { class: "editing-marks", role: "group", "aria-label": "Mark" }, ...this.#marks);
    this.element = el("div", { class: "editing", hidden: true }, preface, this.#comment, marks);
    desk.on(["step"], () => {
      preface.hidden = desk.node.preface.length === 0 && desk.node.branch !== desk.node;
    });
    desk.on(["step", "edit"], () => this.#drawMarks());
  }

  /** @param {boolean} isOpen */
  setOpen(isOpen) {
    this.element.hidden = !isOpen;
    if (isOpen) this.#comment.control?.focus();
  }

  /** @param {number} nag */
  mark(nag) {
    const { node } = this.#desk;
    if (node.move) this.#desk.change(`Mark ${node.name}`, () => toggleMark(node, nag));
  }

  /** @param {{toMainLine?: boolean}} [how] */
  promote({ toMainLine = false } = {}) {
    const { node, study } = this.#desk;
    const fork = node.branch?.parent;
    if (!fork) return;
    if (study.isPlayed(toMainLine ? study.root : fork))
      return this.#offerCopy(() => this.promote({ toMainLine }));
    this.#desk.change(`Promote ${node.name}`, () => {
      do node.promote();
      while (toMainLine && node.branch);
    });
  }

  remove() {
    const desk = this.#desk;
    const { node } = desk;
    if (!node.parent) return;
    if (desk.study.isPlayed(node)) return this.#offerCopy(() => this.remove());
    desk.change(`Delete ${node.name}`, () => node.remove());
    desk.goTo(node.parent);
    const later = node.descendants.length;
    const text = `Deleted ${node.name}${later ? ` and ${counted(later, "later move")}` : ""}.`;
    desk.notice.show(text, { action: { label: "Undo", act: () => desk.history.undo() } });
  }

  /** @param {() => void} change One that would alter the game as played. */
  #offerCopy(change) {
    const desk = this.#desk;
    const { study, node } = desk;
    const act = () => {
      const entry = { ...newEntry(null, desk.board.orientation), at: node.id };
      switchTo(desk, { study: study.withoutResult(), entry });
      change();
    };
    desk.notice.show("The game as played stays as it is.", { action: { label: "Change a copy", act } });
    desk.notice.element.scrollIntoView({ block: "nearest" });
  }

  #drawMarks() {
    const { node } = this.#desk;
    for (const [index, element] of this.#marks.entries()) {
      element.disabled = !node.move;
      element.ariaPressed = String(markOf(node) === MARKS[index]);
    }
  }
}

/**
 * @param {Desk} desk
 * @param {"preface" | "comments"} kind
 * @param {string} place Where it stands to the move, in a word.
 * @param {number} rows
 */
function commentField(desk, kind, place, rows) {
  const label = el("span");
  const text = el("textarea", { class: "input", rows, maxlength: LONGEST_COMMENT });
  const name = () => `Comment ${place} ${desk.node.name}`;
  const write = () => {
    desk.node[kind] = [text.value.trim()].filter(Boolean);
    desk.node.stamp++;
  };
  text.addEventListener("input", () => desk.change(name(), write, { run: `${kind} ${desk.node.id}` }));
  desk.on(["step"], () => {
    label.textContent = name();
    text.value = desk.node[kind].join(" ");
  });
  return el("label", { class: "field" }, label, text);
}
