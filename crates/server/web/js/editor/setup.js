// The game, and all of a position that is not its pieces.

import { el } from "../dom.js";
import { choices, field } from "../forms.js";
import { numberField } from "../ui/number-field.js";
import { rulesetTitle } from "../words.js";
import { RIGHTS } from "./draft.js";
import { hasCastling } from "./judge.js";
import { KEY_HELP } from "./keys.js";

/** @import { Ruleset } from "../types.js" */
/** @import { Editor } from "./editor.js" */
/** @import { Judge } from "./judge.js" */

/** The most plies that any ruleset's counter runs to. */
const MAX_COUNTER = 1000;
const MAX_MOVE_NUMBER = 9999;

/**
 * @param {Editor} editor
 * @param {Judge} judge
 * @param {Ruleset[]} rulesets
 */
export function setupFields(editor, judge, rulesets) {
  const counts = el(
    "div",
    { class: "editor-counts" },
    countField(editor, "Counter", "counter", { min: 0, max: MAX_COUNTER }),
    countField(editor, "Move number", "moveNumber", { min: 1, max: MAX_MOVE_NUMBER }),
    el("small", { class: "soft" }, "The counter is the plies since a pawn's move, an attack or a death."),
  );
  const keys = KEY_HELP.flatMap(([key, use]) => [el("dt", {}, key), el("dd", {}, use)]);
  return [
    gameField(editor, rulesets),
    turnField(editor),
    castlingField(editor, judge),
    counts,
    el("details", { class: "editor-keys" }, el("summary", {}, "Keyboard"), el("dl", {}, ...keys)),
  ];
}

/**
 * @param {Editor} editor
 * @param {Ruleset[]} rulesets
 */
function gameField(editor, rulesets) {
  const select = el(
    "select",
    { class: "input" },
    ...rulesets.map((one) => el("option", {}, rulesetTitle(one))),
  );
  select.addEventListener("change", () => editor.setRuleset(rulesets[select.selectedIndex]));
  editor.watch(() => {
    select.selectedIndex = rulesets.indexOf(editor.ruleset);
  });
  return field("Game", select);
}

/** @param {Editor} editor */
function turnField(editor) {
  const element = choices(
    "Side to move",
    "turn",
    [
      ["white", "White"],
      ["black", "Black"],
    ],
    "white",
  );
  const [white, black] = element.querySelectorAll("input");
  element.addEventListener("change", () => editor.edit({ turn: black.checked ? "black" : "white" }));
  editor.watch(() => {
    (editor.draft.turn === "white" ? white : black).checked = true;
  });
  return element;
}

/**
 * @param {Editor} editor
 * @param {Judge} judge
 */
function castlingField(editor, judge) {
  const boxes = [...RIGHTS].map((right) => el("input", { type: "checkbox", value: right }));
  const cells = ["White", "Black"].flatMap((side, row) => [
    el("span", { "aria-hidden": "true" }, side),
    ...["O-O", "O-O-O"].map((wing, column) =>
      el("label", {}, Object.assign(boxes[2 * row + column], { ariaLabel: `${side} ${wing}` }), wing),
    ),
  ]);
  const hint = el("small", { class: "soft" }, "Each needs its king and rook on their first squares.");
  const element = el(
    "fieldset",
    { class: "field" },
    el("legend", {}, "Castling"),
    el("div", { class: "editor-castling" }, ...cells),
    hint,
  );
  element.addEventListener("change", () => {
    editor.edit({ castling: boxes.map((box) => (box.checked ? box.value : "")).join("") });
  });
  judge.watch(() => {
    element.hidden = !hasCastling(editor.ruleset);
    for (const box of boxes) {
      box.disabled = !judge.possibleRights.includes(box.value);
      box.checked = !box.disabled && editor.draft.castling.includes(box.value);
    }
    hint.hidden = boxes.every((box) => !box.disabled);
  });
  return element;
}

/**
 * @param {Editor} editor
 * @param {string} label
 * @param {"counter" | "moveNumber"} key
 * @param {{min: number, max: number}} range
 */
function countField(editor, label, key, range) {
  const onInput = (/** @type {string} */ text) => editor.edit({ [key]: text.replace(/\s/g, "") }, key);
  const { element, input } = numberField(label, { ...range, onInput });
  const show = () => {
    if (document.activeElement !== input) input.value = editor.draft[key];
  };
  editor.watch(show);
  input.addEventListener("blur", show);
  return el("div", { class: "field" }, el("span", {}, label), element);
}
