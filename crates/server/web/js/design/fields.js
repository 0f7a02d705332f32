// The parts that the design's form is made of, each tied to a key of the draft.

import { el } from "../dom.js";
import { setValue } from "../forms.js";
import { button } from "../ui/buttons.js";
import { numberField } from "../ui/number-field.js";
import { explained } from "../words.js";

/** @import { Design } from "./design.js" */

/**
 * A card of the form. It shows the refusal of any of its fields, and can reset them all.
 * @param {Design} design
 * @param {string} title
 * @param {string} prefix What its fields' keys begin with.
 * @param {Node[]} content
 */
export function section(design, title, prefix, ...content) {
  const changes = () => design.changes.filter((key) => key.startsWith(prefix));
  const reset = button("Reset", () => design.reset(changes()), { kind: "quiet", symbol: "restart" });
  reset.ariaLabel = `Reset the ${title.toLowerCase()}`;
  const problem = el("p", { class: "notice error", role: "alert", id: `${prefix}-problem` });
  design.watch(() => {
    const { refusal } = design;
    const text = refusal?.key?.startsWith(prefix) ? explained(refusal.message.replace(/^hp /, "HP ")) : "";
    if (problem.textContent !== text) problem.textContent = text;
    reset.hidden = changes().length === 0;
  });
  const header = el("header", {}, el("h2", {}, title), reset);
  return el(
    "section",
    { class: `card design-card design-${prefix}`, "aria-label": title },
    header,
    ...content,
    problem,
  );
}

/**
 * Keeps a field showing its part of the draft, and marks it while it is refused.
 * @param {Design} design
 * @param {string} key
 * @param {HTMLInputElement | HTMLTextAreaElement} input
 */
export function showIn(design, key, input) {
  input.setAttribute("aria-describedby", `${key.split(".")[0]}-problem`);
  design.watch(() => {
    setValue(input, design.draft[key] ?? "");
    input.ariaInvalid = String(design.refusal?.key === key);
  });
}

/**
 * @param {Design} design
 * @param {string} key
 * @param {string} label
 * @param {{min: number, max: number}} range
 */
export function numberSetting(design, key, label, range) {
  const { element, input } = numberField(label, {
    ...range,
    onInput: (text) => design.edit({ [key]: text }),
  });
  showIn(design, key, input);
  design.watch(() => {
    input.placeholder = design.defaults[key] || "off";
  });
  return setting(design, key, label, element);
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
  const reset = button("", () => design.reset([key]), { kind: "quiet setting-reset", symbol: "restart" });
  reset.append(was);
  const element = el("div", { class: "setting" }, control, reset);
  design.watch(() => {
    was.textContent = design.defaults[key] || "off";
    reset.title = reset.ariaLabel = `Reset ${label} to ${was.textContent}`;
    element.classList.toggle("changed", design.changes.includes(key));
  });
  return element;
}
