import {
  boardIn,
  centreOf,
  drag,
  HANDS,
  pieceOn,
  playMove,
  SPOT_PRESSES,
  settle,
  squareOf,
  stopTime,
} from "./board-helpers.js";
import { expect, expectAccessible, startedGame, test } from "./fixtures.js";
import { expectFit } from "./layout-helpers.js";

test.use({ contextOptions: { reducedMotion: "reduce" } });

const verdict = (page) => page.locator(".verdict");
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

for (const variant of ["hitpoint", "battle"]) {
  const tag = variant === "battle" ? [] : "@thorough";
  test(`the ${variant} course is played through, and leads to a game against level 1`, { tag }, async ({
    page,
    server,
  }) => {
    await page.goto("/learn");
    await page.locator(`[data-course=${variant}] .resume`).click();
    const { course } = JSON.parse(await page.locator("#classroom").getAttribute("data-json"));
    for (const lesson of course.lessons) {
      const moves = [];
      for (const step of lesson.steps) {
        const { solution } = await server.api("/lesson", { variant, lesson: lesson.id, moves });
        await expect(page.locator(".task")).toHaveText(step.task);
        await (lesson.id === "pass" ? press(page, "Pass") : playMove(page, solution));
        await expect(verdict(page)).toContainText(step.success);
        moves.push(solution.uci);
      }
      await press(page, lesson === course.lessons.at(-1) ? "Finish" : "Next lesson");
    }
    await expect(page.locator(".tally")).toHaveText(/^(\d+) of \1 done$/);
    await expect(page.getByRole("link", { name: "Solve puzzles" })).toHaveAttribute(
      "href",
      server.href(`/puzzles?variant=${variant}`),
    );
    await press(page, "Play the engine at level 1");
    const game = await startedGame(page, server);
    expect([game.ruleset.variant, game.players.black.level]).toEqual([variant, 1]);
  });
}

test("on a phone, a wrong try gets its reason, a hint helps, and progress is kept @firefox", async ({
  page,
  server,
}) => {
  await page.setViewportSize({ width: 360, height: 700 });
  await page.goto("/learn?variant=battle&lesson=facing");
  await expect(squareOf(page, "d6")).toHaveClass(/movable/);
  await drag(page, "d6", "d2");
  await expect(verdict(page)).toContainText("The rook on d6 faces north and cannot reach d2.");
  await playMove(page, { kind: "step", from: "h2", to: "h3" });
  await expect(verdict(page)).toContainText("goes to h3. The square to reach is d2.");
  await expect(squareOf(page, "h2")).toHaveClass(/movable/);
  await press(page, "Hint");
  await expect(verdict(page)).toContainText("A rook may go sideways");
  await press(page, "Show the move");
  await expect(page.locator(".arrow.hint")).toHaveCount(1);
  await expectAccessible(page);
  await expectFit(page);

  await server.route(page, "/lesson", (route) => route.abort(), { times: 1 });
  await playMove(page, { kind: "step", from: "h2", to: "d2" });
  await expect(verdict(page)).toContainText(server.unreachable);
  await expect(pieceOn(page, "h2")).toBeVisible();
  await playMove(page, { kind: "step", from: "h2", to: "d2" });
  await press(page, "Next lesson");
  await page.goBack();
  await expect(page.locator("h1")).toHaveText("Never backward");

  await page.goto("/learn");
  await expect(page.locator("[data-course=battle] .tally")).toHaveText(/^1 of /);
  await expectAccessible(page);
  await page.getByRole("link", { name: "Continue" }).click();
  await expect(page).toHaveURL(/lesson=attack$/);
});

for (const [hand, pressSpot] of Object.entries(SPOT_PRESSES)) {
  test.describe(`a second ${hand}`, () => {
    test.use({ hasTouch: true, ...(hand === "tap" && { viewport: { width: 360, height: 740 } }) });

    test("on Finish does not skip the closing screen", async ({ page }) => {
      await page.goto("/learn?variant=battle&lesson=win");
      await playMove(page, { kind: "attack", from: "h5", to: "e8" });
      await expect(page.locator(".task")).toHaveText("Win in one move.");
      await playMove(page, { kind: "attack", from: "h5", to: "e8" });
      await expect(verdict(page)).toContainText("Two blows took all 9 of his HP.");

      const spot = await centreOf(page.getByRole("button", { name: "Finish" }));
      let requests = 0;
      page.on("request", (request) => /\/(api\/|(game|puzzles)\/?\?)/.test(request.url()) && requests++);
      await stopTime(page);
      await pressSpot(page, spot);
      await pressSpot(page, spot);
      await settle(page);
      await expect(page.getByRole("heading", { name: "You are ready to play" })).toBeFocused();
      expect(requests).toBe(0);
    });
  });
}

test("a hint to pass says Pass, and the focus goes from Pass to the way on", async ({ page }) => {
  await page.goto("/learn?variant=battle&lesson=pass");
  await press(page, "Hint");
  await press(page, "Show the move");
  await expect(verdict(page)).toHaveText("The move. Press Pass.");
  await expect(page.locator(".arrow.hint")).toHaveText("Pass");
  await page.getByRole("button", { name: "Pass" }).press("Enter");
  await expect(page.getByRole("button", { name: "Next lesson" })).toBeFocused();
});

test("a wrong pass keeps the focus, and a move made before it is taken back is played", async ({ page }) => {
  await page.goto("/learn?variant=battle&lesson=facing");
  const pass = page.getByRole("button", { name: "Pass" });
  await pass.press("Enter");
  await expect(verdict(page)).toContainText("Not quite.");
  await expect(squareOf(page, "h2")).toHaveClass(/movable/);
  await expect(boardIn(page)).not.toHaveClass(/premoving/);
  await expect(pass).toBeFocused();

  await stopTime(page);
  await pass.press("Enter");
  for (const square of ["h2", "d2"]) await HANDS.mouse.square(page, square);
  await page.clock.resume();
  await expect(verdict(page)).toContainText("Well done.");
});
