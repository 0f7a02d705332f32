// Makes the static site work offline, and takes up its new versions.

import { pageLink } from "../links.js";

/** The whole site is then fetched, so this waits until the page has had what it needs. */
const REGISTER_AFTER_MS = 4000;

// There is none on plain http, or where storage is turned off. The site then works only online.
const register = async () => navigator.serviceWorker.register(`${pageLink("/")}service-worker.js`);
setTimeout(() => register().catch(() => {}), REGISTER_AFTER_MS);

if (location.pathname === pageLink("/")) update().catch(() => {});

/** A version that was fetched on an earlier visit takes over here, if no other page of the site is open. */
async function update() {
  const waiting = (await navigator.serviceWorker.getRegistration())?.waiting;
  if (!waiting) return;
  navigator.serviceWorker.addEventListener("controllerchange", () => location.reload());
  waiting.postMessage("take over");
}
