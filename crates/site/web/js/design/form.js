// The form: the game and its name, the pieces, the board and the rules. Its fields follow from the server's keys.

import { el } from "../dom.js";
import { CODE } from "../forms.js";
import { BOARD_PATHS, boardFields } from "./board.js";
import { checkRadio, folding, keyRow, radios, section, textField } from "./fields.js";
import { piecesTable } from "./pieces.js";
import { isCaption, UNNAMED } from "./values.js";

/** @import { Design } from "./design.js" */
/** @import { Field } from "./values.js" */

/** Above the longest name that the rules take, so that they do the refusing. */
const MAX_NAME_CHARS = 100;

const isOfPiece = (/** @type {Field} */ { role }) => role !== null;
const isOfBoard = (/** @type {Field} */ { path }) => BOARD_PATHS.includes(path);
const isRule = (/** @type {Field} */ field) => ![isCaption, isOfPiece, isOfBoard].some((is) => is(field));

/** @param {Design} design */
export function formSections(design) {
  return [
    section(design, { title: "Game", kind: "name", holds: () => false }, ...gameFields(design)),
    section(design, { title: "Pieces", kind: "pieces", holds: isOfPiece }, ...piecesTable(design)),
    section(design, { title: "Rules", kind: "rules", holds: isRule }, ...ruleFields(design)),
    section(design, { title: "Board", kind: "start", holds: isOfBoard }, boardFields(design)),
  ];
}

/** @param {Design} design */
function gameFields(design) {
  const { bases, fields } = design;
  const base = radios(
    "Based on",
    "base",
    bases.map(({ variant, title }) => [variant, title]),
    (variant) => design.setBase(bases.find((one) => one.variant === variant) ?? bases[0]),
  );
  design.watch(() => checkRadio(base, design.base.variant));
  const name = el("input", { ...CODE, class: "input", maxlength: MAX_NAME_CHARS, placeholder: UNNAMED });
  const captions = Object.values(fields).filter((field) => isCaption(field) && field.path !== "name");
  const rows = new Map(captions.map(({ path, label }) => [path, textField(design, path, label)]));
  return [
    el(
      "div",
      { class: "design-pair" },
      base,
      textField(design, "name", "Name (letters, digits, - and _)", name),
    ),
    ...folding(design, "Title and credit", rows, () => false),
  ];
}

/** @param {Design} design */
function ruleFields(design) {
  const rules = Object.values(design.fields).filter(isRule);
  const isBasic = (/** @type {string} */ path) => {
    const { variant, has_hit_points } = design.ruleset;
    // Whoever gives chess hit points must next ask whether a survivor hits back.
    if (path === "rules.retaliation" && variant === "chess") return has_hit_points;
    return design.fields[path].basic_in.includes(variant);
  };
  return folding(
    design,
    "More rules",
    new Map(rules.map(({ path }) => [path, keyRow(design, path)])),
    isBasic,
  );
}
