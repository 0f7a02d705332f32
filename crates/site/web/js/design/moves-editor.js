// A piece's moves and attack lines, as a picture to press and as Betza text. Each follows the other.

import { pieceImage, sign } from "../board/art.js";
import { el } from "../dom.js";
import { CODE, field, setValue } from "../forms.js";
import { kindOf } from "../sides.js";
import { button } from "../ui/buttons.js";
import { betzaOf, distanceOf, isOblique, pressed, REACH, reaches, slideTo, TO_THE_EDGE } from "./drawing.js";
import { checkedIn, faultOf, radios } from "./fields.js";
import { PressGrid } from "./press-grid.js";
import { DRAWN, piecePath } from "./values.js";

/** @import { Role } from "../types.js" */
/** @import { Design } from "./design.js" */
/** @import { Drawing, Layer, Offset, Symmetry } from "./drawing.js" */
/** @import { Side } from "./pieces.js" */

const MIDDLE = REACH + 1;
const MAX_BETZA_CHARS = 500;
/** @type {Layer[]} */
const LAYERS = ["moves", "attacks"];

/**
 * @param {Design} design
 * @param {Role} role
 * @param {Side} side
 */
export function movesEditor(design, role, side) {
  const [path, color] = [`${piecePath(role, side)}moves`, side ?? "white"];
  const brush = brushFields(path);
  /** @type {Map<string, Drawing>} What each text means that has been seen, so that no press waits for the rules. */
  const meanings = new Map();
  const drawing = () => meanings.get(design.textOf(path)) ?? kindOf({ color, role }, design.ruleset).lines;
  const draw = (/** @type {Drawing} */ lines) => {
    const text = DRAWN + betzaOf(lines);
    meanings.set(text, lines);
    design.edit(design.labelOf(path), { [path]: text });
  };
  const grid = new PressGrid("Its moves, with ahead at the top", "moves-grid", async (row, column) => {
    if (!meanings.has(design.textOf(path))) await design.settled();
    draw(pressed(drawing(), offsetAt(row, column), brush.read()));
  });
  grid.lay(2 * MIDDLE + 1, 2 * MIDDLE + 1, (row, column) => {
    const offset = offsetAt(row, column);
    return distanceOf(offset) > REACH ? !isOblique(offset) : distanceOf(offset) > 0;
  });
  const figure = el("img", { alt: "" });
  const middle = grid.element.children[grid.element.children.length >> 1];
  middle.append(figure);
  middle.className = "own";

  const betza = el("input", { ...CODE, maxlength: MAX_BETZA_CHARS, placeholder: "No moves" });
  betza.addEventListener("input", () => design.type(path, betza.value));
  design.watch(() => {
    const text = design.textOf(path);
    if (!design.isPending && design.isAccepted)
      meanings.set(text, kindOf({ color, role }, design.ruleset).lines);
    if (!text.startsWith(DRAWN)) setValue(betza, text);
    figure.src = pieceImage(color, role, design.ruleset);
    for (const [row, buttons] of grid.buttons.entries()) {
      for (const [column, square] of buttons.entries())
        square && mark(square, offsetAt(row, column), drawing());
    }
  });
  const key = el(
    "p",
    { class: "moves-key", "aria-hidden": "true" },
    el("span", { class: "moves" }),
    "moves",
    el("span", { class: "attacks" }),
    "attacks",
  );
  const clear = button("Clear", () => draw({ moves: [], attacks: [] }));
  const help = "Press a square for a step or a leap, and an arrow for a slide. Press again to take it away.";
  return el(
    "div",
    { class: "moves-editor" },
    el("p", { class: "soft" }, help),
    el("div", {}, grid.element, key),
    el(
      "div",
      { class: "stack" },
      ...brush.fields,
      el(
        "div",
        {},
        el("div", { class: "moves-text" }, field("In Betza notation", betza), clear),
        faultOf(design, path, betza),
      ),
    ),
  );
}

/** @param {string} name */
function brushFields(name) {
  const layers = radios("A press is for", `${name}-layers`, [
    ["both", "Both"],
    ["moves", "Moving"],
    ["attacks", "Attacking"],
  ]);
  const symmetry = radios("And goes", `${name}-symmetry`, [
    ["all", "All round"],
    ["mirrored", "Mirrored"],
    ["one", "One way"],
  ]);
  symmetry.append(el("small", {}, "Leaps like a knight's always come in pairs, left and right."));
  const lengths = [6, 5, 4, 3, 2].map((length) => el("option", { value: length }, `Up to ${length} squares`));
  const range = el(
    "select",
    { class: "input" },
    el("option", { value: TO_THE_EDGE }, "To the edge"),
    ...lengths,
  );
  const read = () => ({
    layers: LAYERS.filter((layer) => ["both", layer].includes(checkedIn(layers))),
    symmetry: /** @type {Symmetry} */ (checkedIn(symmetry)),
    range: Number(range.value),
  });
  return { fields: [layers, symmetry, field("An arrow slides", range)], read };
}

/**
 * @param {number} row
 * @param {number} column
 * @returns {Offset}
 */
function offsetAt(row, column) {
  return [column - MIDDLE, MIDDLE - row];
}

/**
 * @param {HTMLButtonElement} square
 * @param {Offset} offset
 * @param {Drawing} drawing
 */
function mark(square, offset, drawing) {
  const [right, ahead] = offset;
  const distance = distanceOf(offset);
  const isArrow = distance > REACH;
  const layers = LAYERS.filter((layer) => reaches(drawing[layer], offset));
  const ranges = layers.map((layer) => slideTo(drawing[layer], offset));
  const slide = Math.max(0, ...ranges);
  const isOnSlide = slide > 1 && slide >= distance;
  const looks = [
    isArrow ? "arrow" : (right + ahead) % 2 ? "light" : "dark",
    isOnSlide && "slide",
    right * ahead !== 0 && "slanted",
    ...layers,
  ];
  square.className = looks.filter(Boolean).join(" ");
  square.style.setProperty("--heading", `${Math.atan2(right, ahead)}rad`);
  square.dataset.range = isArrow && slide > 1 && slide < TO_THE_EDGE ? String(slide) : "";
  if (isArrow && !square.firstChild) square.append(sign("arrow"));

  const way = (/** @type {number} */ count, /** @type {string[]} */ ...words) =>
    count !== 0 && `${isArrow ? "" : `${Math.abs(count)} `}${words[count > 0 ? 0 : 1]}`;
  const place = [way(ahead, "ahead", "back"), way(right, "right", "left")].filter(Boolean).join(" ");
  const extent = (/** @type {number} */ range) => (range < TO_THE_EDGE ? ` up to ${range}` : " to the edge");
  const state = layers.map((layer, index) => layer + (isArrow ? extent(ranges[index]) : "")).join(" and ");
  square.ariaLabel = `${isArrow ? "Slide " : ""}${place}: ${state || "nothing"}`;
}
