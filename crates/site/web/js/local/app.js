// Makes the static site work offline, and takes up its new versions.

import { pageLink } from "../links.js";

/**
 * The page first gets what it needs. Registering fetches the whole site, and a change of version would lose, or be held
 * up by, a request that is under way.
 */
const SETTLED_MS = 4000;

// There is no worker on plain http, or where storage is turned off. The site then works only online.
setTimeout(() => register().catch(() => {}), SETTLED_MS);

/** A version that was fetched on an earlier visit takes over from the home page, which can be loaded again at no loss. */
async function register() {
  const { active, waiting } = await navigator.serviceWorker.register(`${pageLink("/")}service-worker.js`);
  const isAtRest = location.pathname === pageLink("/") && !document.querySelector("dialog[open]");
  if (waiting && isAtRest) {
    navigator.serviceWorker.addEventListener("controllerchange", () => location.reload());
    waiting.postMessage(import.meta.url);
  } else {
    active?.postMessage(import.meta.url);
  }
}
