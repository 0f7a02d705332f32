// What goes with the board: both kings' HP, and the mark of the move that was just played.

/** @import { Desk } from "./desk.js" */
import { place, pointOf } from "../board/geometry.js";
import { el } from "../dom.js";
import { KingHp } from "../ui/king-hp.js";
import { markOf } from "./notes.js";

/**
 * @param {HTMLElement} element
 * @param {Desk} desk
 */
export function showKings(element, desk) {
  /** @type {KingHp[]} */
  let kings = [];
  desk.on(["open"], () => {
    kings = [new KingHp("white", desk.study.ruleset), new KingHp("black", desk.study.ruleset)];
    element.replaceChildren(...kings.map((king) => king.element));
  });
  desk.on(["step", "position"], () => {
    const { node, position } = desk;
    for (const king of kings)
      king.show({ fen: node.fen, danger: position?.danger ?? node.move?.danger ?? [] });
  });
}

/** @param {Desk} desk */
export function showMark(desk) {
  const layer = el("div", { class: "board-glyphs", "aria-hidden": "true" });
  desk.board.root.append(layer);
  desk.on(["step", "edit", "flip"], () => {
    const { node, board } = desk;
    const mark = markOf(node);
    layer.replaceChildren();
    if (!mark || !node.move) return;
    const { from, to, effects } = node.move;
    const square = effects.some(({ type }) => type === "moved") ? to : from;
    const note = el("div", { class: "note" }, el("b", { "data-tone": mark.tone }, mark.glyph));
    layer.append(place(note, pointOf(square, board.state)));
  });
}
