// Keeps one version of the whole site, so that it works offline. A later version takes over only when no page of
// this one is open, so no page ever mixes the two.

/** @type {{version: string, addresses: string[]}} */
// @ts-expect-error The site's folder has this file with the constant in front.
const { version, addresses } = EDITION;
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
/** Two sites may share an origin. */
const FAMILY = `hpchess ${scope} `;
const CACHE = FAMILY + version;

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("message", (event) => event.waitUntil(hearFromPage(event.data)));
worker.addEventListener("fetch", (event) => {
  if (event.request.method === "GET") event.respondWith(answer(event.request));
});

async function install() {
  const cache = await caches.open(CACHE);
  const pages = addresses.filter((address) => !address.includes(version));
  await cache.addAll(
    addresses.map((it) => new Request(it, { cache: pages.includes(it) ? "reload" : "default" })),
  );
  for (const page of pages) {
    // The host may be halfway through an upload. The next visit tries again.
    if (!(await (await cache.match(page))?.text())?.includes(version))
      throw new Error(`${page} is of another version`);
  }
}

/**
 * The files of an earlier version stay until a page of this one is the only page. A browser may be slow to change
 * over, and a page that it opens meanwhile needs them.
 * @param {string} script An address that names the page's version.
 */
async function hearFromPage(script) {
  if ((await openPages()).length > 1) return;
  if (!script.includes(version)) return worker.skipWaiting();
  // They are in the order of their making, and a later version may be waiting.
  const names = (await caches.keys()).filter((name) => name.startsWith(FAMILY));
  await Promise.all(names.slice(0, Math.max(names.indexOf(CACHE), 0)).map((name) => caches.delete(name)));
}

async function openPages() {
  const windows = await worker.clients.matchAll({ includeUncontrolled: true });
  return windows.map(({ url }) => fileAt(url)).filter((address) => address.startsWith(scope));
}

/** @param {string} url */
function fileAt(url) {
  return url.replace(/(index\.html)?([?#].*)?$/, "");
}

/** @param {Request} request */
async function answer(request) {
  // An asset's address names its version.
  const cacheName = request.url.startsWith(`${scope}assets/`) ? undefined : CACHE;
  return (await caches.match(fileAt(request.url), { cacheName, ignoreVary: true })) ?? fetch(request);
}
