import { readFile } from "node:fs/promises";
import { expect, expectAccessible } from "./fixtures.js";
import { expectMoves, press, sit, test } from "./game-helpers.js";
import { expectFit } from "./layout-helpers.js";

async function downloaded(page, format) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, format)]);
  return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
}

test("the share dialog downloads the shown position and the whole game", async ({ page, server }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  const { id, token } = await sit(page, server, { fen: "4k3/8/8/p7/8/8/8/R3K3" });
  for (const [ply, move] of ["Rxa5", "a4"].entries())
    await server.api(`/games/${id}/moves`, { ply, move }, token);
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
    const linked = await page.request.get(`/api/games/${id}/diagram.${format}?orientation=black${query}`);
    expect([file.name, file.bytes.equals(await linked.body())]).toEqual([name, true]);
  }
  expect(await page.evaluate(() => window.furthest)).toBe(1);

  const dialog = page.getByRole("dialog");
  await page.route("**/diagram.gif", () => {}, { times: 1 });
  await press(page, "GIF");
  await expect(dialog.getByRole("progressbar")).toBeVisible();
  await expectAccessible(page);
  await Promise.all([page.waitForEvent("requestfailed"), press(page, "Cancel")]);
  await expect(dialog.getByRole("progressbar")).toBeHidden();
  await expect(dialog.getByRole("button", { name: "GIF" })).toBeFocused();

  const json = { code: "rate-limited", error: "too many pictures: wait a moment" };
  await page.route("**/diagram.png", (route) => route.fulfill({ status: 429, json }));
  await press(page, "PNG");
  await expect(dialog.getByRole("alert")).toHaveText("Too many pictures: wait a moment.");
  await expectFit(page);
});
