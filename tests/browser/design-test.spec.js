import { readFile } from "node:fs/promises";
import { expect, expectAccessible, test } from "./fixtures.js";

const button = (page, name) => page.getByRole("button", { name, exact: true });
const kingHp = (page) => page.getByRole("textbox", { name: "King HP" });

test("a design is tested, cancelled, reported, and marked once it has changed", async ({ page, server }) => {
  let size = { nodes: 500, time_ms: 180_000 };
  await page.route("**/api/balance", (route) =>
    route.continue({ postData: { ...route.request().postDataJSON(), ...size } }),
  );
  await page.goto("/design?variant=battle&pieces.king.hp=1");
  const card = page.getByRole("region", { name: "Self-play test" });
  await button(card, "Test this design").click();
  await expect(card.getByText(/ s left/)).toBeVisible();
  await button(card, "Cancel").click();
  await expect.poll(async () => (await (await fetch(`${server.url}/healthz`)).json()).design_tests).toBe(0);

  size = { nodes: 50, games: 10 };
  await button(card, "Test this design").click();
  await expect(card.getByText("10 games at 50 nodes a move", { exact: true })).toBeVisible();
  await expect(card.getByRole("listitem").first()).toBeVisible();
  const [games] = await Promise.all([
    page.waitForEvent("download"),
    button(card, "Download the games").click(),
  ]);
  expect((await readFile(await games.path(), "utf8")).match(/\[Round /g)).toHaveLength(10);

  const stale = card.getByText("These results are for earlier numbers.");
  await page.getByLabel("Name").fill("glass");
  await expect(page).toHaveURL(/glass/);
  await expect(stale).toBeHidden();
  await kingHp(page).fill("2");
  await expect(stale).toBeVisible();
  await expectAccessible(page);
  await button(card, "Go back to them").click();
  await expect(kingHp(page)).toHaveValue("1");
  await expect(stale).toBeHidden();

  // The fixture fails the test if the policy blocks any of the report's style.
  await page.goto(await card.getByRole("link", { name: "Open the full report" }).getAttribute("href"));
  expect(await page.evaluate(() => document.styleSheets[0].cssRules.length)).toBeGreaterThan(0);
});

test("a preset is a starting point, and is played from the home page", async ({ page, server }) => {
  const preset = (await server.api("/rulesets")).rulesets.find(({ name }) => name === "battle-tuned");
  const { title, description } = preset.preset;
  await page.goto("/design?variant=battle&pieces.king.hp=99");
  await expect(page.getByText("BattleChess with 1 change.")).toBeVisible();
  await button(page, title).click();
  await expect(kingHp(page)).toHaveValue(String(preset.pieces.king.hp));
  await expect(page.getByText(`The preset ${title}`)).toBeVisible();
  await button(page, "Undo").click();
  await expect(kingHp(page)).toHaveValue("99");

  await page.goto("/");
  await button(page, `Play ${title}`).click();
  await expect(page.getByRole("dialog").getByText(description)).toBeVisible();
  await button(page, "Start the game").click();
  await expect(page.getByRole("heading", { name: title, level: 1 })).toBeAttached();
});
