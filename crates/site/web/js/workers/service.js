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
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("message", (event) => event.waitUntil(takeOverIfAlone()));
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

async function activate() {
  const stale = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);
  await Promise.all(stale.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** The home page asks for this, since it can be loaded again at no loss. */
async function takeOverIfAlone() {
  const windows = await worker.clients.matchAll({ includeUncontrolled: true });
  if (windows.filter(({ url }) => url.startsWith(scope)).length <= 1) await worker.skipWaiting();
}

/** @param {Request} request */
async function answer(request) {
  const address = request.url.replace(/(index\.html)?([?#].*)?$/, "");
  return (await caches.match(address, { cacheName: CACHE, ignoreVary: true })) ?? fetch(request);
}
