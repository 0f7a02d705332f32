// Answers a page's requests with one module, one at a time. Each request brings the port for its answer.

/** @import { Job, Report, Word } from "./module.js" */
import { instantiate } from "./module.js";

/** A browser ends a busy worker only once it pauses, or after some seconds. */
const PAUSE_EVERY_MS = 50;

/** @type {ReturnType<typeof instantiate> | null} */
let instance = null;
let queue = Promise.resolve();

addEventListener("message", ({ data, ports: [port] }) => {
  const report = (/** @type {Report} */ word) => port.postMessage(word);
  queue = queue.then(async () => {
    await answer(data, report).catch((error) => {
      // After a trap, its memory cannot be trusted.
      instance = null;
      report({ refusal: { code: "internal", error: `the browser could not do this: ${error.message}` } });
    });
    report({ done: true });
  });
});

/**
 * @param {Job} job
 * @param {(word: Word) => void} report
 */
async function answer(job, report) {
  instance ??= instantiate(job.module);
  const ask = await instance;
  let missing = "";
  const goOn = ask(job.path, new TextEncoder().encode(job.body), (word) => {
    if ("refusal" in word && word.refusal.code === "not-found" && word.refusal.error.endsWith(".nnue")) {
      missing = word.refusal.error;
    } else report(word);
  });
  if (missing) {
    const response = await fetch(new URL(`../../wasm/${missing}`, import.meta.url)).catch(() => null);
    if (!response?.ok) return report({ refusal: { code: "offline", error: "the engine cannot be fetched" } });
    ask("/network", new Uint8Array(await response.arrayBuffer()), (word) => {
      if ("refusal" in word) throw new Error(word.refusal.error);
    });
    return answer(job, report);
  }
  for (let paused = performance.now(); goOn(); ) {
    if (performance.now() - paused < PAUSE_EVERY_MS) continue;
    await new Promise((resume) => setTimeout(resume));
    paused = performance.now();
  }
}
