import { drag, pieceOn, playMove, squareOf } from "./board-helpers.js";
import { expect, expectAccessible, test } from "./fixtures.js";

test.use({ contextOptions: { reducedMotion: "reduce" } });

const verdict = (page) => page.locator(".verdict");
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

for (const variant of ["hitpoint", "battle"]) {
  test(`the ${variant} course is played through, and leads to a game against level 1`, async ({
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
      `/puzzles?variant=${variant}`,
    );
    await press(page, "Play the engine at level 1");
    await page.waitForURL(/\/game\//);
    const game = await server.api(`/games/${page.url().split("/").at(-1)}`);
    expect([game.ruleset.variant, game.players.black.level]).toEqual([variant, 1]);
  });
}

test("on a phone, a wrong try gets its reason, a hint helps, and progress is kept", async ({ page }) => {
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
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);

  await page.route("**/api/lesson", (route) => route.abort(), { times: 1 });
  await playMove(page, { kind: "step", from: "h2", to: "d2" });
  await expect(verdict(page)).toContainText("cannot be reached");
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
