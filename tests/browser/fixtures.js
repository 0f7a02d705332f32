// What every browser test gets: a real server of its own, and a page that must stay free of errors.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import AxeBuilder from "@axe-core/playwright";
import { test as base, expect } from "@playwright/test";

export const binary =
  process.env.HPCHESS ?? join(process.env.CARGO_TARGET_DIR ?? "target", "debug", "hpchess");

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

  async api(path, body, token) {
    const headers = token ? { authorization: `Bearer ${token}` } : {};
    const request = body ? { method: "POST", headers, body: JSON.stringify(body) } : { headers };
    const response = await fetch(`${this.url}/api${path}`, request);
    if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
    return response.json();
  }
}

export const test = base.extend({
  server: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const folder = await mkdtemp(join(tmpdir(), "hpchess-"));
      const server = new Server(folder);
      await server.start();
      await use(server);
      await server.kill();
      await rm(folder, { recursive: true });
    },
    { scope: "worker" },
  ],
  baseURL: ({ server }, use) => use(server.url),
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
