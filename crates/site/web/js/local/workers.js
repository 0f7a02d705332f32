// The workers that run the WebAssembly modules. Each module is fetched when it is first needed.

/** @import { Job, Report } from "../workers/module.js" */
import { ApiError } from "../api.js";
import { assetUrl } from "../assets.js";

/** @typedef {"site" | "study" | "engine" | "pictures" | "lab"} Module */

/** @type {Map<Module, Promise<WebAssembly.Module>>} */
const compiled = new Map();
/** @type {Map<Module, Worker>} One that has nothing to do. Where all requests are short, it takes them all. */
const spare = new Map();

/**
 * Settles with the answer's first word. Aborting the signal ends the work.
 * @param {Module} name
 * @param {string} path
 * @param {unknown} body
 * @param {AbortSignal} [signal]
 * @returns {Promise<Response>}
 */
export async function run(name, path, body, signal) {
  const isShared = name === "site" || name === "study";
  if (!spare.has(name)) spare.set(name, hire());
  const module = await compile(name);
  signal?.throwIfAborted();
  const worker = spare.get(name) ?? hire();
  if (isShared) spare.set(name, worker);
  else spare.delete(name);
  const { port1: port, port2 } = new MessageChannel();
  worker.postMessage(/** @type {Job} */ ({ module, path, body: JSON.stringify(body ?? null) }), [port2]);

  return new Promise((resolve, reject) => {
    const over = new AbortController();
    /** @type {ReadableStreamDefaultController<Uint8Array>} */
    let parts;
    const readable = new ReadableStream({
      start(controller) {
        parts = controller;
      },
    });
    let response;
    const end = (/** @type {boolean} */ isWorkerFree) => {
      over.abort();
      // Firefox still delivers what was on its way to a closed port.
      port.onmessage = null;
      port.close();
      if (isShared) return;
      if (isWorkerFree && !spare.has(name)) spare.set(name, worker);
      else worker.terminate();
    };
    const fail = (/** @type {unknown} */ error, isWorkerFree = false) => {
      end(isWorkerFree);
      parts.error(error);
      reject(error);
    };
    signal?.addEventListener("abort", () => fail(signal.reason), over);
    worker.addEventListener("error", () => fail(unfetched()), over);
    port.onmessage = (/** @type {MessageEvent<Report>} */ { data }) => {
      if ("refusal" in data) return fail(new ApiError(data.refusal.code, data.refusal.error), true);
      if ("done" in data) {
        parts.close();
        return end(true);
      }
      if ("part" in data) parts.enqueue(data.part);
      response ??= new Response(readable, {
        headers: "mediaType" in data ? { "content-type": data.mediaType } : {},
      });
      resolve(response);
    };
  });
}

/**
 * As `run`, for an answer in JSON.
 * @param {Parameters<typeof run>} request
 */
export async function ask(...request) {
  return (await run(...request)).json();
}

function hire() {
  const worker = new Worker(assetUrl("js/workers/worker.js"), { type: "module" });
  worker.addEventListener("error", () => {
    for (const [name, other] of spare) if (other === worker) spare.delete(name);
  });
  return worker;
}

/** @param {Module} name */
function compile(name) {
  // Not as a stream, which would need the host to know the media type.
  const module =
    compiled.get(name) ??
    fetch(assetUrl(`wasm/${name}.wasm`)).then(
      async (response) =>
        response.ok ? WebAssembly.compile(await response.arrayBuffer()) : Promise.reject(unfetched()),
      () => Promise.reject(unfetched()),
    );
  compiled.set(name, module);
  module.catch(() => compiled.delete(name));
  return module;
}

function unfetched() {
  return new ApiError(
    "offline",
    "part of the site cannot be fetched: check the connection, and reload the page",
  );
}
