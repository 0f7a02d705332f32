import {
  current,
  exported,
  mainLine,
  submitText,
  typeLine,
  upload,
  variations,
  visitQuietly,
} from "./analysis-helpers.js";
import { pieceOn } from "./board-helpers.js";
import { expect, expectAccessible } from "./fixtures.js";
import { play, press, test } from "./game-helpers.js";
import { expectFit } from "./layout-helpers.js";

test("a tree is built, annotated, rearranged and exported, and survives a reload", async ({ page }) => {
  await visitQuietly(page);
  await play(page, { kind: "step", from: "e2", to: "e4" });
  await expect(current(page)).toHaveText("e4");
  await typeLine(page, "d5", "exd5");
  await mainLine(page).first().click();
  await typeLine(page, "Nf6");
  await page.keyboard.press("3");
  await page.keyboard.press("c");
  await page.keyboard.type("<b>bold</b> play");
  await page.reload();
  await expect(variations(page)).toHaveText(["Nf6!?"]);
  await expect(current(page)).toHaveText("Nf6!?");
  await expect(page.locator(".tree-words")).toHaveText("<b>bold</b> play");

  await press(page, "Promote");
  await expect(mainLine(page)).toHaveText(["e4", "Nf6!?"]);
  await page.keyboard.press("v");
  await page.keyboard.press("Delete");
  await expect(page.locator(".analysis-notice p")).toHaveText("Deleted 1… d5 and 1 later move.");
  await expect(variations(page)).toHaveCount(0);
  await press(page, "Undo");
  expect(await exported(page)).toContain("1. e4 Nf6 $5 {<b>bold</b> play} (1... d5 2. exd5) *");

  await press(page, "Export");
  for (const [name, file] of Object.entries({ Download: /^BattleChess\.pgn$/, SVG: /\.svg$/ })) {
    const [download] = await Promise.all([page.waitForEvent("download"), press(page, name)]);
    expect(download.suggestedFilename()).toMatch(file);
  }
});

test("the engine's lines can be played, and its search stops when nobody looks @firefox", async ({
  page,
  server,
}) => {
  const searches = await server.counter(page, "searches");
  const setHidden = (hidden) =>
    page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, hidden);
  await page.goto("/analysis");
  await expect(page.locator(".engine-line > b")).toHaveText([/\d/, /\d/, /\d/]);
  await expect(page.locator(".arrow.best")).toHaveCount(1);
  await page.locator(".engine-line").nth(1).getByRole("button").nth(1).click();
  await expect(mainLine(page)).toHaveCount(2);
  await expect(page.locator(".engine-score")).toHaveText(/\d/);

  // Both waits are shorter than a search that is left to run.
  await setHidden(true);
  await expect.poll(searches, { timeout: 4000 }).toBe(0);
  await setHidden(false);
  await expect.poll(searches).toBe(1);
  await page.goto("/");
  await expect.poll(searches, { timeout: 4000 }).toBe(0);
});

test("threats under a ruleset, on a phone, and the ways onward", async ({ page, server }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  const ruleset = 'base = "battle"\n[pieces]\nrook = { attack = 6 }';
  const fen = "r3k3/8/8/8/8/8/8/R(2)3K3 w - - 0 1";
  await visitQuietly(page, `/analysis?${new URLSearchParams({ ruleset, fen })}`);
  await press(page, "Threats");
  await expect(page.locator(".threats li")).toHaveText([
    "White rook on a1 could die (Rxa1).",
    "Black rook on a8 could lose 6 of 9 HP (Rxa8).",
  ]);
  await expect(page.locator('.board-threats [data-on="a8"]')).toHaveText("−6");
  await press(page, "Pass");
  await expect(mainLine(page)).toHaveText([/^Ke1@/]);
  await expectFit(page);
  await expectAccessible(page);

  await expect(page.locator(".analysis-tools a")).toHaveAttribute(
    "href",
    new RegExp(`^${server.href("/editor")}\\?ruleset=.*fen=r3k3.*\\+b\\+`),
  );
  await press(page, "Play from here");
  await page.getByRole("radio", { name: "One screen" }).check();
  await press(page, "Start the game");
  await expect(page).toHaveURL(/\/game\//);
  await expect(pieceOn(page, "a1")).toContainText("2");
});

test("imports give the reader's message, offer a choice of games, and lose no work", async ({ page }) => {
  await visitQuietly(page);
  await typeLine(page, "e4");
  await press(page, "Import");
  const problem = page.getByRole("dialog").locator(".complaint");
  await submitText(page, "1. e4 e5 2. Ba3");
  await expect(problem).toContainText("move 2. Ba3");
  await submitText(page, "4k(99)3/8/8/8/8/8/8/4K3 w");
  await expect(problem).toContainText("99");
  await expect(mainLine(page)).toHaveText(["e4"]);
  await submitText(page, "\uFEFFMy ending\r\n\r\n4k(7)3/8/8/8/8/8/8/4K3 w\r\n");
  await expect(page.getByRole("meter", { name: "Black king's HP" })).toHaveText("7/15");

  const games = [
    '[White "Ann"]\n[Variant "battle"]\n\n1. d4 *',
    '[White "Bad"]\n\n1. e5 *',
    '[White "<img src=x>"]\n[Black "Cy"]\n[Variant "hitpoint"]\n\n1. Nf3 {<i>so</i> [%clk 0:01:00]} 1-0',
  ];
  await upload(page, `\uFEFF${games.join("\n\n").replaceAll("\n", "\r\n")}`);
  await expect(page.locator(".picks .unreadable")).toContainText("Game 2");
  await page.getByRole("button", { name: "3. <img src=x> vs Cy" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("<img src=x> vs Cy");
  await expect(page.locator(".tree-words")).toHaveText("<i>so</i>");
  expect(await exported(page)).toMatch(/Variant "hitpoint".*0:01:00.* 1-0/);

  await page.goto("/analysis?game=nosuchgame");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("This cannot be analysed");
  await page.getByRole("link", { name: "Go to the analysis board" }).click();
  await press(page, "Saved");
  await page.getByRole("button", { name: /^BattleChess 1\. e4/ }).click();
  await expect(mainLine(page)).toHaveText(["e4"]);
});

test("two tabs that change one analysis keep both versions", async ({ page, context }) => {
  await visitQuietly(page);
  const second = await context.newPage();
  await visitQuietly(second, "/analysis");
  await typeLine(second, "d4");
  await typeLine(page, "e4");
  await Promise.all([page.reload(), second.reload()]);
  await expect(mainLine(page)).toHaveText(["e4"]);
  await expect(mainLine(second)).toHaveText(["d4"]);
});

test("a game of 5,000 plies is drawn only where it is seen, and is kept", async ({ page }) => {
  await visitQuietly(page);
  await upload(page, `[Variant "battle"]\n\n${"e1@e e8@e e1@n e8@s\n".repeat(1250)}*`);
  await expect(mainLine(page).first()).toHaveText("Ke1@E");
  await page.keyboard.press("End");
  // With its timers stopped, only the attempt to leave can save the move.
  await page.evaluate(() => Object.assign(window, { setTimeout: () => 1 }).length);
  await typeLine(page, "e4");
  const mayLeave = () => page.evaluate(() => dispatchEvent(new Event("beforeunload", { cancelable: true })));
  expect(await mayLeave()).toBe(false);
  await expect.poll(mayLeave).toBe(true);
  await page.reload();
  await expect(current(page)).toHaveText("e4");
  await expect(current(page)).toBeInViewport();
  await expect(page.locator(".move-number").last()).toHaveText("2501");
  expect(await mainLine(page).count()).toBeLessThan(1200);
});

test("a PGN past the limit is refused by its size, before it is sent or after", async ({ page }) => {
  await visitQuietly(page);
  const problem = page.getByRole("dialog").getByRole("alert");
  await upload(page, "*".repeat(4 * 2 ** 20 + 1));
  await expect(problem).toHaveText("The file may be at most 4 MB.");
  await press(page, "Close");
  // Each quote takes two bytes in JSON.
  await upload(page, '"'.repeat(4 * 2 ** 20));
  await expect(problem).toHaveText("This request may be at most 4 MB.");
});
