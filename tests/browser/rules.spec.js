import { expect, expectAccessible, startedGame, test } from "./fixtures.js";
import { expectFit } from "./layout-helpers.js";

test("diagrams show what the rules allow, and act their move out @firefox", async ({ page }) => {
  await page.goto("/rules");
  await page.getByRole("link", { name: "BattleChess", exact: true }).click();
  const knight = page.getByRole("img", { name: "the knight reaches" }).locator(".destination");
  await expect(knight).toHaveCount(4);
  const squares = await knight.evaluateAll((all) => all.map(({ dataset }) => dataset.square).sort());
  expect(squares).toEqual(["b5", "c6", "e6", "f5"]);

  const kill = page.locator("figure", { hasText: "A kill takes the square" });
  await expect(kill.locator(".piece")).toHaveCount(4);
  await kill.getByRole("button", { name: "Play the move" }).click();
  await expect(kill.locator(".piece")).toHaveCount(3);
  await kill.getByRole("button", { name: "Take it back" }).click();
  await expect(kill.locator('.piece[data-on="d2"]')).toBeVisible();
});

test("a ruleset's page fits a phone, and starts a game under it", async ({ page, server }) => {
  await page.setViewportSize({ width: 360, height: 700 });
  const ruleset = "name = 'tough'\nbase = 'hitpoint'\npieces.king.hp = 99";
  await page.goto(`/rules?${new URLSearchParams({ ruleset })}`);
  await expect(page.getByRole("row", { name: "king" })).toContainText("99 was 30");
  await expectFit(page);
  await expectAccessible(page);
  await page.getByRole("button", { name: "Play", exact: true }).click();
  await page.getByRole("button", { name: "Start the game" }).click();
  const game = await startedGame(page, server);
  expect(game.ruleset.pieces.king.hp).toBe(99);
});

test("the rules card says how long the stand is", async ({ page }) => {
  await page.goto(`/analysis?${new URLSearchParams({ ruleset: "base = 'battle'\nrules.stand_moves = 7" })}`);
  await page.getByRole("button", { name: "Rules", exact: true }).click();
  await expect(page.getByRole("dialog")).toContainText("more HP after 7 moves each wins");
});

test("the home page leads to a mixed game's rules, on its own board", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 700 });
  await page.goto("/");
  await page.getByRole("link", { name: "Skirmish" }).click();
  await expect(page.getByRole("img", { name: /Archer: .* shoots/ })).toBeVisible();
  const shot = page.locator("figure", { hasText: "A shooter stays where it is" });
  await expect(shot.locator(".square")).toHaveCount(36);
  await expect(page.locator("figure", { hasText: "Promotion" })).toBeVisible();
  await expect(page.locator("main")).not.toContainText("castle");
  await expectFit(page);
  await expectAccessible(page);
});
