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
import { speakOlderBidi } from "./firefox.js";
import { BLANK, StaticSite } from "./stand-in.js";
import { serveFolder, writeSite } from "./static-site.js";

export { binary };

export class Server {
  url = "http://127.0.0.1:0";
  /** What a page says when a request is lost. */
  unreachable = "The server cannot be reached.";

  constructor(folder, flags = []) {
    this.flags = flags;
    this.database = join(folder, "games.db");
  }

  /** Starts on a free port, and on the same one again after a kill. */
  async start() {
    const args = ["serve", "--listen", new URL(this.url).host, "--db", this.database, ...this.flags];
    this.process = spawn(binary, args, { stdio: ["pipe", "pipe", "ignore"] });
    await once(this.process, "spawn");
    this.lines = createInterface(this.process.stdout)[Symbol.asyncIterator]();
    const { value: banner } = await this.lines.next();
    if (!banner) throw new Error("the server did not start");
    [this.url] = banner.match(/http:\S+/);
  }

  /** Moves the games' clock on, in a server that was started with `--skip-time`. */
  async skip(seconds) {
    this.process.stdin.write(`${seconds}\n`);
    while (!["skipped", undefined].includes((await this.lines.next()).value));
  }

  async kill() {
    if (this.process.kill("SIGKILL")) await once(this.process, "exit");
  }

  link(path) {
    return this.url + path;
  }

  /** As a page writes it in a link. */
  href(path) {
    return path;
  }

  /** As `page.route`, for a path under /api. */
  route(page, path, handler, options) {
    return page.route(`**/api${path}`, handler, options);
  }

  /** Gives a function that tells how many `searches` or `design_tests` are running. Call it before `page.goto`. */
  async counter(_page, name) {
    return async () => (await (await fetch(`${this.url}/healthz`)).json())[name];
  }

  async api(path, body, token) {
    const headers = token ? { authorization: `Bearer ${token}` } : {};
    const request = body ? { method: "POST", headers, body: JSON.stringify(body) } : { headers };
    const response = await fetch(`${this.url}/api${path}`, request);
    if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
    return response.json();
  }
}

export async function inFolder(work) {
  const folder = await mkdtemp(join(tmpdir(), "hpchess-"));
  await work(folder);
  await rm(folder, { recursive: true });
}

export const test = base.extend({
  isStatic: [false, { option: true, scope: "worker" }],
  browser: [
    ({ browser, browserName }, use) => {
      if (browserName === "firefox") speakOlderBidi(browser);
      return use(browser);
    },
    { scope: "worker" },
  ],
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
            await writeFile(join(site, BLANK.name), BLANK.html);
            const files = await serveFolder(site);
            await use(Object.assign(files, { version }));
            await files.kill();
          }),
    { scope: "worker" },
  ],
  /** The site under test, which is a `StaticSite` where there is no server. */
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
  /** In it, `siteModule("api.js")` imports one of the site's modules. */
  page: async ({ page, context }, use) => {
    const errors = [];
    await page.addInitScript(() => {
      window.siteModule = (path) =>
        import(new URL(path, document.querySelector('script[src$="/js/site.js"]').src));
    });
    context.on("weberror", (report) => errors.push(report.error().message));
    context.on(
      "console",
      (message) => /Content.Security.Policy/i.test(message.text()) && errors.push(message.text()),
    );
    await use(page);
    expect(errors).toEqual([]);
  },
});

export const GAME_PAGE = /\/game\/(?:\?id=)?(\w+)$/;

/** Waits for a game's page, and gives the game. */
export async function startedGame(page, server) {
  await page.waitForURL(GAME_PAGE);
  // The press that started it is still shielded if the page came quickly, and that spot may now be a square.
  await expect(page.locator("html")).not.toHaveClass(/shielded/);
  return server.api(`/games/${page.url().match(GAME_PAGE)[1]}`);
}

export async function expectAccessible(page) {
  // Firefox ESR 153 now and then crashes while axe runs. The same tests give it the same markup in Chromium.
  if (test.info().project.name === "firefox") return;
  // Preloading would copy imported style sheets into inline ones, which the site's policy forbids.
  const { violations } = await new AxeBuilder({ page }).options({ preload: false }).analyze();
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect(serious.map(({ id, nodes }) => `${id}: ${nodes.map(({ target }) => target).join(", ")}`)).toEqual(
    [],
  );
}

export { expect };
