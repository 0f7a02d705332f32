// What the editor and the design page share. The styles are in css/editor-parts.css.

import { request } from "../api.js";
import { el, find, icon } from "../dom.js";
import { button, openDialog } from "../ui/buttons.js";
import { copyField } from "../ui/link.js";
import { explained } from "../words.js";

/** @import { Role, Ruleset } from "../types.js" */

/** @type {Role[]} */
export const ROLES = ["king", "queen", "rook", "bishop", "knight", "pawn"];
export const CODE = { class: "input code", spellcheck: "false", autocapitalize: "off", autocomplete: "off" };
/** Above the longest FEN that the rules take, so that they do the refusing, and short enough for an address. */
export const MAX_FEN_CHARS = 1100;

const RETRY_MS = 1000;
let addressRetry = 0;

/** @returns {Promise<Ruleset[]>} */
export async function offeredRulesets() {
  return (await request("/rulesets")).rulesets;
}

/** @param {string} address */
export function keepInAddress(address) {
  clearTimeout(addressRetry);
  try {
    history.replaceState(null, "", address);
  } catch {
    // Safari refuses a burst of changes, as from a key held down.
    addressRetry = setTimeout(() => keepInAddress(address), RETRY_MS);
  }
}

/** @param {unknown} [error] What is wrong with the whole page, if anything is. */
export function showProblem(error) {
  find("#problem", HTMLElement).textContent = error ? explained(error) : "";
}

/**
 * Leaves a field alone if it already has the value, so that its caret stays.
 * @param {HTMLInputElement | HTMLTextAreaElement} input
 * @param {string} value
 */
export function setValue(input, value) {
  if (input.value !== value) input.value = value;
}

/**
 * A whole number, typed or stepped. What is typed is passed on unchecked.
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

/**
 * A link that looks like a button.
 * @param {string} label
 * @param {string} [symbol]
 */
export function linkButton(label, symbol) {
  return el("a", { class: "button", role: "link" }, symbol && icon(symbol), label);
}

/**
 * @param {HTMLAnchorElement} link
 * @param {string | null} address Null disables the link.
 */
export function aim(link, address) {
  link.ariaDisabled = String(!address);
  if (address) link.href = address;
  else link.removeAttribute("href");
}

/**
 * Offers this page's address, which holds the work.
 * @param {string} subject Such as "position".
 */
export function shareButton(subject) {
  const open = () => {
    const advice = el(
      "p",
      { class: "soft" },
      `The link holds the whole ${subject}. Whoever opens it gets a copy.`,
    );
    openDialog(
      `Share this ${subject}`,
      el("div", { class: "stack" }, advice, copyField(location.href, "Link")),
    );
  };
  return button("Share", open, { symbol: "link" });
}

/** A line that says what the rules make of the work. */
export function verdictLine() {
  const element = el("p", { class: "verdict", role: "status" });
  /**
   * @param {"good" | "warning" | "bad"} tone
   * @param {string} text
   */
  const say = (tone, text) => {
    element.dataset.tone = tone;
    if (element.textContent !== text) element.textContent = text;
  };
  return { element, say };
}
