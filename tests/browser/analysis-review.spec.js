import { current, exported, mainLine, type, variations } from "./analysis-helpers.js";
import { expect, expectAccessible } from "./fixtures.js";
import { press, sit, test, visit } from "./game-helpers.js";

/** Either of White's rooks can kill the black king, and Black's can kill White's. White pushes a pawn. */
const FEN = "R(e)3k(2)3/8/8/4R3/8/8/7P/r3K(2)3 w - - 0 1";

test("one click reviews a finished game, and its blunder can be retried", async ({ page, server }) => {
  const { id, token } = await sit(page, server, { fen: FEN });
  for (const [ply, move] of ["h3", "Rxe1"].entries())
    await server.api(`/games/${id}/moves`, { ply, move }, token);
  const progress = page.getByRole("progressbar", { name: "Review progress" });
  await page.route(
    "**/api/review",
    (route) =>
      expect(progress)
        .toBeVisible()
        .then(() => route.abort()),
    { times: 1 },
  );
  await page.getByRole("link", { name: "Review game" }).click();
  await expect(page.locator(".analysis-notice")).toContainText("The review stopped.");
  await press(page, "Try again");
  await expect(mainLine(page)).toHaveText(["h3??", "Rxe1"]);
  await expect(progress).toBeHidden();

  await page.reload();
  await expect(page.getByRole("row", { name: "Blunders" }).getByRole("cell")).toHaveText(["1", "0"]);
  await expect(page.locator(".review-move")).toHaveText(/^1\. h3\?\?Blunder\. R.xe8 was better\.$/);
  const better = await variations(page).innerText();
  expect(await exported(page)).toContain(
    `1. h3 $4 {[%eval #-1] Blunder. ${better} was better.} (1. ${better})`,
  );
  await page.getByRole("radio", { name: "Kings" }).check();
  await expect(page.locator(".graph-key")).toHaveText([/ 0$/, / 2$/]);
  await page.keyboard.press("ArrowUp");
  await expect(page.locator(".graph-key")).toHaveText([/ 2$/, / 2$/]);
  await page.getByRole("slider").click();
  await expect(current(page)).toHaveText("h3??");
  await expectAccessible(page);

  await page.setViewportSize({ width: 360, height: 740 });
  await press(page, "Retry White's mistakes");
  const words = page.locator(".retry-words strong");
  await expect(words).toHaveText("1. h3 was a blunder.");
  await expect(page.locator(".analysis")).not.toContainText(better, { useInnerText: true });
  await expect(page.locator(".arrow")).toHaveClass(/threat/);
  await type(page, "h4");
  await expect(words).toHaveText("h4 is a blunder.");
  await expect(page.locator(".arrow.threat")).toHaveCount(1);
  const asGood = better === "Raxe8" ? "Rexe8" : "Raxe8";
  await type(page, asGood);
  await expect(words).toHaveText(`${asGood} is a good move.`);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  await press(page, "Finish");
  await expect(variations(page)).toHaveText([better]);
  await press(page, "Retry 1. h3");
  await press(page, "Show the answer");
  await expect(words).toHaveText(`${better} was better.`);
  await expect(page.getByRole("meter", { name: "Black king's HP" })).toHaveText("0/15");
});

test("a player cannot take a game against a friend to the engine until it ends", async ({ page, server }) => {
  const { id, token, invite } = await sit(page, server, { opponent: "friend" });
  const guest = await server.api(`/games/${id}/join`, { invite });
  await server.api(`/games/${id}/moves`, { ply: 0, move: "e4" }, token);
  await server.api(`/games/${id}/moves`, { ply: 1, move: "e5" }, guest.token);
  await expect(page.locator(".move .san")).toHaveCount(2);
  await expect(page.locator('a[href*="analysis?game"]:visible')).toHaveCount(0);
  await page.goto(`/analysis?game=${id}`);
  await expect(page.getByRole("alert")).toContainText("once it is over");

  await server.api(`/games/${id}/actions`, { type: "resign" }, token);
  await visit(page, `/game/${id}`);
  await page.getByRole("link", { name: "Analyse" }).click();
  await expect(mainLine(page)).toHaveText(["e4", "e5"]);
});
