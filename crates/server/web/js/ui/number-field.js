// A field for a whole number, with buttons that step it.

import { el } from "../dom.js";
import { button } from "./buttons.js";

/**
 * What is typed is passed on unchecked.
 * @param {string} label
 * @param {{min: number, max: number, onInput: (text: string) => void}} options The range binds only the steps.
 */
export function numberField(label, { min, max, onInput }) {
  const input = el("input", {
    inputmode: "numeric",
    autocomplete: "off",
    maxlength: 10,
    "aria-label": label,
  });
  const step = (/** @type {number} */ by) => {
    const now = Number.parseInt(input.value || input.placeholder, 10) || 0;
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
  return { input, element: el("div", { class: "number-field" }, stepper(-1), input, stepper(1)) };
}
