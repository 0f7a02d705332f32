// The messages in the corner of the page.

import { part } from "../dom.js";

const TOAST_MS = 6000;
let timer = 0;

/** @param {string} text Shown for a few seconds. */
export function toast(text) {
  const element = part("message");
  element.textContent = text;
  clearTimeout(timer);
  timer = setTimeout(() => element.replaceChildren(), TOAST_MS);
}

/**
 * @param {boolean} isLive
 * @param {boolean} hasUnsentMove
 */
export function showConnection(isLive, hasUnsentMove) {
  const text = isLive ? "" : `Disconnected. Reconnecting…${hasUnsentMove ? " Your move will be sent." : ""}`;
  const element = part("connection");
  if (element.textContent !== text) element.textContent = text;
}
