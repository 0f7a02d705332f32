// Makes the static site work offline, and takes up its new versions.

import { pageLink } from "../links.js";

/** The whole site is then fetched, so this waits until the page has had what it needs. */
const REGISTER_AFTER_MS = 4000;

// There is none on plain http, or where storage is turned off. The site then works only online.
async function register() {
  const { active } = await navigator.serviceWorker.register(`${pageLink("/")}service-worker.js`);
  active?.postMessage(import.meta.url);
}
setTimeout(() => register().catch(() => {}), REGISTER_AFTER_MS);

if (location.pathname === pageLink("/")) update().catch(() => {});

/**
 * A version that was fetched on an earlier visit takes over, if no other page of the site is open. The home page asks
 * for that, since it can be loaded again at no loss.
 */
async function update() {
  const waiting = (await navigator.serviceWorker.getRegistration())?.waiting;
  if (!waiting) return;
  navigator.serviceWorker.addEventListener("controllerchange", () => location.reload());
  waiting.postMessage(import.meta.url);
}
