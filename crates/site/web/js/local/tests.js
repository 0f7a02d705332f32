// The files of the latest design tests.

import { ApiError } from "../api.js";
import { objectStore } from "../database.js";

const MOST_KEPT = 8;
const MEDIA_TYPES = { html: "text/html", json: "application/json", pgn: "application/x-chess-pgn" };

const transact = objectStore("hpchess.tests", "files");
/** @type {Map<string, Record<string, string>>} For as long as the page is open, should the browser keep nothing. */
const unwritten = new Map();

/** @param {Response} test One line to a part. The last has the files, and is passed on with their id instead. */
export function keepingFiles(test) {
  const keeper = new TransformStream({
    async transform(bytes, lines) {
      const { files, ...line } = JSON.parse(new TextDecoder().decode(bytes));
      if (files) line.id = await keep(files);
      lines.enqueue(new TextEncoder().encode(`${JSON.stringify(line)}\n`));
    },
  });
  return new Response(test.body?.pipeThrough(keeper));
}

/** @param {Record<string, string>} files */
async function keep(files) {
  // In the order of their making.
  const id = Date.now().toString(36) + crypto.getRandomValues(new Uint16Array(1))[0];
  await transact(
    "readwrite",
    (store) => store.getAllKeys(),
    (store, ids) => {
      for (const old of ids.slice(0, 1 - MOST_KEPT)) store.delete(old);
      store.put(files, id);
    },
  ).catch(() => unwritten.set(id, files));
  return id;
}

/**
 * @param {string} id
 * @param {string} name
 */
export async function testFile(id, name) {
  const files = unwritten.get(id) ?? (await transact("readonly", (store) => store.get(id)).catch(() => null));
  if (!files?.[name]) {
    throw new ApiError("not-found", "this test's files are no longer kept: run it again on the design page");
  }
  const type = MEDIA_TYPES[/** @type {keyof typeof MEDIA_TYPES} */ (name.split(".")[1])];
  return new Response(files[name], { headers: { "content-type": `${type}; charset=utf-8` } });
}
