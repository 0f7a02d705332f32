import { readFile } from "node:fs/promises";
import { startFrom } from "./design-helpers.js";
import { expect, expectAccessible, test } from "./fixtures.js";
import { expectFit } from "./layout-helpers.js";
import { button, messageOf, nameField, PHONE, textbox, undoButton } from "./workbench-helpers.js";

const cardOf = (page) => page.getByRole("region", { name: "Self-play test" });
const kingHp = (page) => textbox(page, "King HP");

const LONG = { nodes: 500, time_ms: 180_000 };

/** Gives the page's tests another `size`, and counts those `begun`. */
async function steerTests(page, server, size) {
  const tests = { size, begun: 0 };
  await server.route(page, "/balance", (route) => {
    tests.begun += 1;
    return route.continue({ postData: { ...route.request().postDataJSON(), ...tests.size } });
  });
  return tests;
}

/** Presses a link, and gives the tab that it opens. */
async function follow(page, name) {
  const [tab] = await Promise.all([
    page.context().waitForEvent("page"),
    page.getByRole("link", { name }).click(),
  ]);
  return tab;
}

test("a design is tested, cancelled, reported, and marked once it has changed @firefox", async ({
  page,
  server,
}) => {
  const tests = await steerTests(page, server, LONG);
  const running = await server.counter(page, "design_tests");
  await page.goto("/design?variant=battle&pieces.king.hp=1");
  const card = cardOf(page);
  await button(card, "Test this design").click();
  await expect(card.getByText(/ s left/)).toBeVisible();
  expect(await running()).toBe(1);
  await button(card, "Cancel").click();
  await expect.poll(running).toBe(0);

  tests.size = { nodes: 50, games: 10, time_ms: 180_000 };
  await button(card, "Test this design").click();
  await expect(card.getByText("10 games at 50 nodes a move", { exact: true })).toBeVisible();
  await expect(card.getByRole("listitem").first()).toBeVisible();
  const [games] = await Promise.all([
    page.waitForEvent("download"),
    button(card, "Download the games").click(),
  ]);
  expect((await readFile(await games.path(), "utf8")).match(/\[Round /g)).toHaveLength(10);

  const stale = card.getByText("These results are for earlier numbers.");
  await nameField(page).fill("glass");
  await expect(page).toHaveURL(/glass/);
  await expect(stale).toBeHidden();
  await kingHp(page).fill("2");
  await expect(stale).toBeVisible();
  await expectAccessible(page);
  await button(card, "Go back to them").click();
  await expect(kingHp(page)).toHaveValue("1");
  await expect(stale).toBeHidden();

  // The fixture fails the test if the policy blocks any of the report's style.
  const report = await follow(page, "Open the full report");
  await expect(report.getByRole("heading", { name: "Findings" })).toBeVisible();
  expect(await report.evaluate(() => document.styleSheets[0].cssRules.length)).toBeGreaterThan(0);
});

test("a preset is a starting point, and is played from the home page", async ({ page, server }) => {
  const preset = (await server.api("/rulesets")).rulesets.find(({ name }) => name === "battle-tuned");
  const { title, description } = preset.preset;
  await page.goto("/design?variant=battle&pieces.king.hp=99");
  await expect(page.getByText("BattleChess with 1 change.")).toBeVisible();
  await startFrom(page, title);
  await expect(kingHp(page)).toHaveValue(String(preset.pieces.king.hp));
  await expect(page.getByText(`The preset ${title}`)).toBeVisible();
  await undoButton(page).click();
  await expect(kingHp(page)).toHaveValue("99");

  await page.goto("/");
  await button(page, `Play ${title}`).click();
  await expect(page.getByRole("dialog").getByText(description)).toBeVisible();
  await button(page, "Start the game").click();
  await expect(page.getByRole("heading", { name: title, level: 1 })).toBeAttached();
});

test("a double press neither cancels a test nor starts another", async ({ page, server }) => {
  const tests = await steerTests(page, server, LONG);
  await page.goto("/design?variant=battle");
  const [start, cancel] = [button(page, "Test this design"), button(page, "Cancel")];
  const pressTwice = {
    // Its right end is where the other button comes.
    mouse: async (target) => {
      const { width, height } = await target.boundingBox();
      await target.dblclick({ position: { x: width - 20, y: height / 2 } });
    },
    keyboard: async (target) => {
      await target.press("Enter");
      await page.keyboard.press("Enter");
    },
  };
  for (const twice of Object.values(pressTwice)) {
    tests.begun = 0;
    await twice(start);
    await expect(cardOf(page).getByText(/ s left/)).toBeVisible();
    await twice(cancel);
    await expect(start).toBeVisible();
    expect(tests.begun).toBe(1);
  }
});

test("results outlast a reload, Back and a restart, and say which design they are of", async ({
  page,
  server,
}) => {
  await steerTests(page, server, { nodes: 20, games: 2, time_ms: 180_000 });
  await page.goto("/design?variant=battle&name=glass&pieces.king.hp=1");
  const card = cardOf(page);
  const tested = (hp) => card.getByText(`Tested glass: BattleChess with king HP ${hp}.`);
  for (const hp of ["1", "2"]) {
    await kingHp(page).fill(hp);
    await button(card, "Test this design").click();
    await expect(tested(hp)).toBeVisible();
  }
  await expect(card.getByText("Too few games to tell")).toBeVisible();
  await page.getByRole("region", { name: "Use the design" }).getByRole("link", { name: "Rules" }).click();
  await page.waitForURL(/\/rules/);
  await page.goBack();
  await expect(tested(2)).toBeVisible();

  await kingHp(page).fill("3");
  await page.reload();
  await button(card, "Go back to them").click();
  await expect(kingHp(page)).toHaveValue("2");
  await undoButton(page).click();
  await expect(kingHp(page)).toHaveValue("3");
  await kingHp(page).fill("1");
  await expect(tested(1)).toBeVisible();

  await server.kill();
  await server.start();
  const report = await follow(page, "Open the full report");
  await expect(report.getByRole("heading", { level: 1 })).toContainText("glass");
});

test("a design in which nothing can die gets a warning", async ({ page, server }) => {
  await steerTests(page, server, { nodes: 1, games: 9, time_ms: 180_000 });
  await page.goto("/design?variant=battle");
  for (const piece of ["King", "Queen", "Rook", "Bishop", "Knight", "Pawn"]) {
    await textbox(page, `${piece} attack`).fill("0");
  }
  await expect(page.getByRole("status")).toHaveText("BattleChess with 6 changes.");
  await button(page, "Test this design").click();
  await expect(cardOf(page).locator("dl .unfinished dd").last()).toHaveText("9");
  await expect(cardOf(page).getByText(/^Warning.*do not end/)).toBeVisible();
  await expect(cardOf(page).locator(".test-outcome > :not(details)").filter({ hasText: "--" })).toHaveCount(
    0,
  );
});

test("a key is swept, and one of its values is used", async ({ page, server }) => {
  await server.route(page, "/sweep", (route) =>
    route.continue({
      postData: { ...route.request().postDataJSON(), nodes: 30, games: 12, time_ms: 180_000 },
    }),
  );
  await page.setViewportSize(PHONE);
  await page.goto("/design?variant=battle");
  const open = () => page.getByRole("heading", { name: "Try several values" }).click();
  await open();
  const values = textbox(page, "Values, with commas between");
  await expect(values).toHaveValue("10, 15, 20");
  await values.fill("1, 999");
  await values.press("Enter");
  await expect(await messageOf(values)).toContainText("from 1 to 250, not 999");
  await values.fill("1, 40");
  await button(page, "Try them").press("Enter");
  await expect(page.getByRole("table", { name: "Plies a game" }).getByRole("row")).toHaveCount(2);
  await page.getByLabel("Another figure").selectOption("Early king kills");
  const shares = await page.getByRole("table", { name: "Early king kills" }).locator("b").allTextContents();
  const [frail, tough] = shares.map(Number.parseFloat);
  expect(frail).toBeGreaterThan(tough);
  await expectFit(page);
  await expectAccessible(page);

  const stale = page.getByText("The design has changed since these results.");
  await button(page, "Use King HP 40").click();
  await expect(page.getByRole("status")).toHaveText("BattleChess with 1 change.");
  await expect(kingHp(page)).toHaveValue("40");
  await expect(stale).toBeHidden();
  await textbox(page, "Pawn HP").fill("2");
  await page.reload();
  await open();
  await expect(stale).toBeVisible();
  const sweep = await follow(page, "Open the full sweep");
  await expect(sweep.locator("body")).toContainText("pieces.king.hp");
});
