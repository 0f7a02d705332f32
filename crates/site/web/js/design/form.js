// The form: the game and name, the pieces, the switches and the starting position.

import { pieceImage } from "../board/art.js";
import { Board } from "../board/board.js";
import { el } from "../dom.js";
import { draftOf as positionOf, soundFen } from "../editor/draft.js";
import { CODE, choices } from "../forms.js";
import { linkTo } from "../links.js";
import { pastedQuery } from "../pasted-link.js";
import { ROLES } from "../sides.js";
import { aim, linkButton, MAX_FEN_CHARS } from "../ui/workbench.js";
import { capitalised, explained } from "../words.js";
import { faultOf, numberSetting, section, setting, textField } from "./fields.js";
import { presetButtons } from "./presets.js";
import { UNNAMED } from "./values.js";

/** @import { Key, Role } from "../types.js" */
/** @import { Design } from "./design.js" */
/** @import { Base } from "./values.js" */

/** Above the longest name that the rules take, so that they do the refusing. */
const MAX_NAME_CHARS = 100;

/** @param {Design} design */
export function formSections(design) {
  const forEachBase = (/** @type {(base: Base) => HTMLElement} */ build) => {
    const parts = new Map(design.bases.map((base) => [base, build(base)]));
    const holder = el("div");
    design.watch(() => {
      const part = parts.get(design.base);
      if (part && !part.parentNode) holder.replaceChildren(part);
    });
    return holder;
  };
  const switches = (/** @type {Base} */ base) =>
    el(
      "div",
      {},
      ...base.keys.filter(({ table }) => table === "rules").map((one) => switchRow(design, base, one)),
    );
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
  return el(
    "div",
    { class: "design-pair" },
    base,
    textField(design, "name", "Name (letters, digits, - and _)", name),
  );
}

/**
 * @param {Design} design
 * @param {Base} base
 */
function piecesTable(design, base) {
  const keysOf = (/** @type {Role} */ role) => base.keys.filter((key) => key.role === role);
  const row = (/** @type {Role} */ role) => {
    const name = capitalised(base.pieces[role].name);
    const image = el("img", { class: "piece-tile", src: pieceImage("white", role, base), alt: "" });
    const words = el("span", {}, name, el("small", {}, capitalised(base.pieces[role].moves)));
    const numbers = keysOf(role).map(({ path }) => numberSetting(design, base, path));
    return el(
      "tbody",
      {},
      el(
        "tr",
        {},
        el("th", { scope: "row" }, el("div", {}, image, words)),
        ...numbers.map(({ element }) => el("td", {}, element)),
      ),
      el("tr", {}, el("td", { colspan: 1 + numbers.length }, ...numbers.map(({ problem }) => problem))),
    );
  };
  const headings = ["Piece", ...keysOf("pawn").map(({ label }) => capitalised(label))].map((name) =>
    el("th", { scope: "col" }, name),
  );
  return el("table", {}, el("thead", {}, el("tr", {}, ...headings)), ...ROLES.map(row));
}

/**
 * @param {Design} design
 * @param {Base} base
 * @param {Key} rule
 */
function switchRow(design, base, rule) {
  const { path, label, help } = rule;
  const { element, problem } =
    rule.type === "choice"
      ? choiceSetting(design, path, label, rule.choices)
      : numberSetting(design, base, path);
  return el("div", { class: "design-switch" }, el("p", {}, label, el("small", {}, help)), element, problem);
}

/**
 * @param {Design} design
 * @param {string} key
 * @param {string} label
 * @param {string[]} words
 */
function choiceSetting(design, key, label, words) {
  const control = choices(
    label,
    key,
    words.map((word) => [word, capitalised(word.replaceAll("-", " "))]),
    "",
  );
  control.firstElementChild?.classList.add("visually-hidden");
  for (const radio of control.querySelectorAll("input")) {
    radio.addEventListener("change", () => design.edit(label, { [key]: radio.value }));
    design.watch(() => {
      radio.checked = design.draft[key] === radio.value;
    });
  }
  return { element: setting(design, key, label, control), problem: faultOf(design, key, control) };
}

/** @param {Design} design */
function startFields(design) {
  const frame = el("div", { role: "img", "aria-label": "The starting position" });
  const board = new Board(frame, { ruleset: design.ruleset, still: true });
  const input = el("textarea", { ...CODE, rows: 3, maxlength: MAX_FEN_CHARS });
  input.addEventListener("input", () => {
    const linked = pastedQuery(input.value)?.get("fen");
    if (linked) input.value = linked;
  });
  const over = el("p", { class: "notice field-problem" });
  const edit = linkButton("Set it up in the editor", "pointer");
  design.watch(() => {
    const { ruleset, base, draft, faults, failure, outcome, isPending } = design;
    const fen = draft.start.trim() || base.start;
    if (ruleset !== board.state.ruleset) board.setRuleset(ruleset);
    board.show({ fen: soundFen(positionOf(fen, ruleset), ruleset) });
    input.placeholder = base.start;
    over.textContent = outcome ? `This start is already over. ${explained(outcome.text)}` : "";
    // The editor brings back only what the link takes to it.
    const isRestSound = !isPending && !failure && Object.keys(faults).every((key) => key === "start");
    aim(edit, isRestSound ? linkTo("/editor", { ruleset, fen }, { for: "design" }) : null);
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
    el("div", { class: "stack" }, help, edit, textField(design, "start", "FEN", input), over),
  );
}
