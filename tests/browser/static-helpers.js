// For the tests of what only the static site does. Each has a host of its own, and browsers that share nothing.

import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test as base, expect } from "@playwright/test";
import { serveFolder, writeSite } from "./static-site.js";

export const test = base.extend({
  reducedMotion: "reduce",
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  scratch: async ({}, use) => {
    const folder = await mkdtemp(join(tmpdir(), "hpchess-"));
    await use(folder);
    await rm(folder, { recursive: true });
  },
  host: async ({ scratch }, use) => {
    const version = await writeSite(join(scratch, "site"));
    const host = await serveFolder(join(scratch, "site"));
    await use(Object.assign(host, { version }));
    await host.kill();
  },
  /** Opens the home page in a new browser, after a script if one is given. */
  visitor: async ({ browser, host, serviceWorkers }, use) => {
    const [contexts, errors] = [[], []];
    await use(async (script) => {
      const context = await browser.newContext({ reducedMotion: "reduce", serviceWorkers });
      contexts.push(context.on("weberror", (report) => errors.push(report.error().message)));
      if (script) await context.addInitScript(script);
      const page = await context.newPage();
      await page.goto(`${host.url}/`);
      return page;
    });
    await Promise.all(contexts.map((context) => context.close()));
    expect(errors).toEqual([]);
  },
});

export const press = (page, name) => page.getByRole("button", { name, exact: true }).first().click();
export const movesOn = (page) => page.locator(".move .san");

/** From the home page, in Hit-point Chess. */
export async function start(page, way) {
  await press(page, way);
  await press(page, "Start the game");
  await expect(page.locator(".player")).toHaveCount(2);
}

/** Waits until the move is stored, since the board shows it sooner. */
export async function type(page, move) {
  const field = page.getByLabel("Type a move");
  await field.fill(move);
  const plies = async () => (await api(page, `/games/${new URL(page.url()).searchParams.get("id")}`)).ply;
  const before = await plies();
  await field.press("Enter");
  await expect.poll(plies).toBeGreaterThan(before);
  await expect(movesOn(page).nth(before)).toHaveText(move);
}

/** As a page's own scripts ask. */
export function api(page, path, body) {
  return page.evaluate(
    async ([path, body]) => {
      const site = document.querySelector('script[src$="/js/site.js"]').src;
      return (await import(new URL("api.js", site))).request(path, { body });
    },
    [path, body],
  );
}

export { expect };
