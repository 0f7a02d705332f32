// A field for a whole number, with buttons that step it.

import { el } from "../dom.js";
import { button } from "./buttons.js";

/** @typedef {{min: number, max: number}} Range */

/**
 * @param {string} text
 * @param {Range} range
 * @returns {number | null} Null unless the text is a whole number in the range.
 */
export function numberIn(text, { min, max }) {
  // An East Asian keyboard types digits of its own.
  const plain = text.normalize("NFKC").trim();
  const number = /^\+?\d+(\.0*)?$/.test(plain) ? Number(plain) : Number.NaN;
  return number >= min && number <= max ? number : null;
}

/**
 * @param {string} label
 * @param {string} text That `numberIn` refuses.
 * @param {Range} range
 * @param {string} [word] One that the field takes as well.
 */
export function numberFault(label, text, { min, max }, word) {
  const wanted = `${word ? `${word} or ` : ""}a whole number from ${min} to ${max.toLocaleString("en")}`;
  return `${label} must be ${wanted}, not “${text.trim()}”.`;
}

/**
 * What is typed is passed on unchecked, and only a step replaces it.
 * @param {string} label
 * @param {() => Range} range Binds the steps.
 * @param {(text: string) => void} onInput
 */
export function numberField(label, range, onInput) {
  const input = el("input", {
    inputmode: "numeric",
    autocomplete: "off",
    maxlength: 20,
    "aria-label": label,
  });
  const step = (/** @type {number} */ by) => {
    const { min, max } = range();
    const now = Number.parseInt(input.value.normalize("NFKC").trim() || input.placeholder, 10) || 0;
    input.value = String(Math.min(Math.max(now + by, min), max));
    onInput(input.value);
  };
  const stepper = (/** @type {number} */ by) => {
    const element = button(by < 0 ? "−" : "+", () => step(by), { kind: "quiet" });
    // The arrow keys do this, so Tab goes from number to number.
    return Object.assign(element, { tabIndex: -1, ariaLabel: `${by < 0 ? "Lower" : "Raise"}: ${label}` });
  };
  input.addEventListener("input", () => onInput(input.value));
  input.addEventListener("focus", () => input.select());
  input.addEventListener("keydown", (event) => {
    if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
    event.preventDefault();
    step(event.key === "ArrowUp" ? 1 : -1);
  });
  return {
    input,
    element: el("div", { class: "number-field", "data-repeats": true }, stepper(-1), input, stepper(1)),
  };
}
