import { readFile } from "node:fs/promises";
import { expect, expectAccessible } from "./fixtures.js";
import { expectMoves, press, sit, test } from "./game-helpers.js";
import { expectFit } from "./layout-helpers.js";

async function downloaded(page, format) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, format)]);
  return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
}

/** An SVG's ids come from a hash, which differs between 32 and 64 bits. */
const drawn = (bytes) =>
  Buffer.from(bytes)
    .toString("latin1")
    .replace(/\bp[\da-f]{8}-/g, "");

test("the share dialog downloads the shown position and the whole game @firefox", async ({
  page,
  server,
  native,
  isStatic,
}) => {
  await page.setViewportSize({ width: 360, height: 740 });
  const fen = "4k3/8/8/p7/8/8/8/R3K3";
  const game = await sit(page, server, { fen });
  // A real server draws the same game at its own addresses.
  const twin = await native.api("/games", { variant: "battle", opponent: "local", fen });
  for (const [ply, move] of ["Rxa5", "a4"].entries()) {
    await server.api(`/games/${game.id}/moves`, { ply, move }, game.token);
    await native.api(`/games/${twin.id}/moves`, { ply, move }, twin.token);
  }
  await expectMoves(page, ["Rxa5", "a4"]);
  await page.keyboard.press("Home");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("f");
  await press(page, "Share");
  await page.locator("dialog progress").evaluate((bar) => {
    const note = () => {
      window.furthest = Math.max(window.furthest ?? 0, bar.position);
    };
    new MutationObserver(note).observe(bar, { attributes: true });
  });

  for (const [format, query, name] of [
    ["svg", "&ply=1", "hpchess-battle-ply-1.svg"],
    ["png", "&ply=1", "hpchess-battle-ply-1.png"],
    ["gif", "", "hpchess-battle-game.gif"],
  ]) {
    const file = await downloaded(page, format.toUpperCase());
    const linked = await fetch(
      `${native.url}/api/games/${twin.id}/diagram.${format}?orientation=black${query}`,
    );
    expect([file.name, drawn(file.bytes) === drawn(await linked.arrayBuffer())]).toEqual([name, true]);
  }
  expect(await page.evaluate(() => window.furthest)).toBe(1);

  // In Firefox, this window has lost the focus by now.
  await page.bringToFront();
  const dialog = page.getByRole("dialog");
  await server.route(page, "/diagram.gif", () => {}, { times: 1 });
  await press(page, "GIF");
  await expect(dialog.getByRole("progressbar")).toBeVisible();
  await expectAccessible(page);
  const stopped = isStatic
    ? Promise.any(page.workers().map((worker) => worker.waitForEvent("close")))
    : page.waitForEvent("requestfailed");
  await Promise.all([stopped, press(page, "Cancel")]);
  await expect(dialog.getByRole("progressbar")).toBeHidden();
  await expect(dialog.getByRole("button", { name: "GIF" })).toBeFocused();

  const json = { code: "rate-limited", error: "too many pictures: wait a moment" };
  await server.route(page, "/diagram.png", (route) => route.fulfill({ status: 429, json }));
  await press(page, "PNG");
  await expect(dialog.getByRole("alert")).toHaveText("Too many pictures: wait a moment.");
  await expectFit(page);
});
