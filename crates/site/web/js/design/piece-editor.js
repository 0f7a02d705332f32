// All of one piece but its basic numbers: its moves, how it fights, and what it is called and looks like.

import { FIGURES, figureImage, pieceImage } from "../board/art.js";
import { el } from "../dom.js";
import { COLORS, kindOf } from "../sides.js";
import { button } from "../ui/buttons.js";
import { capitalised } from "../words.js";
import { checkRadio, keyRow, radios, textField } from "./fields.js";
import { movesEditor } from "./moves-editor.js";
import { isSplit } from "./pieces.js";
import { pieceName, piecePath } from "./values.js";

/** @import { Role } from "../types.js" */
/** @import { Design } from "./design.js" */
/** @import { Side } from "./pieces.js" */

const BOTH = "both";
const MAX_TITLE_CHARS = 60;
/** The keys that have more than a row. */
const DRAWN_APART = ["moves", "title", "figure"];

/**
 * @param {Design} design
 * @param {{role: Role, side: Side, elsewhere: string[]}} piece `elsewhere` names the keys that the table has.
 * @param {(side: Side) => void} onSide
 */
export function pieceEditor(design, { role, side, elsewhere }, onSide) {
  const prefix = piecePath(role, side);
  const kind = () => kindOf({ color: side ?? "white", role }, design.ruleset);
  const title = el("input", { class: "input", maxlength: MAX_TITLE_CHARS });
  const summary = el("p", { class: "piece-summary" });
  const keys = Object.values(design.fields).filter(
    ({ path, name }) => path.startsWith(prefix) && ![...elsewhere, ...DRAWN_APART].includes(name),
  );
  // How it attacks follows from its attack lines, so that comes first.
  keys.sort((a, b) => Number(b.type === "choice") - Number(a.type === "choice"));
  const rows = keys.map(({ path }) => keyRow(design, path));
  const element = el(
    "div",
    { class: "piece-editor", role: "group" },
    sidesField(design, role, side, onSide),
    movesEditor(design, role, side),
    summary,
    el(
      "div",
      { class: "piece-look" },
      textField(design, `${prefix}title`, "Title", title),
      figures(design, role, side),
    ),
    el("div", {}, ...rows),
  );
  design.watch(() => {
    const { moves, style, summary: fighting } = kind();
    element.ariaLabel = pieceName(role, side, design.ruleset);
    title.placeholder = capitalised(design.fallbackOf(`${prefix}title`) || design.base.pieces[role].name);
    summary.replaceChildren(el("b", {}, "Moves: "), `${moves.replace(/\.$/, "")}. `, fighting);
    for (const [index, { name, path }] of keys.entries()) {
      const isIdle = (name === "reach" && style !== "strike") || (name === "turns" && role === "pawn");
      rows[index].hidden = isIdle && !design.isChanged(path);
    }
  });
  return element;
}

/**
 * @param {Design} design
 * @param {Role} role
 * @param {Side} side
 * @param {(side: Side) => void} onSide
 */
function sidesField(design, role, side, onSide) {
  /** @type {["both" | "white" | "black", string][]} */
  const options = [
    [BOTH, "Both sides"],
    ["white", "White"],
    ["black", "Black"],
  ];
  const sides = radios("", `${piecePath(role, side)}side`, options, (chosen) => {
    // Each side has an editor of its own, and this one stays this side's.
    checkRadio(sides, side ?? BOTH);
    onSide(chosen === BOTH ? null : chosen);
  });
  sides.ariaLabel = "Whose piece";
  checkRadio(sides, side ?? BOTH);

  const ofRole = () => Object.keys(design.draft).filter((path) => design.fields[path].role === role);
  const share = button("Use for both", () => {
    const own = ofRole().filter((path) => design.fields[path].side);
    const shared = own
      .filter((path) => design.fields[path].side === side)
      .map((path) => [piecePath(role, null) + design.fields[path].name, design.draft[path]]);
    const edits = Object.fromEntries([...own.map((path) => [path, undefined]), ...shared]);
    design.edit(`Give both sides the ${side} ${role}`, edits);
    onSide(null);
  });
  const reset = button("Reset", () => design.reset(`Reset the ${role}`, ofRole()), {
    kind: "quiet",
    symbol: "restart",
  });
  reset.ariaLabel = `Reset the ${role}`;
  design.watch(() => {
    const differ = isSplit(design, role);
    sides.querySelectorAll("input")[0].disabled = differ;
    share.hidden = !COLORS.some((color) => color === side);
    share.disabled = !differ;
    reset.disabled = ofRole().length === 0;
  });
  return el("div", { class: "piece-sides" }, sides, share, reset);
}

/**
 * @param {Design} design
 * @param {Role} role
 * @param {Side} side
 */
function figures(design, role, side) {
  const [path, color] = [`${piecePath(role, side)}figure`, side ?? "white"];
  const image = (/** @type {string} */ name) =>
    el("img", { src: figureImage(color, name), alt: capitalised(name), title: capitalised(name) });
  const usual = () => design.fallbackOf(path) || design.base.pieces[role].figure;
  const element = radios(
    "Figure",
    path,
    FIGURES.map((name) => [name, image(name)]),
    (name) => design.edit(design.labelOf(path), { [path]: name === usual() ? undefined : name }, path),
  );
  element.classList.add("piece-figures");
  design.watch(() => {
    const name = design.draft[path] || usual();
    const shown = figureImage(color, name) ?? pieceImage(color, role, design.base);
    checkRadio(element, FIGURES.find((one) => figureImage(color, one) === shown) ?? "");
  });
  return element;
}
