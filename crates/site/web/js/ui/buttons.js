// Buttons, and the dialog that some of them open.

import { el, icon } from "../dom.js";
import { isShielded } from "./presses.js";

const TEXT_FIELDS = ":is(textarea, input):read-write";

/**
 * @param {string} label
 * @param {() => void} onClick
 * @param {{kind?: string, symbol?: string}} [look] Classes from controls.css, and an icon.
 */
export function button(label, onClick, { kind = "", symbol } = {}) {
  const element = el("button", { type: "button", class: `button ${kind}` }, symbol && icon(symbol), label);
  element.addEventListener("click", () => onClick());
  return element;
}

/**
 * @param {string} symbol
 * @param {string} label For the tooltip and for screen readers.
 * @param {() => void} onClick
 */
export function iconButton(symbol, label, onClick) {
  const element = button("", onClick, { kind: "quiet square", symbol });
  element.ariaLabel = label;
  element.title = label;
  return element;
}

/**
 * Opens a modal dialog, which leaves the page when it is closed.
 * @param {string} title
 * @param {Node} content
 * @param {string} [kind] A class.
 */
export function openDialog(title, content, kind = "") {
  const close = iconButton("close", "Close", () => dialog.close());
  const heading = el("div", { class: "dialog-title" }, el("h2", {}, title), close);
  const dialog = el("dialog", { class: `dialog ${kind}`, "aria-label": title }, heading, content);
  dialog.addEventListener("close", () => dialog.remove());
  closeOnBackdrop(dialog);
  document.body.append(dialog);
  dialog.showModal();
  // Whatever took the focus has been scrolled to.
  dialog.scrollTop = 0;
  return dialog;
}

/** @param {HTMLDialogElement} dialog Stays open if it holds typed text, which a stray press must not cost. */
function closeOnBackdrop(dialog) {
  let beganOutside = false;
  dialog.addEventListener("pointerdown", (event) => {
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    const isInside = event.x >= left && event.x <= right && event.y >= top && event.y <= bottom;
    beganOutside = event.target === dialog && !isInside && !isShielded(event);
  });
  dialog.addEventListener("click", ({ target }) => {
    const fields = /** @type {NodeListOf<HTMLInputElement>} */ (dialog.querySelectorAll(TEXT_FIELDS));
    const holdsText = [...fields].some(({ value, defaultValue }) => value && value !== defaultValue);
    if (beganOutside && target === dialog && !holdsText) dialog.close();
  });
}
