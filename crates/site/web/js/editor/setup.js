// The game, and all of a position that is not its pieces.

import { el } from "../dom.js";
import { choices, field } from "../forms.js";
import { numberField } from "../ui/number-field.js";
import { problemAt } from "../ui/workbench.js";
import { rulesetTitle } from "../words.js";
import { COUNTS, countFault, countOf, RIGHTS } from "./draft.js";
import { KEY_HELP } from "./keys.js";

/** @import { Ruleset } from "../types.js" */
/** @import { Editor } from "./editor.js" */
/** @import { Judge } from "./judge.js" */

/**
 * @param {Editor} editor
 * @param {Judge} judge
 * @param {Ruleset[]} offered
 * @param {Ruleset | null} design The one that the position is for.
 */
export function setupFields(editor, judge, offered, design) {
  const numbers = [countField(editor, judge, "counter"), countField(editor, judge, "moveNumber")];
  const counts = el(
    "div",
    { class: "editor-counts" },
    ...numbers.map(({ element }) => element),
    ...numbers.map(({ problem }) => problem),
    el("small", { class: "soft" }, "The counter is the plies since a pawn's move, an attack or a death."),
  );
  const keys = KEY_HELP.flatMap(([key, use]) => [el("dt", {}, key), el("dd", {}, use)]);
  return [
    gameField(editor, offered, design),
    turnField(editor),
    castlingField(editor, judge),
    counts,
    el("details", { class: "editor-keys" }, el("summary", {}, "Keyboard"), el("dl", {}, ...keys)),
  ];
}

/**
 * @param {Editor} editor
 * @param {Ruleset[]} offered
 * @param {Ruleset | null} design
 */
function gameField(editor, offered, design) {
  const select = el("select", { class: "input" });
  const hint = el("small", { class: "soft" }, "Your design keeps its own game and numbers.");
  /** @type {Map<string, Ruleset>} */
  let rulesets = new Map();
  select.addEventListener("change", () => editor.setRuleset(rulesets.get(select.value) ?? editor.ruleset));
  editor.watch(() => {
    const { ruleset, own } = editor.work;
    const wanted = new Map(
      [...offered, design ?? ruleset, own ?? ruleset, ruleset].map((one) => [one.toml, one]),
    );
    if ([...wanted.keys()].join() !== [...rulesets.keys()].join()) {
      rulesets = wanted;
      select.replaceChildren(
        ...[...wanted].map(([value, one]) => el("option", { value }, rulesetTitle(one))),
      );
    }
    select.value = ruleset.toml;
    hint.hidden = !design || design.toml === ruleset.toml;
  });
  return el("div", { class: "field" }, field("Game", select), hint);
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
  element.addEventListener("change", () =>
    editor.edit("Side to move", { turn: black.checked ? "black" : "white" }),
  );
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
    editor.edit("Castling", { castling: boxes.map((box) => (box.checked ? box.value : "")).join("") });
  });
  judge.watch(() => {
    element.hidden = !editor.ruleset.castling;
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
 * @param {Judge} judge
 * @param {keyof typeof COUNTS} key
 */
function countField(editor, judge, key) {
  const { label, range } = COUNTS[key];
  const onInput = (/** @type {string} */ text) => editor.edit(label, { [key]: countOf(key, text) }, key);
  const { element, input } = numberField(label, () => range, onInput);
  input.placeholder = input.value = String(range.min);
  const problem = problemAt(input);
  judge.watch(() => {
    const text = editor.draft[key];
    // What was typed stays for as long as it says what the position has.
    if (countOf(key, input.value) !== text) input.value = text;
    problem.say(judge.mayBlameFields ? countFault(key, text) : "");
  });
  return { element: el("div", { class: "field" }, el("span", {}, label), element), problem: problem.element };
}
