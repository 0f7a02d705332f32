// The parts that the design's form is made of, each tied to a key of the draft.

import { el } from "../dom.js";
import { field, setValue } from "../forms.js";
import { button } from "../ui/buttons.js";
import { numberField } from "../ui/number-field.js";
import { problemAt } from "../ui/workbench.js";
import { fieldsOf, OFF } from "./values.js";

/** @import { Key } from "../types.js" */
/** @import { Range } from "../ui/number-field.js" */
/** @import { Design } from "./design.js" */
/** @import { Base } from "./values.js" */

/**
 * A card of the form, which can reset all its fields.
 * @param {Design} design
 * @param {string} title
 * @param {string} prefix What its fields' keys begin with.
 * @param {Node[]} content
 */
export function section(design, title, prefix, ...content) {
  const changes = () => design.changes.filter((key) => key.startsWith(prefix));
  const label = `Reset the ${title.toLowerCase()}`;
  const reset = button("Reset", () => design.reset(label, changes()), { kind: "quiet", symbol: "restart" });
  reset.ariaLabel = label;
  design.watch(() => {
    reset.hidden = changes().length === 0;
  });
  const header = el("header", {}, el("h2", {}, title), reset);
  return el(
    "section",
    { class: `card design-card design-${prefix}`, "aria-label": title },
    header,
    ...content,
  );
}

/**
 * Marks a control while its field is refused, and gives the message to put under it.
 * @param {Design} design
 * @param {string} key
 * @param {HTMLElement} control
 */
export function faultOf(design, key, control) {
  const { element, say } = problemAt(control);
  design.watch(() => say(design.faults[key]));
  return element;
}

/**
 * @param {Design} design
 * @param {string} key
 * @param {string} caption
 * @param {HTMLInputElement | HTMLTextAreaElement} input
 */
export function textField(design, key, caption, input) {
  input.addEventListener("input", () => design.type(key, input.value));
  design.watch(() => setValue(input, design.draft[key]));
  return el("div", {}, field(caption, input), faultOf(design, key, input));
}

/**
 * @param {Design} design
 * @param {Base} base
 * @param {string} key
 */
export function numberSetting(design, base, key) {
  const { label, min, max } = /** @type {Key & Range} */ (fieldsOf(base)[key]);
  const { element, input } = numberField(
    label,
    () => ({ min, max }),
    (text) => design.type(key, text),
  );
  design.watch(() => {
    setValue(input, design.draft[key] ?? "");
    input.placeholder = design.defaults[key] || OFF;
  });
  return { element: setting(design, key, label, element), problem: faultOf(design, key, input) };
}

/**
 * A control that, once it differs from the base game, is marked and offers the base's value back.
 * @param {Design} design
 * @param {string} key
 * @param {string} label
 * @param {HTMLElement} control
 */
export function setting(design, key, label, control) {
  const was = el("span");
  const reset = button("", () => design.reset(`Reset ${label}`, [key]), {
    kind: "quiet setting-reset",
    symbol: "restart",
  });
  reset.append(was);
  const element = el("div", { class: "setting" }, control, reset);
  design.watch(() => {
    was.textContent = design.defaults[key] || OFF;
    reset.title = reset.ariaLabel = `Reset ${label} to ${was.textContent}`;
    element.classList.toggle("changed", design.changes.includes(key));
  });
  return element;
}
