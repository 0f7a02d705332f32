import { readFileSync } from "node:fs";
import { boardIn, playMove } from "./board-helpers.js";
import { expect, expectAccessible, test } from "./fixtures.js";

const shipped = (variant) => JSON.parse(readFileSync(`crates/server/web/puzzles/${variant}.json`, "utf8"));
const feedback = (page) => page.locator(".puzzle-feedback");
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

/** The knight's first blow is the only start. Either the knight or the rook can then kill. */
const SMOTHERED = {
  id: "smothered",
  fen: "6nk(8)/6nn/6N1/8/8/8/8/K6R b",
  last_move: "h8@n",
  solution: ["g6h8", "h7g5", "g6h8"],
  themes: ["<i>mine</i>"],
};

async function openFile(page, text) {
  await page
    .locator("input[type=file]")
    .setInputFiles({ name: "mine.json", mimeType: "application/json", buffer: Buffer.from(text) });
}

async function type(page, text) {
  await expect(boardIn(page)).not.toHaveClass(/premoving/);
  await page.getByLabel("Type a move").fill(text);
  await page.keyboard.press("Enter");
}

for (const variant of ["hitpoint", "battle"]) {
  test(`a ${variant} puzzle is solved from its link, and stays solved`, async ({ page, server }) => {
    const { puzzles } = shipped(variant);
    const { id, fen, last_move, solution } = puzzles.find((puzzle) => puzzle.solution.length === 5);
    const { history } = await server.api("/position", {
      variant,
      fen,
      moves: [last_move, ...solution],
      history_from: 1,
    });
    await page.goto(`/puzzles?variant=${variant}&id=${id}`);
    await expect(page.getByRole("heading", { name: /^(White|Black) to play and win in 3$/ })).toBeVisible();
    await expect(page.getByLabel("Themes")).toBeHidden();

    for (const ply of [0, 2, 4]) {
      await expect(page.locator(".move-list button")).toHaveCount(ply + 1);
      await playMove(page, history[ply]);
      await expect(feedback(page)).toContainText(ply < 4 ? "That's the move!" : "Solved!");
    }
    await expect(page.getByLabel("Themes")).toBeVisible();
    await expect(page.getByRole("link", { name: "Analyse", exact: true })).toHaveAttribute(
      "href",
      /^\/analysis\?variant=.*&fen=/,
    );

    await press(page, "Next puzzle");
    await expect(page).not.toHaveURL(new RegExp(id));
    await page.reload();
    await expect(page.getByRole("heading", { name: `1 of ${puzzles.length} solved` })).toBeVisible();
    await expect(page.locator(`.puzzle-grid a[href$="${id}"]`)).toHaveAttribute("data-status", "solved");
  });
}

test("on a phone, wrong tries are refuted, and any final kill is accepted", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await page.goto("/puzzles");
  await openFile(
    page,
    `\ufeff${JSON.stringify({ format: 1, ruleset: "base = 'battle'", puzzles: [SMOTHERED] })}`,
  );
  await expect(page).toHaveURL(/id=smothered/);
  await expect(page.locator(".move-list button")).toHaveCount(1);

  await press(page, "Pass");
  await expect(feedback(page)).toContainText(/Black answers .*, and your last move cannot win/);
  await expectAccessible(page);
  await press(page, "Try again");
  await press(page, "Hint");
  await expect(feedback(page)).toContainText("use the knight on g6");

  await type(page, "Nxh8");
  await expect(page.locator(".move-list button")).toHaveCount(3);
  await type(page, "Ka2");
  await expect(feedback(page)).toContainText("the black king still has 4 HP");
  await press(page, "Try again");
  await type(page, "Rxh8");
  await expect(feedback(page)).toContainText("Solved!");
  await expect(page.getByLabel("Themes")).toContainText("<i>mine</i>");
  await expect(page.locator(".puzzle-grid a")).toHaveAttribute("data-status", "helped");
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
});

test("a dead link, a bad file and a lost server are explained, and the solution plays out", async ({
  page,
}) => {
  await page.goto("/puzzles?variant=battle&id=gone");
  const problem = page.locator("#about [role=alert]");
  await expect(problem).toContainText("That link names no puzzle");
  await openFile(page, "1. e4 e5");
  await expect(problem).toContainText("not a puzzle file");

  await page.route("**/api/position", (route) => route.abort());
  await type(page, "pass");
  await expect(feedback(page)).toContainText("The server cannot be reached");
  await expect(page.locator(".puzzle-grid a[aria-current]")).toHaveAttribute("data-status", "new");

  await press(page, "Solution");
  await expect(page.locator(".puzzle-kings [aria-valuenow='0']")).toBeVisible();
  await expect(page.locator(".puzzle-grid a[aria-current]")).toHaveAttribute("data-status", "missed");
  await expectAccessible(page);
});
