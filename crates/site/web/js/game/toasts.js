// The messages at the top of the page.

import { part } from "../dom.js";

const TOAST_MS = 8000;
/** Messages this close together are one piece of news, and stand together. */
const TOGETHER_MS = 1000;
let timer = 0;
let shownAt = 0;

/** @param {string} text Shown for a few seconds, which begin once the page is in view. */
export function toast(text) {
  const element = part("message");
  if (element.firstChild && performance.now() - shownAt < TOGETHER_MS) element.append(` ${text}`);
  else element.replaceChildren(text);
  shownAt = performance.now();
  clearLater();
}

function clearLater() {
  clearTimeout(timer);
  if (document.hidden) document.addEventListener("visibilitychange", clearLater, { once: true });
  else timer = setTimeout(() => part("message").replaceChildren(), TOAST_MS);
}

/** @param {string} text What keeps the page from the server, if anything. */
export function showTrouble(text) {
  const element = part("connection");
  if (element.textContent !== text) element.textContent = text;
}
