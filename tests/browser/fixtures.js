// What every browser test gets: a real server or the static folder, and a page that must stay free of errors.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import AxeBuilder from "@axe-core/playwright";
import { test as base, expect } from "@playwright/test";
import { binary } from "./binary.js";
import { serveFolder, writeSite } from "./static-site.js";

export { binary };

export class Server {
  url = "http://127.0.0.1:0";

  constructor(folder, flags = []) {
    this.flags = flags;
    this.database = join(folder, "games.db");
  }

  /** Starts on a free port, and on the same one again after a kill. */
  async start() {
    const args = ["serve", "--listen", new URL(this.url).host, "--db", this.database, ...this.flags];
    this.process = spawn(binary, args, { stdio: ["ignore", "pipe", "ignore"] });
    await once(this.process, "spawn");
    for await (const line of createInterface(this.process.stdout)) {
      [this.url] = line.match(/http:\S+/);
      return;
    }
    throw new Error("the server did not start");
  }

  async kill() {
    if (this.process.kill("SIGKILL")) await once(this.process, "exit");
  }

  link(path) {
    return this.url + path;
  }

  async api(path, body, token) {
    const headers = token ? { authorization: `Bearer ${token}` } : {};
    const request = body ? { method: "POST", headers, body: JSON.stringify(body) } : { headers };
    const response = await fetch(`${this.url}/api${path}`, request);
    if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
    return response.json();
  }
}

/** Stands in for the server on the static site, for one browser context. */
class StaticSite {
  #context;
  #referee;
  #clerk;

  constructor(context, files, referee) {
    this.url = files.url;
    this.assets = `${files.url}/assets/${files.version}`;
    this.#context = context;
    this.#referee = referee;
  }

  /** Where the folder has what a server has at `path`. Anything but such a path is left as it is. */
  link(path) {
    if (!path.startsWith("/") || path.startsWith(`${new URL(this.url).pathname}/`)) return path;
    if (path.startsWith("/assets/")) return this.assets + path.slice("/assets".length);
    return this.url + path.replace(/^\/game\/(\w+)(#seat=.*)?/, "/game?id=$1").replace(/^\/\w+/, "$&/");
  }

  /** Games are reached through another tab. The rules are asked of the native program, which the pages must match. */
  async api(path, body) {
    if (!path.startsWith("/games")) return this.#referee.api(path, body);
    this.#clerk ??= this.#hireClerk();
    return (await this.#clerk).evaluate(
      async ({ module, path, body }) => (await import(module)).request(path, { body }),
      { module: this.link("/assets/js/api.js"), path, body: body ?? undefined },
    );
  }

  async #hireClerk() {
    const tab = await this.#context.newPage();
    await tab.goto(`${this.url}/${BLANK_PAGE}`);
    return tab;
  }
}

/** A document of the site's origin that runs nothing. */
const BLANK_PAGE = "blank.html";
const BLANK = '<!DOCTYPE html><html data-root="./"><link rel="icon" href="data:,"><title>Blank</title>';

async function inFolder(work) {
  const folder = await mkdtemp(join(tmpdir(), "hpchess-"));
  await work(folder);
  await rm(folder, { recursive: true });
}

export const test = base.extend({
  isStatic: [false, { option: true, scope: "worker" }],
  /** The real server, in every project. */
  native: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    ({}, use) =>
      inFolder(async (folder) => {
        const server = new Server(folder);
        await server.start();
        await use(server);
        await server.kill();
      }),
    { scope: "worker" },
  ],
  /** The static site's `FileServer`, with its `version`, or null where a server is tested. */
  files: [
    ({ isStatic }, use) =>
      !isStatic
        ? use(null)
        : inFolder(async (folder) => {
            const site = join(folder, "site");
            const version = await writeSite(site);
            await writeFile(join(site, BLANK_PAGE), BLANK);
            const files = await serveFolder(site);
            await use(Object.assign(files, { version }));
            await files.kill();
          }),
    { scope: "worker" },
  ],
  /** The site under test: its `url`, the `link` to one of a server's paths, and its `api`. */
  server: ({ context, files, native }, use) => use(files ? new StaticSite(context, files, native) : native),
  baseURL: ({ files, native }, use) => use(files ? `${files.url}/` : native.url),
  /** Addresses that the pages may ask for besides the static site's own. A test adds to it. */
  // biome-ignore lint/correctness/noEmptyPattern: As above.
  elsewhere: ({}, use) => use([]),
  /** Makes a context's pages go to a server's paths wherever the site is, and keeps them inside the folder. */
  confine: async ({ files, elsewhere }, use) => {
    const asked = [];
    const seen = files?.requests.length;
    await use((context) => {
      if (!files) return context;
      const site = new StaticSite(context, files);
      context.on("request", (request) => asked.push(request.url()));
      return context.on("page", (page) => {
        const goto = page.goto.bind(page);
        page.goto = (address, options) => goto(site.link(address), options);
      });
    });
    if (!files) return;
    // The host also hears from workers, which a context does not always report.
    asked.push(
      ...files.requests
        .splice(0)
        .slice(seen)
        .map((path) => new URL(path, files.url).href),
    );
    const allowed = [`${files.url}/`, "blob:", "data:", ...elsewhere];
    const strays = asked.filter((address) => !allowed.some((start) => address.startsWith(start)));
    expect(strays, "requests outside the site's folder").toEqual([]);
  },
  context: ({ context, confine }, use) => use(confine(context)),
  page: async ({ page }, use) => {
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    page.on(
      "console",
      (message) => /Content.Security.Policy/i.test(message.text()) && errors.push(message.text()),
    );
    await use(page);
    expect(errors).toEqual([]);
  },
});

export async function expectAccessible(page) {
  // Preloading would copy imported style sheets into inline ones, which the site's policy forbids.
  const { violations } = await new AxeBuilder({ page }).options({ preload: false }).analyze();
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect(serious.map(({ id, nodes }) => `${id}: ${nodes.map(({ target }) => target).join(", ")}`)).toEqual(
    [],
  );
}

export { expect };
