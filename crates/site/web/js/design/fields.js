// The parts that the design's form is made of, each tied to a path of the draft.

import { el } from "../dom.js";
import { CODE, choices, field, setValue } from "../forms.js";
import { ROLES } from "../sides.js";
import { button } from "../ui/buttons.js";
import { numberField } from "../ui/number-field.js";
import { problemAt } from "../ui/workbench.js";
import { capitalised, explained } from "../words.js";
import { itemsOf, NONE, OFF, pieceName } from "./values.js";

/** @import { Range } from "../ui/number-field.js" */
/** @import { Design } from "./design.js" */
/** @import { Field } from "./values.js" */

/** Above the longest texts that the rules take, so that they do the refusing. */
const MAX_CHARS = 500;
/** What a number begins at when it is turned on, unless some base has one. */
const FIRST_AMOUNT = 2;

/**
 * A card of the form, which can reset all its fields.
 * @param {Design} design
 * @param {{title: string, kind: string, holds: (field: Field) => boolean}} card
 * @param {Node[]} content
 */
export function section(design, { title, kind, holds }, ...content) {
  const paths = () => Object.keys(design.draft).filter((path) => holds(design.fields[path]));
  const label = `Reset the ${title.toLowerCase()}`;
  const reset = button("Reset", () => design.reset(label, paths()), { kind: "quiet", symbol: "restart" });
  reset.ariaLabel = label;
  design.watch(() => {
    reset.hidden = !paths().some((path) => design.isChanged(path));
  });
  const header = el("header", {}, el("h2", {}, title), reset);
  return el("section", { class: `card design-card design-${kind}`, "aria-label": title }, header, ...content);
}

/**
 * Shows the rows that matter, and folds the others away. No row moves while it could be in use.
 * @param {Design} design
 * @param {string} title The fold's.
 * @param {Map<string, HTMLElement>} rows By path.
 * @param {(path: string) => boolean} isBasic
 */
export function folding(design, title, rows, isBasic) {
  const [shown, folded, count] = [el("div"), el("div"), el("span", { class: "soft" })];
  const fold = el("details", { class: "design-fold" }, el("summary", {}, title, count), folded);
  const matters = (/** @type {[string, HTMLElement]} */ [path, row]) =>
    isBasic(path) ||
    design.isChanged(path) ||
    design.warnings.some(({ key }) => key === path) ||
    (shown.contains(row) && row.matches(":focus-within"));
  const sort = () => {
    if (fold.open) return;
    const wanted = [...rows].filter(matters).map(([, row]) => row);
    for (const [index, row] of wanted.entries()) {
      const next = wanted.slice(index + 1).find((other) => shown.contains(other));
      if (!shown.contains(row)) shown.insertBefore(row, next ?? null);
    }
    folded.replaceChildren(...[...rows.values()].filter((row) => !wanted.includes(row)));
    count.textContent = ` (${folded.children.length})`;
    fold.hidden = folded.children.length === 0;
  };
  design.watch(sort);
  fold.addEventListener("toggle", sort);
  return [shown, fold];
}

/**
 * Marks a control while its field is refused, and gives the message to put under it.
 * @param {Design} design
 * @param {string} path
 * @param {HTMLElement} control
 */
export function faultOf(design, path, control) {
  const { element, say } = problemAt(control);
  design.watch(() => say(design.faults[path]));
  return element;
}

/**
 * The rules' warnings about some of the keys.
 * @param {Design} design
 * @param {(path: string) => boolean} isWanted
 */
export function warningsOf(design, isWanted) {
  const element = el("p", { class: "notice field-problem field-warning" });
  design.watch(() => {
    const wanted = design.warnings.filter(({ key }) => key && isWanted(key));
    element.textContent = wanted.map(({ message }) => explained(message)).join(" ");
  });
  return element;
}

/**
 * @param {Design} design
 * @param {string} path
 * @param {string} caption
 * @param {HTMLInputElement | HTMLTextAreaElement} [input]
 */
export function textField(
  design,
  path,
  caption,
  input = el("input", { class: "input", maxlength: MAX_CHARS }),
) {
  input.addEventListener("input", () => design.type(path, input.value));
  design.watch(() => setValue(input, design.draft[path] ?? ""));
  return el("div", {}, field(caption, input), faultOf(design, path, input));
}

/**
 * A key with its label and its help, whatever its type.
 * @param {Design} design
 * @param {string} path
 */
export function keyRow(design, path) {
  const { label, help, role } = design.fields[path];
  const { element, problem } = setting(design, path);
  const meaning = el("small");
  // The keys know each piece by its name in chess.
  design.watch(() => {
    meaning.textContent = help.replace("queen", () => design.ruleset.pieces.queen.name);
  });
  const words = el("p", {}, capitalised(label), meaning);
  const warnings = !role && warningsOf(design, (other) => other === path);
  return el("div", { class: "design-switch" }, words, element, problem, warnings);
}

/**
 * A control that, once it is changed, is marked and offers the usual value back.
 * @param {Design} design
 * @param {string} path
 */
export function setting(design, path) {
  const { type } = design.fields[path];
  const { parts, control } = (CONTROLS[type] ?? typedControl)(design, path);
  const was = el("span");
  const reset = button("", () => design.reset(`Reset ${design.labelOf(path)}`, [path]), {
    kind: "quiet setting-reset",
    symbol: "restart",
  });
  if (type === "number") reset.append(was);
  const element = el("div", { class: `setting of-${type}` }, ...parts, reset);
  design.watch(() => {
    const usual = design.fallbackOf(path);
    was.textContent = { true: "on", false: OFF }[usual] ?? usual;
    control.ariaLabel = design.labelOf(path);
    reset.title = reset.ariaLabel = `Reset ${design.labelOf(path)} to ${was.textContent}`;
    element.classList.toggle("changed", design.isChanged(path));
  });
  return { element, problem: faultOf(design, path, control) };
}

/** @typedef {(design: Design, path: string) => {parts: HTMLElement[], control: HTMLElement}} Control */

/** @type {Control} */
function numberControl(design, path) {
  const key = /** @type {Field & Range & {can_be_off: boolean}} */ (design.fields[path]);
  const { element, input } = numberField(
    "",
    () => key,
    (text) => design.type(path, text),
  );
  const [lower, raise] = element.querySelectorAll("button");
  const amount = Object.values(key.defaults).find((value) => value !== null) ?? FIRST_AMOUNT;
  const toggle = switchInput((isOn) => {
    const usual = design.fallbackOf(path);
    design.pick(path, isOn ? (usual === OFF ? String(amount) : usual) : OFF);
  });
  design.watch(() => {
    const label = design.labelOf(path);
    setValue(input, design.textOf(path));
    input.placeholder = design.fallbackOf(path);
    lower.ariaLabel = `Lower: ${label}`;
    raise.ariaLabel = `Raise: ${label}`;
    toggle.ariaLabel = `${label} is on`;
    toggle.checked = (input.value.trim() || input.placeholder).toLowerCase() !== OFF;
  });
  return { parts: key.can_be_off ? [toggle, element] : [element], control: input };
}

/** @type {Control} */
function switchControl(design, path) {
  const control = switchInput((isOn) => design.pick(path, String(isOn)));
  design.watch(() => {
    control.checked = (design.textOf(path) || design.fallbackOf(path)) === "true";
  });
  return { parts: [control], control };
}

/** @type {Control} */
function choiceControl(design, path) {
  const words = /** @type {{choices: string[]}} */ (design.fields[path]).choices;
  const caption = (/** @type {string} */ word) =>
    capitalised(word.replaceAll("-", " ").replace(/\bhp\b/, "HP"));
  const control = radios(
    "",
    path,
    words.map((word) => [word, caption(word)]),
    (word) => design.pick(path, word),
  );
  design.watch(() => checkRadio(control, design.textOf(path) || design.fallbackOf(path)));
  return { parts: [control], control };
}

/** @type {Control} */
function promotionsControl(design, path) {
  const offered = Object.values(design.fields[path].defaults).flat();
  const roles = ROLES.filter((role) => offered.includes(role)).reverse();
  const boxes = roles.map((value) => el("input", { type: "checkbox", value }));
  const names = roles.map(() => el("span"));
  const labels = boxes.map((box, index) => el("label", {}, box, names[index]));
  const control = el("div", { class: "choices", role: "group" }, ...labels);
  control.addEventListener("change", () => {
    design.pick(path, roles.filter((_, index) => boxes[index].checked).join(" ") || NONE);
  });
  design.watch(() => {
    const chosen = itemsOf(design.textOf(path) || design.fallbackOf(path));
    for (const [index, role] of roles.entries()) {
      boxes[index].checked = chosen.includes(role);
      names[index].textContent = pieceName(role, null, design.ruleset);
    }
  });
  return { parts: [control], control };
}

/** @type {Control} */
function typedControl(design, path) {
  const control = el("input", { ...CODE, maxlength: MAX_CHARS });
  control.addEventListener("input", () => design.type(path, control.value));
  design.watch(() => setValue(control, design.textOf(path)));
  return { parts: [control], control };
}

/** @type {Partial<Record<Field["type"], Control>>} */
const CONTROLS = {
  number: numberControl,
  switch: switchControl,
  choice: choiceControl,
  promotions: promotionsControl,
};

/** @param {(isOn: boolean) => void} onChange */
function switchInput(onChange) {
  const input = el("input", { type: "checkbox", role: "switch", class: "design-toggle" });
  input.addEventListener("change", () => onChange(input.checked));
  return input;
}

/**
 * @template {string} Value
 * @param {string} legend With none, the caller labels it.
 * @param {string} name
 * @param {[Value, ...(string | Node)[]][]} options The first is chosen.
 * @param {(value: Value) => void} [onChange]
 */
export function radios(legend, name, options, onChange) {
  const element = choices(legend, name, options, "");
  if (!legend) element.firstElementChild?.remove();
  element.addEventListener("change", () => onChange?.(/** @type {Value} */ (checkedIn(element))));
  return element;
}

/** @param {HTMLElement} group */
export function checkedIn(group) {
  return /** @type {HTMLInputElement | null} */ (group.querySelector("input:checked"))?.value ?? "";
}

/**
 * @param {HTMLElement} group
 * @param {string} value
 */
export function checkRadio(group, value) {
  for (const radio of group.querySelectorAll("input")) radio.checked = radio.value === value;
}
