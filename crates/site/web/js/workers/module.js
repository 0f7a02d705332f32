// One of the modules of crates/wasm, whose `exports.rs` is the other half of this.

/** @typedef {{mediaType: string} | {part: Uint8Array} | {refusal: {code: string, error: string}}} Word */
/** @typedef {{module: WebAssembly.Module, path: string, body: string}} Job What a page sends a worker. */
/** @typedef {Word | {done: true}} Report What it gets back. */

const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];

/**
 * @param {WebAssembly.Module} module
 * @returns {Promise<(path: string, body: Uint8Array, hear: (word: Word) => void) => () => boolean>} Asks a question,
 *   and gives the function that does the next piece of its work, which is false once there is none.
 */
export async function instantiate(module) {
  /** @type {(word: Word) => void} */
  let listener;
  const host = {
    now_ms: () => performance.now(),
    hear(/** @type {number} */ what, /** @type {number} */ start, /** @type {number} */ length) {
      const bytes = memory(start, length).slice();
      if (what === 0) listener({ mediaType: decoder.decode(bytes) });
      else if (what === 2) listener({ refusal: JSON.parse(decoder.decode(bytes)) });
      else if (length > 0) listener({ part: bytes });
    },
  };
  /** @type {Record<string, any>} */
  const exports = (await WebAssembly.instantiate(module, { host })).exports;
  const memory = (/** @type {number} */ start, /** @type {number} */ length) =>
    new Uint8Array(exports.memory.buffer, start >>> 0, length);

  return (path, body, hear) => {
    listener = hear;
    const head = encoder.encode(`${path}\n`);
    const length = head.length + body.length;
    const inbox = memory(exports.inbox(length), length);
    inbox.set(head);
    inbox.set(body, head.length);
    exports.ask();
    return () => Boolean(exports.go_on());
  };
}
