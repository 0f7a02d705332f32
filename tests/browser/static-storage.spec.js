// What the static site keeps, and what happens when it cannot.

import { readFile } from "node:fs/promises";
import { api, expect, movesOn, press, start, test, type } from "./static-helpers.js";

const FIRST_EXPORT = "tests/fixtures/static-site/export-1.json";

async function upload(page, buffer) {
  await page.getByLabel("File to import").setInputFiles({ name: "a.json", mimeType: "text/plain", buffer });
  return page.locator(".keeping .notice");
}

test("a game is in every tab, and outlives a crash", async ({ visitor }) => {
  const page = await visitor(() => {
    if (navigator.storage) navigator.storage.persist = async () => localStorage.setItem("asked", "yes");
  });
  await start(page, "One screen");
  expect(await page.evaluate(() => localStorage.getItem("asked"))).toBe("yes");
  const [address, context] = [page.url(), page.context()];
  const other = await context.newPage();
  await other.goto(address);
  await type(page, "e4");
  await expect(movesOn(other)).toHaveText(["e4"]);
  await type(other, "e5");
  await expect(movesOn(page)).toHaveText(["e4", "e5"]);

  await other.close();
  const crash = page.waitForEvent("crash");
  (await context.newCDPSession(page)).send("Page.crash").catch(() => {});
  await crash;
  const later = await context.newPage();
  await later.goto(address);
  await expect(movesOn(later)).toHaveText(["e4", "e5"]);
});

for (const [state, script] of Object.entries({
  full: () => {
    IDBObjectStore.prototype.put = function () {
      this.transaction.abort();
    };
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  },
  blocked: () => {
    const get = () => {
      throw new DOMException("blocked", "SecurityError");
    };
    for (const name of ["localStorage", "sessionStorage", "indexedDB"])
      Object.defineProperty(window, name, { get });
    Object.defineProperty(navigator, "serviceWorker", { get });
  },
})) {
  test(`with storage ${state}, the page says so and the game goes on`, async ({ visitor }) => {
    const page = await visitor(script);
    await start(page, "Play the engine");
    await expect(page.getByText("storage is full or turned off")).toBeVisible();
    await type(page, "e4");
    await expect(movesOn(page)).toHaveCount(2);
    await page.reload();
    await expect(movesOn(page)).toHaveCount(2);
    await page.getByRole("link", { name: "Play", exact: true }).click();
    await expect(page.locator(".game-list li")).toHaveCount(1);
    await expect(await upload(page, await readFile(FIRST_EXPORT))).toContainText("full or turned off");
  });
}

test("everything moves to another browser in one file, and replaces nothing there", async ({
  visitor,
  host,
}) => {
  const [here, there] = [await visitor(), await visitor()];
  await start(here, "One screen");
  await type(here, "e4");
  await here.goto(`${host.url}/analysis/?variant=battle`);
  await here.getByLabel("Type a move").fill("d4");
  await here.getByLabel("Type a move").press("Enter");
  await expect.poll(() => here.evaluate(() => localStorage["hpchess.analyses"])).toContain("d4");
  for (const [page, hp] of [
    [here, 20],
    [there, 30],
  ]) {
    await page.goto(
      `${host.url}/design/?ruleset=${encodeURIComponent(`{ name = "mine", base = "battle", pieces.king.hp = ${hp} }`)}`,
    );
    await press(page, "Save");
    await expect.poll(() => page.evaluate(() => "hpchess.design.mine" in localStorage)).toBe(true);
    await page.goto(`${host.url}/`);
  }
  const [download] = await Promise.all([here.waitForEvent("download"), press(here, "Export everything")]);
  const file = await readFile(await download.path(), "utf8");

  const asSaved = Buffer.from(
    `\ufeff${JSON.stringify(JSON.parse(file), null, 2).replaceAll("\n", "\r\n")}\r\n`,
  );
  await expect(await upload(there, asSaved)).toContainText("1 game, 1 design, 1 analysis");
  expect(
    await there.evaluate(() => Object.keys(localStorage).filter((key) => key.includes("design.mine"))),
  ).toHaveLength(2);
  await there.locator(".game-list a").click();
  await expect(movesOn(there)).toHaveText(["e4"]);
  await type(there, "e5");
  await there.goto(`${host.url}/`);
  await expect(await upload(there, asSaved)).toContainText("0 games, 0 designs, 0 analyses");
  expect((await api(there, "/games")).games).toMatchObject([{ ply: 2 }]);
});

test("the first format of export opens whole, and a bad file adds nothing", async ({ visitor }) => {
  const page = await visitor();
  const file = await readFile(FIRST_EXPORT, "utf8");
  for (const [text, why] of [
    [file.slice(0, -20), "damaged"],
    ["1. e4 e5 *", "not a file from Export everything"],
    [file.replace('"hpchess_backup":1', '"hpchess_backup":2'), "later version"],
    [file.replace('"d2d4"', '"d2d5"'), /Game \d of this file.*cannot reach d5/],
  ]) {
    await expect(await upload(page, Buffer.from(text))).toContainText(why);
  }
  expect((await api(page, "/games")).games).toEqual([]);

  await expect(await upload(page, Buffer.from(file))).toContainText("3 games, 1 design, 1 analysis");
  const { games } = await api(page, "/games");
  expect(games.toSorted((a, b) => a.opponent.localeCompare(b.opponent))).toMatchObject([
    {
      opponent: "engine",
      colors: ["black"],
      players: { white: { level: 4 } },
      ruleset: { name: "skirmish" },
    },
    { opponent: "friend", ply: 1, offer: { offer: "draw" }, players: { white: { name: "Ann" } } },
    { opponent: "local", ply: 3, clock: { initial_ms: 60_000 }, outcome: { winner: "white" } },
  ]);
});
