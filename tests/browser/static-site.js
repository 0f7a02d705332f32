// The site as a folder of files, and the plainest host that it must work on.

import { execFile } from "node:child_process";
import { once } from "node:events";
import { readdir, readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { promisify } from "node:util";
import { binary, target } from "./binary.js";

const MODULES = process.env.HPCHESS_MODULES ?? join(target, "wasm", "modules");
const NETWORKS = "crates/engine/networks";
/** Without WebAssembly's, which not every host knows. */
export const MEDIA_TYPES = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".json": "application/json",
  ".png": "image/png",
  ".svg": "image/svg+xml",
};

async function filesIn(folder, extension) {
  const names = await readdir(folder).catch(() => []);
  return names.filter((name) => extname(name) === extension).map((name) => join(folder, name));
}

/**
 * @param {string[]} [more] Further files to go beside the modules. They make it another version of the site.
 * @returns {Promise<string>} The version, which names the folder in `assets`.
 */
export async function writeSite(folder, more = []) {
  const modules = await filesIn(MODULES, ".wasm");
  if (modules.length === 0) {
    throw new Error(`There are no WebAssembly modules in ${MODULES}: run scripts/build-site.sh first.`);
  }
  const built = [...modules, ...(await filesIn(NETWORKS, ".nnue")), ...more];
  await promisify(execFile)(binary, ["static-site", folder, ...built]);
  return (await readFile(join(folder, "index.html"), "utf8")).match(/assets\/(\w+)\//)[1];
}

/** Serves a folder under a sub-path, with no rewrites, no redirects and no headers but a file's type and length. */
export class FileServer {
  /** Without a closing slash. */
  url;
  /** The path of each request so far. */
  requests = [];
  #port = 0;
  #http = createServer((request, response) => this.#answer(request, response));

  /** @param {string} folder It can be changed at any time, as by an upload. */
  constructor(folder, subPath = "/sub/path") {
    this.folder = folder;
    this.subPath = subPath;
  }

  /** Starts on a free port, and on the same one again after a kill. */
  async start() {
    await once(this.#http.listen(this.#port, "127.0.0.1"), "listening");
    this.#port = this.#http.address().port;
    this.url = `http://127.0.0.1:${this.#port}${this.subPath}`;
    return this;
  }

  async kill() {
    const closed = new Promise((resolve) => this.#http.close(resolve));
    this.#http.closeAllConnections();
    await closed;
  }

  async #answer(request, response) {
    const { pathname } = new URL(request.url, this.url);
    this.requests.push(pathname);
    const file = join(this.folder, pathname.slice(this.subPath.length).replace(/\/$/, "/index.html"));
    const isOurs = request.method === "GET" && pathname.startsWith(`${this.subPath}/`);
    const body = isOurs && (await readFile(file).catch(() => null));
    if (!body) return response.writeHead(404, { "content-type": "text/plain" }).end("Not found");
    response.setHeader("content-type", MEDIA_TYPES[extname(file)] ?? "application/octet-stream");
    response.end(body);
  }
}

/** @returns {Promise<FileServer>} Started. */
export const serveFolder = (folder, subPath) => new FileServer(folder, subPath).start();
