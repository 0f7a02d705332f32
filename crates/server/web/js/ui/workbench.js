// What the editor and the design page share: work that is kept in the address, and the rules' verdict on it.

import { el, icon, part } from "../dom.js";
import { explained } from "../words.js";
import { button, openDialog } from "./buttons.js";
import { copyField } from "./link.js";

/** Above the longest FEN that the rules take, so that they do the refusing, and short enough for an address. */
export const MAX_FEN_CHARS = 1100;

const RETRY_MS = 1000;
let addressRetry = 0;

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
  part("problem").textContent = error ? explained(error) : "";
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
