// The messages in the corner of the page.

import { find } from "../dom.js";

const TOAST_MS = 6000;
let timer = 0;

/** @param {string} text Shown for a few seconds. */
export function toast(text) {
  const element = find("#message", HTMLElement);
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
  const element = find("#connection", HTMLElement);
  if (element.textContent !== text) element.textContent = text;
}
