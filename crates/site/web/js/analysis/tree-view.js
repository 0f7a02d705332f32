// The move tree. It is cut into sheets, and a far one is drawn only when it is needed, so length costs little.

/** @import { Block } from "./blocks.js" */
/** @import { Desk } from "./desk.js" */
import { el } from "../dom.js";
import { drawBlock } from "./block-view.js";
import { blocksOf, keyOf } from "./blocks.js";

/** As in analysis-tree.css, which gives an empty sheet the height of this many rows. */
const SHEET_BLOCKS = 50;
/** Enough that a game of ordinary length is all there, to be searched and read out. */
const EAGER_SHEETS = 6;

export class TreeView {
  element = el("div", { class: "move-list tree", role: "group", "aria-label": "Moves", tabindex: 0 });
  /** @type {Block[]} */
  #blocks = [];
  /** @type {WeakMap<Element, string>} */
  #keys = new WeakMap();
  #nearby = new IntersectionObserver((sheets) => this.#approach(sheets), {
    root: this.element,
    rootMargin: "600px",
  });
  #desk;

  /**
   * @param {Desk} desk
   * @param {() => void} onMenu Called once a move has been chosen with the right button or a long press.
   */
  constructor(desk, onMenu) {
    this.#desk = desk;
    this.element.addEventListener("click", (event) => this.#choose(event));
    this.element.addEventListener("contextmenu", (event) => {
      if (!this.#choose(event)) return;
      event.preventDefault();
      onMenu();
    });
    desk.on(["close"], () => this.#lay([]));
    desk.on(["open", "edit"], () => this.#lay(blocksOf(desk.study.root)));
    desk.on(["step", "mode"], () => this.#reveal());
    new ResizeObserver(() => this.#reveal()).observe(this.element);
  }

  /** @param {Event} event */
  #choose({ target }) {
    const id = target instanceof Element && target.closest("button")?.dataset.id;
    const node = id && this.#desk.study.root.descendants.find((node) => node.id === Number(id));
    if (node) this.#desk.goTo(node);
    return Boolean(node);
  }

  /** @param {Block[]} blocks */
  #lay(blocks) {
    const wasInView = this.#isCurrentInView();
    this.#blocks = blocks;
    const sheets = this.element.children;
    const count = Math.ceil(blocks.length / SHEET_BLOCKS);
    for (const spare of [...sheets].slice(count)) {
      this.#nearby.unobserve(spare);
      spare.remove();
    }
    while (sheets.length < count) {
      this.#nearby.observe(this.element.appendChild(el("div", { class: "tree-sheet" })));
    }
    for (const [index, sheet] of [...sheets].entries()) {
      if (index < EAGER_SHEETS || sheet.hasChildNodes()) this.#fill(index);
    }
    // A review adds lines above the current move, which must not push it away or stop the user from scrolling.
    if (wasInView) this.#reveal();
    else this.#markCurrent();
  }

  /** @param {IntersectionObserverEntry[]} sheets */
  #approach(sheets) {
    for (const { target, isIntersecting } of sheets) {
      if (isIntersecting) this.#fill([...this.element.children].indexOf(target));
    }
  }

  /**
   * Blocks that have not changed are left in place, since one may be under the pointer.
   * @param {number} index
   */
  #fill(index) {
    const sheet = this.element.children[index];
    if (!sheet) return;
    const blocks = this.#blocks.slice(index * SHEET_BLOCKS, (index + 1) * SHEET_BLOCKS);
    const old = new Map([...sheet.children].map((child) => [this.#keys.get(child), child]));
    const wanted = blocks.map((block) => {
      const key = keyOf(block);
      const child = old.get(key) ?? drawBlock(block);
      old.delete(key);
      this.#keys.set(child, key);
      return child;
    });
    for (const child of old.values()) child.remove();
    for (const [place, child] of wanted.entries()) {
      if (sheet.children[place] !== child) sheet.insertBefore(child, sheet.children[place] ?? null);
    }
  }

  #markCurrent() {
    const current = this.element.querySelector(`[data-id="${this.#desk.node.id}"]`);
    this.element.querySelector("[aria-current]")?.removeAttribute("aria-current");
    current?.setAttribute("aria-current", "step");
    return current;
  }

  #isCurrentInView() {
    const move = this.element.querySelector("[aria-current]")?.getBoundingClientRect();
    const view = this.element.getBoundingClientRect();
    return move !== undefined && move.bottom > view.top && move.top < view.bottom;
  }

  #reveal() {
    const { node } = this.#desk;
    const sheet = Math.floor(this.#blocks.findIndex(({ nodes }) => nodes.includes(node)) / SHEET_BLOCKS);
    for (const index of [sheet - 1, sheet, sheet + 1]) this.#fill(index);
    const move = this.#markCurrent()?.getBoundingClientRect();
    const view = this.element.getBoundingClientRect();
    if (!move) this.element.scrollTop = 0;
    else if (move.top < view.top + move.height || move.bottom > view.bottom - move.height) {
      this.element.scrollTop += move.top + move.height / 2 - (view.top + view.height / 2);
    }
  }
}
