import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test as base } from "../browser/game-helpers.js";
import { Host } from "./host.js";
import { Network } from "./network.js";

export const WAYS = ["lan", "nginx", "caddy"];
export const LOCAL_GAME = { variant: "battle", opponent: "local" };

export const test = base.extend({
  network: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const network = await Network.make();
      await use(network);
      network.remove();
    },
    { scope: "worker", auto: true },
  ],
  host: async ({ network }, use) => {
    const host = new Host(network, await mkdtemp(join(tmpdir(), "hpchess-")));
    await use(host);
    await host.stop();
    await test.info().attach("the host's log", { body: host.log });
    await rm(host.folder, { recursive: true });
  },
  // Each test starts a server of its own.
  baseURL: "about:blank",
});

export { expect } from "../browser/fixtures.js";
