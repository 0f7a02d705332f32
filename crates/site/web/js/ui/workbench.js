// What the editor and the design page share: the rules' verdict on the work, and ways to pass it on.

import { ApiError } from "../api.js";
import { el, icon, part } from "../dom.js";
import { explained } from "../words.js";
import { button } from "./buttons.js";
import { oneAtATime } from "./presses.js";
import { openShareDialog } from "./share-dialog.js";

/** Above the longest FEN that the rules take, so that they do the refusing, and short enough for an address. */
export const MAX_FEN_CHARS = 1100;

let problems = 0;

/** @param {unknown} error Given back if the server refused the request itself, and otherwise thrown. */
export function asRefusal(error) {
  if (error instanceof ApiError && error.code === "bad-request") return error;
  throw error;
}

/** @param {unknown} [error] What is wrong with the whole page, if anything is. */
export function showProblem(error) {
  part("problem").textContent = error ? explained(error) : "";
  if (error) part("problem").scrollIntoView({ block: "nearest" });
}

/**
 * What is wrong with a field, to be placed under it. It comes into view if the field is being typed in.
 * @param {HTMLElement} control
 * @param {{isLive?: boolean}} [options] Not live where the verdict reads out the same words.
 */
export function problemAt(control, { isLive = true } = {}) {
  const id = `problem-${++problems}`;
  const element = el("p", { id, class: "notice error field-problem", role: isLive && "alert" });
  control.setAttribute("aria-describedby", id);
  const say = (text = "") => {
    control.ariaInvalid = String(Boolean(text));
    if (element.textContent === text) return;
    element.textContent = text;
    if (!text || !control.matches(":focus-within")) return;
    // Only once the other views have drawn the same change.
    requestAnimationFrame(() => element.scrollIntoView({ block: "nearest" }));
  };
  return { element, say };
}

/** @param {string[]} labels Of the fields that are refused. */
export function untilMended(labels) {
  return `Not playable until ${listed(labels)} ${labels.length > 1 ? "are" : "is"} mended.`;
}

/** @param {string[]} items */
export function listed(items) {
  return new Intl.ListFormat("en-GB").format(items);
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
 * @param {string} subject Such as "position".
 * @param {() => Promise<import("./share-dialog.js").Shared>} describe
 */
export function shareButton(subject, describe) {
  const open = oneAtATime(async () => openShareDialog(subject, await describe()));
  return button("Share", () => open().catch(showProblem), { symbol: "link" });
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
