import {
  current,
  exported,
  importText,
  mainLine,
  type,
  typeLine,
  variations,
  visitQuietly,
} from "./analysis-helpers.js";
import { expect, expectAccessible } from "./fixtures.js";
import { press, sit, test, visit } from "./game-helpers.js";
import { expectFit, misfits, SIZES } from "./layout-helpers.js";

/** Either of White's rooks can kill the black king, and Black's can kill White's. White pushes a pawn. */
const FEN = "R(e)3k(2)3/8/8/4R3/8/8/7P/r3K(2)3 w - - 0 1";

test("one click reviews a finished game, and its blunder can be retried", async ({ page, server }) => {
  const { id, token } = await sit(page, server, { fen: FEN });
  for (const [ply, move] of ["h3", "Rxe1"].entries())
    await server.api(`/games/${id}/moves`, { ply, move }, token);
  const progress = page.getByRole("progressbar", { name: "Review progress" });
  await server.route(
    page,
    "/review",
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
  await expect(page.locator(".review-move")).toHaveText("1. h3??Blunder: #1 to #−1");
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
  await expectFit(page);
  await press(page, "Finish");
  await expect(variations(page)).toHaveText([better]);
  await press(page, "Retry 1. h3");
  await press(page, "Show the answer");
  await expect(words).toHaveText(`${better} was better.`);
  await expect(page.getByRole("meter", { name: "Black king's HP" })).toHaveText("0/15");
});

test("a player cannot take a game against a friend to the engine until it ends @server", async ({
  page,
  server,
}) => {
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
  await page.setViewportSize({ width: 844, height: 340 });
  await expect(page.getByRole("link", { name: "Analyse" })).toBeInViewport({ ratio: 1 });
  await page.getByRole("link", { name: "Analyse" }).click();
  await expect(mainLine(page)).toHaveText(["e4", "e5"]);
});

const REVIEWED = `[Variant "battle"]

1. e4 {[%eval 0.10]} e5 $2 {[%eval 1.50] Mistake. d5 was better.} (1... d5) 2. a3 $6 {[%eval 0.70] Inaccuracy. d4 was better.}
a6 {[%eval 0.70]} 3. h3 $4 {[%eval -2.00] Blunder. Nf3 was better.} h6 {[%eval -2.00]}
4. b3 $4 {Mine.} {[%eval -11.20] Blunder. Nc3 was better.} *`;
const listed = (page) => page.locator(".review-move b");

test("a reviewed PGN has its graph, its errors by size, and Retry", async ({ page }) => {
  await visitQuietly(page);
  await importText(page, REVIEWED);
  await expect(page.locator(".graph-dots i")).toHaveCount(4);
  await expect(listed(page)).toHaveText(["4. b3??", "3. h3??", "2. a3?!", "1… e5?"]);
  await expect(page.locator(".review")).not.toContainText(/Nc3|better|Review \d/, { useInnerText: true });
  expect(await exported(page)).toContain("4. b3 $4 {Mine.} {[%eval -11.20] Blunder. Nc3 was better.} *");

  await press(page, "Retry White's mistakes");
  const words = page.locator(".retry-words strong");
  await expect(words).toHaveText("4. b3 was a blunder.");
  await page.getByRole("button", { name: "Show the answer" }).dblclick();
  await expect(words).toHaveText("Nc3 was better.");
  // The next puzzle's Show the answer comes under the left half of Next.
  await page.getByRole("button", { name: "Next", exact: true }).dblclick({ position: { x: 20, y: 10 } });
  await expect(page.locator(".retry h2")).toHaveText("Retry 2 of 3");
  await expect(words).toHaveText("3. h3 was a blunder.");
  await page.getByRole("button", { name: "Stop retrying" }).press("Enter");
  await expect(page.locator("#panel")).toBeFocused();
});

test("your own errors come first @server", async ({ page, server }) => {
  const game = await server.api("/games", { variant: "battle", opponent: "friend", fen: FEN });
  const guest = await server.api(`/games/${game.id}/join`, { invite: game.invite });
  await server.api(`/games/${game.id}/moves`, { ply: 0, move: "h3" }, game.token);
  await server.api(`/games/${game.id}/moves`, { ply: 1, move: "Rb1" }, guest.token);
  await server.api(`/games/${game.id}/actions`, { type: "resign" }, guest.token);
  await visit(page, `/game/${game.id}#seat=${guest.token}`);
  await page.getByRole("link", { name: "Review game" }).click();
  await expect(page.locator(".review-list h3")).toHaveText([/^Your errors/, /^White's errors/]);
  await expect(listed(page)).toHaveText(["1… Rb1??", "1. h3??"]);

  await press(page, "Undo: Review");
  await expect(mainLine(page)).toHaveText(["h3", "Rb1"]);
  await expect(page.getByRole("button", { name: "Review this game" })).toBeVisible();
  await press(page, "Redo: Review");
  await expect(listed(page)).toHaveCount(2);
});

test("a comment that reads like a review's is still the writer's own", async ({ page }) => {
  await visitQuietly(page);
  await typeLine(page, "e4");
  await page.keyboard.press("c");
  await page.keyboard.type("Mistake. d4 was better. Or not.");
  expect(await exported(page)).toContain("1. e4 {Mistake. d4 was better. Or not.} *");
  const comment = page.getByRole("textbox", { name: "Comment on 1. e4" });
  await comment.fill("Mistake. d4 was better.");
  await press(page, "Review this game");
  await expect(page.locator(".tree-score")).toHaveCount(1);
  await expect(page.locator(".tree-words")).toHaveText(["Mistake. d4 was better."]);
  await comment.fill("");
  expect(await exported(page)).toMatch(/1\. e4 \{\[%eval [-\d.]+\]\} \*/);
});

test("long scores and moves fit at every size", async ({ page, server }) => {
  const lines = [{ score: { cp: -1120, mate: null, chances: -0.9 }, moves: [] }];
  await server.route(page, "/analysis", (route) => {
    lines[0].moves = [{ san: "Kd2", uci: "e1d2", from: "e1", to: "d2", effects: [] }];
    return route.fulfill({ body: `${JSON.stringify({ depth: 1, nodes: 1, lines })}\n` });
  });
  await page.goto("/analysis");
  const tags = '[Variant "battle"]\n[FEN "4k3/8/8/8/4r3/4K3/8/8 w"]';
  await importText(page, `${tags}\n\n1. Kxe4 $4 {[%eval -11.20] Blunder. Kd2 was better.} *`);
  await expect(listed(page)).toHaveText(["1. Kxe4??"]);
  const score = page.locator(".engine-line > b").first();
  await expect(score).toHaveText("−11.2");
  for (const size of SIZES) {
    await page.setViewportSize(size);
    await expect.poll(() => page.evaluate(misfits)).toEqual([]);
    const gap = await score.evaluate((element) => {
      const range = new Range();
      range.selectNodeContents(element);
      return element.nextSibling.getBoundingClientRect().left - range.getBoundingClientRect().right;
    });
    expect(gap).toBeGreaterThanOrEqual(4);
  }
});
