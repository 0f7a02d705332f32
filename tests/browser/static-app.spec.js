// The static site as an app: offline, through an update, and in a browser that is too old.

import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, movesOn, press, start, test, type } from "./static-helpers.js";
import { writeSite } from "./static-site.js";

test.use({ serviceWorkers: "allow" });

const expectKept = (page) => page.waitForFunction(() => navigator.serviceWorker.controller);
const versionOn = (page) => page.evaluate(() => document.head.innerHTML.match(/assets\/(\w+)\//)[1]);

/** Writes another version in a folder of its own, as a host that deletes the old files has it. */
async function release(host, scratch) {
  await writeFile(join(scratch, "news.txt"), "news");
  host.folder = join(scratch, "later");
  return writeSite(host.folder, [join(scratch, "news.txt")]);
}

/** What becomes of the version that the host has now. */
function fetchUpdate(page) {
  return page.evaluate(async () => {
    const registration = await (await navigator.serviceWorker.ready).update();
    const worker = registration.installing ?? registration.waiting;
    while (worker.state === "installing") await new Promise((resolve) => setTimeout(resolve, 50));
    return worker.state;
  });
}

test("after one visit to the home page, all of it works with no host", async ({ visitor, host }) => {
  const page = await visitor();
  await expectKept(page);
  const session = await page.context().newCDPSession(page);
  const { errors, data } = await session.send("Page.getAppManifest");
  expect(errors).toEqual([]);
  expect(JSON.parse(data)).toMatchObject({ display: "standalone", start_url: "./" });
  await host.kill();

  for (const { src, sizes } of JSON.parse(data).icons) {
    const load = async (src) => (await createImageBitmap(await (await fetch(src)).blob())).width;
    expect(await page.evaluate(load, src)).toBe(Number.parseInt(sizes, 10));
  }
  await start(page, "Play the engine");
  await type(page, "e4");
  await expect(movesOn(page)).toHaveCount(2);
  await press(page, "Share");
  const saved = page.waitForEvent("download");
  await page.getByRole("button", { name: "PNG" }).click();
  expect((await readFile(await (await saved).path())).subarray(1, 4).toString()).toBe("PNG");
  await page.goto(`${host.url}/rules/?variant=skirmish`);
  await expect(page.getByRole("heading", { name: "Skirmish" })).toBeVisible();
  await page.goto(`${host.url}/puzzles/`);
  await expect(page.getByRole("region", { name: "This puzzle" })).toBeVisible();
});

test("an update waits for a game, and then takes over with the game kept", async ({
  visitor,
  host,
  scratch,
}) => {
  const game = await visitor();
  await expectKept(game);
  await start(game, "Play the engine");
  const version = await release(host, scratch);
  expect(await fetchUpdate(game)).toBe("installed");

  const home = await game.context().newPage();
  await home.goto(`${host.url}/`);
  await expect(home.locator(".game-list li")).toHaveCount(1);
  await type(game, "e4");
  await expect(movesOn(game)).toHaveCount(2);
  expect([await versionOn(home), await versionOn(game)]).toEqual([host.version, host.version]);

  await game.close();
  // The browser may go on counting the closed tab for a moment.
  const update = home.context().serviceWorkers().at(-1);
  const countPages = async () => (await clients.matchAll({ includeUncontrolled: true })).length;
  await expect.poll(() => update.evaluate(countPages)).toBe(1);
  await home.reload();
  await expect.poll(() => versionOn(home).catch(() => "loading"), { timeout: 40_000 }).toBe(version);
  await home.locator(".game-list a").click();
  await expect(movesOn(home)).toHaveCount(2);
  const kept = () => home.evaluate(() => caches.keys());
  await expect.poll(kept, { timeout: 30_000 }).toEqual([expect.stringContaining(version)]);
});

test("a version that is half uploaded is not taken", async ({ visitor, host, scratch }) => {
  const page = await visitor();
  await expectKept(page);
  const oldPage = await readFile(join(host.folder, "game/index.html"));
  await release(host, scratch);
  await writeFile(join(host.folder, "game/index.html"), oldPage);
  expect(await fetchUpdate(page)).toBe("redundant");
  await start(page, "One screen");
  expect(await versionOn(page)).toBe(host.version);
});

test("an old browser gets a sentence", async ({ page, host }) => {
  await page.addInitScript(() => delete HTMLElement.prototype.popover);
  await page.goto(`${host.url}/`, { waitUntil: "commit" });
  await expect(page.locator("body")).toHaveText(/^This browser is too old for hpchess/);
});
