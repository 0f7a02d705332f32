// The table of pieces: their basic numbers, and under each piece its editor.

import { pieceImage } from "../board/art.js";
import { el, icon } from "../dom.js";
import { COLORS, kindOf, ROLES } from "../sides.js";
import { showProblem } from "../ui/workbench.js";
import { capitalised } from "../words.js";
import { setting, warningsOf } from "./fields.js";
import { fetchEditors } from "./later.js";
import { pieceName, piecePath } from "./values.js";

/** @import { Color, Role } from "../types.js" */
/** @import { Design } from "./design.js" */
/** @import { Field } from "./values.js" */
/** @typedef {Color | null} Side Null is both. */

/** @param {Design} design */
export function piecesTable(design) {
  const columns = Object.values(design.fields).filter(
    ({ role, side, basic_in }) => role === "pawn" && !side && basic_in.length > 0,
  );
  const headings = ["Piece", ...columns.map(({ label }) => capitalised(label))].map((name) =>
    el("th", { scope: "col" }, name),
  );
  const bodies = ROLES.map((role) => new PieceRows(design, role, columns).element);
  return [
    el("p", { class: "soft" }, "Press a piece to change how it moves, fights and looks."),
    el("table", {}, el("thead", {}, el("tr", {}, ...headings)), ...bodies),
  ];
}

/**
 * Whether the draft gives either side anything of its own for a piece.
 * @param {Design} design
 * @param {Role} role
 */
export function isSplit({ draft, fields }, role) {
  return Object.keys(draft).some((path) => fields[path].role === role && fields[path].side);
}

/** One row for both sides, or one for each where they differ. */
class PieceRows {
  #design;
  #role;
  #columns;
  /** @type {Side | undefined} Whose piece the editor is open on. */
  #editing;
  /** @type {Map<Side, HTMLElement[]>} Made when they are first shown, like the editors. */
  #rows = new Map();
  /** @type {Map<Side, HTMLElement>} */
  #editors = new Map();
  #holder;
  #faults = el("p", { class: "notice error field-problem", role: "alert" });

  /**
   * @param {Design} design
   * @param {Role} role
   * @param {Field[]} columns
   */
  constructor(design, role, columns) {
    this.#design = design;
    this.#role = role;
    this.#columns = columns.map(({ name }) => name);
    this.#holder = el("div");
    const warnings = warningsOf(design, (path) => design.fields[path]?.role === role);
    this.element = el("tbody", {}, this.#wideRow(this.#holder, this.#faults, warnings));
    design.watch(() => this.#render());
  }

  /** @param {Side | undefined} side */
  async #edit(side) {
    if (side !== undefined && !this.#editors.has(side)) {
      const { pieceEditor } = await fetchEditors();
      const piece = { role: this.#role, side, elsewhere: this.#columns };
      const open = (/** @type {Side} */ other) => this.#switchTo(other);
      if (!this.#editors.has(side)) this.#editors.set(side, pieceEditor(this.#design, piece, open));
    }
    this.#editing = side;
    this.#render();
  }

  /** @param {Side} side */
  async #switchTo(side) {
    await this.#edit(side);
    const chosen = this.#holder.querySelector(".piece-sides :checked");
    if (chosen instanceof HTMLElement) chosen.focus({ preventScroll: true });
  }

  #render() {
    const [design, role] = [this.#design, this.#role];
    if (this.#editing === null && isSplit(design, role)) return void this.#edit("white");
    const sides = this.#editing || isSplit(design, role) ? COLORS : [null];
    for (const side of sides.filter((one) => !this.#rows.has(one))) {
      this.#rows.set(side, this.#rowsOf(side));
      this.element.lastElementChild?.before(...(this.#rows.get(side) ?? []));
    }
    for (const [side, rows] of this.#rows) {
      for (const row of rows) row.hidden = !sides.some((one) => one === side);
      rows[0].querySelector("button")?.setAttribute("aria-expanded", String(this.#editing === side));
    }
    const editor = this.#editing === undefined ? undefined : this.#editors.get(this.#editing);
    if (this.#holder.firstChild !== (editor ?? null))
      this.#holder.replaceChildren(...(editor ? [editor] : []));

    const isOutOfSight = (/** @type {Field} */ field) =>
      field.role === role &&
      (this.#columns.includes(field.name)
        ? !sides.some((one) => one === field.side)
        : field.side !== this.#editing);
    const unseen = Object.keys(design.faults).filter((path) => isOutOfSight(design.fields[path]));
    const text = unseen.map((path) => `${design.labelOf(path)}: ${design.faults[path]}`).join(" ");
    if (this.#faults.textContent !== text) this.#faults.textContent = text;
  }

  /** @param {Side} side */
  #rowsOf(side) {
    const [design, role, color] = [this.#design, this.#role, side ?? "white"];
    const [image, name, moves] = [el("img", { class: "piece-tile", alt: "" }), el("span"), el("small")];
    const opener = el(
      "button",
      { type: "button" },
      image,
      el("span", {}, el("b", {}, name, icon("edit")), moves),
    );
    opener.addEventListener("click", () =>
      this.#edit(this.#editing === side ? undefined : side).catch(showProblem),
    );
    design.watch(() => {
      const { ruleset } = design;
      image.src = pieceImage(color, role, ruleset);
      name.textContent = pieceName(role, side, ruleset);
      moves.textContent = capitalised(kindOf({ color, role }, ruleset).moves);
      opener.ariaLabel = `Edit ${name.textContent}`;
      const isInEditor = (/** @type {string} */ path) =>
        path.includes(piecePath(role, null)) && !this.#columns.includes(design.fields[path].name);
      const isChanged = Object.keys(design.draft).some((path) => isInEditor(path) && design.isChanged(path));
      opener.classList.toggle("changed", isChanged);
    });
    const numbers = this.#columns.map((key) => setting(design, piecePath(role, side) + key));
    const cells = numbers.map(({ element }) => el("td", {}, element));
    return [
      el("tr", { class: "piece-row" }, el("th", { scope: "row" }, opener), ...cells),
      this.#wideRow(...numbers.map(({ problem }) => problem)),
    ];
  }

  /** @param {HTMLElement[]} content */
  #wideRow(...content) {
    return el("tr", {}, el("td", { colspan: 1 + this.#columns.length }, ...content));
  }
}
