// The form: the game and name, the pieces, the switches and the starting position.

import { pieceImage } from "../board/art.js";
import { Board } from "../board/board.js";
import { el } from "../dom.js";
import { fenOf, draftOf as positionOf } from "../editor/draft.js";
import { CODE, choices, field } from "../forms.js";
import { linkTo } from "../links.js";
import { ROLES } from "../sides.js";
import { aim, linkButton, MAX_FEN_CHARS } from "../ui/workbench.js";
import { capitalised } from "../words.js";
import { SWITCHES, UNNAMED } from "./draft.js";
import { numberSetting, section, setting, showIn } from "./fields.js";
import { presetButtons } from "./presets.js";

/** @import { Role, Ruleset } from "../types.js" */
/** @import { Design } from "./design.js" */
/** @import { Switch } from "./draft.js" */

/** Above the longest name that the rules take, so that they do the refusing. */
const MAX_NAME_CHARS = 100;

/** @param {Design} design */
export function formSections(design) {
  const forEachBase = (/** @type {(base: Ruleset) => HTMLElement} */ build) => {
    const parts = new Map(design.bases.map((base) => [base, build(base)]));
    const holder = el("div");
    design.watch(() => {
      const part = parts.get(design.base);
      if (part && !part.parentNode) holder.replaceChildren(part);
    });
    return holder;
  };
  const switches = (/** @type {Ruleset} */ { variant }) =>
    el("div", {}, ...SWITCHES[variant].map((one) => switchRow(design, one)));
  return [
    section(design, "Game", "name", gameFields(design), presetButtons(design)),
    section(
      design,
      "Pieces",
      "pieces",
      forEachBase((base) => piecesTable(design, base)),
    ),
    section(design, "Rules", "rules", forEachBase(switches)),
    section(design, "Starting position", "start", startFields(design)),
  ];
}

/** @param {Design} design */
function gameFields(design) {
  const { bases } = design;
  const base = choices(
    "Based on",
    "base",
    bases.map(({ variant, title }) => [variant, title]),
    "",
  );
  for (const [index, radio] of base.querySelectorAll("input").entries()) {
    radio.addEventListener("change", () => design.setBase(bases[index]));
    design.watch(() => {
      radio.checked = design.base === bases[index];
    });
  }
  const name = el("input", { ...CODE, class: "input", maxlength: MAX_NAME_CHARS, placeholder: UNNAMED });
  name.addEventListener("input", () => design.edit({ name: name.value }));
  showIn(design, "name", name);
  return el("div", { class: "design-pair" }, base, field("Name (letters, digits, - and _)", name));
}

/**
 * @param {Design} design
 * @param {Ruleset} base
 */
function piecesTable(design, base) {
  const row = (/** @type {Role} */ role) => {
    const name = capitalised(base.pieces[role].name);
    const image = el("img", { class: "piece-tile", src: pieceImage("white", role, base), alt: "" });
    const words = el("span", {}, name, el("small", {}, capitalised(base.pieces[role].moves)));
    return el(
      "tr",
      {},
      el("th", { scope: "row" }, el("div", {}, image, words)),
      el("td", {}, numberSetting(design, `pieces.${role}.hp`, `${name} HP`, { min: 1, max: 99 })),
      el("td", {}, numberSetting(design, `pieces.${role}.attack`, `${name} attack`, { min: 0, max: 99 })),
    );
  };
  const headings = ["Piece", "HP", "Attack"].map((name) => el("th", { scope: "col" }, name));
  return el("table", {}, el("thead", {}, el("tr", {}, ...headings)), el("tbody", {}, ...ROLES.map(row)));
}

/**
 * @param {Design} design
 * @param {Switch} rule
 */
function switchRow(design, { key, label, help, range, options = [] }) {
  const path = `rules.${key}`;
  const control = range
    ? numberSetting(design, path, label, range)
    : choiceSetting(design, path, label, options);
  return el("div", { class: "design-switch" }, el("p", {}, label, el("small", {}, help)), control);
}

/**
 * @param {Design} design
 * @param {string} key
 * @param {string} label
 * @param {[string, string][]} options
 */
function choiceSetting(design, key, label, options) {
  const control = choices(label, key, options, "");
  control.firstElementChild?.classList.add("visually-hidden");
  for (const radio of control.querySelectorAll("input")) {
    radio.addEventListener("change", () => design.edit({ [key]: radio.value }));
    design.watch(() => {
      radio.checked = design.draft[key] === radio.value;
    });
  }
  return setting(design, key, label, control);
}

/** @param {Design} design */
function startFields(design) {
  const frame = el("div", { role: "img", "aria-label": "The starting position" });
  const board = new Board(frame, { ruleset: design.ruleset, still: true });
  const input = el("textarea", { ...CODE, rows: 3, maxlength: MAX_FEN_CHARS });
  input.addEventListener("input", () => design.edit({ start: input.value }));
  showIn(design, "start", input);
  const edit = linkButton("Set it up in the editor", "pointer");
  design.watch(() => {
    const { ruleset, base, draft, refusal } = design;
    const fen = draft.start.trim() || base.start;
    if (ruleset !== board.state.ruleset) board.setRuleset(ruleset);
    board.show({ fen: fenOf(positionOf(fen, ruleset), ruleset) });
    input.placeholder = base.start;
    const areNumbersSound = !refusal || refusal.key === "start";
    aim(edit, areNumbersSound ? linkTo("/editor", { ruleset, fen }, { for: "design" }) : null);
  });
  const help = el(
    "p",
    { class: "soft" },
    "Any pieces, wounded or not, with one king a side. Blank is the usual set-up.",
  );
  return el(
    "div",
    { class: "design-pair" },
    frame,
    el("div", { class: "stack" }, help, edit, field("FEN", input)),
  );
}
