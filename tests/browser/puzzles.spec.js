import { mkdirSync, readFileSync } from "node:fs";
import { boardIn, centreOf, drag, HANDS, playMove, SPOT_PRESSES, settle, stopTime } from "./board-helpers.js";
import { expect, expectAccessible, Server, test } from "./fixtures.js";
import { expectFit } from "./layout-helpers.js";

const shipped = (variant) => JSON.parse(readFileSync(`crates/site/web/puzzles/${variant}.json`, "utf8"));
const feedback = (page) => page.locator(".puzzle-feedback");
const moves = (page) => page.locator(".move-list button");
const problem = (page) => page.locator("#about [role=alert]");
const result = (page) => page.locator(".puzzle-grid a[aria-current]");
const buttonOf = (page, name) => page.getByRole("button", { name, exact: true });
const press = (page, name) => buttonOf(page, name).click();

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

const fileOf = (...puzzles) => JSON.stringify({ format: 1, ruleset: "base = 'battle'", puzzles });
const ILLEGAL = { ...SMOTHERED, id: "illegal", solution: ["g6h8", "h7h1", "g6h8"] };

/** Opens puzzles as the user's own file, and waits for the solver's turn in the first. */
async function openOwn(page, ...puzzles) {
  await page.goto("/puzzles");
  await openFile(page, `\ufeff${fileOf(...puzzles)}`);
  await expect(page).toHaveURL(new RegExp(`id=${puzzles[0].id}`));
  await expect(moves(page)).toHaveCount(1);
}

async function type(page, text) {
  await page.getByLabel("Type a move").fill(text);
  await page.keyboard.press("Enter");
}

for (const variant of ["hitpoint", "battle"]) {
  const tag = variant === "hitpoint" ? "@firefox" : [];
  test(`a ${variant} puzzle is solved from its link, and stays solved`, { tag }, async ({ page, server }) => {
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
      await expect(moves(page)).toHaveCount(ply + 1);
      await playMove(page, history[ply]);
      await expect(feedback(page)).toContainText(ply < 4 ? "That's the move!" : "Solved!");
    }
    await expect(page.getByLabel("Themes")).toBeVisible();
    await expect(page.getByRole("link", { name: "Analyse", exact: true })).toHaveAttribute(
      "href",
      new RegExp(`^${server.href("/analysis")}\\?variant=.*&fen=`),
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
  await openOwn(page, SMOTHERED);

  await press(page, "Pass");
  await expect(feedback(page)).toContainText(/Black (passes|answers .*), and your last move cannot win/);
  await expectAccessible(page);
  await press(page, "Try again");
  await press(page, "Hint");
  await expect(feedback(page)).toContainText("use the knight on g6");

  await type(page, "Nxh8");
  await expect(moves(page)).toHaveCount(3);
  await type(page, "Ka2");
  await expect(feedback(page)).toContainText("the black king still has 4 HP");
  await press(page, "Try again");
  await type(page, "Rxh8");
  await expect(feedback(page)).toContainText("Solved!");
  await expect(page.getByLabel("Themes")).toContainText("<i>mine</i>");
  await expect(page.locator(".puzzle-grid a")).toHaveAttribute("data-status", "helped");
  await expectFit(page);
});

test("a dead link, a bad file and a lost request are explained, and the solution plays out", async ({
  page,
  server,
}) => {
  await page.goto("/puzzles?variant=battle&id=gone");
  await expect(problem(page)).toContainText("That link names no puzzle");
  await openFile(page, "1. e4 e5");
  await expect(problem(page)).toContainText("not a puzzle file");

  await expect(moves(page)).toHaveCount(1);
  await server.route(page, "/position", (route) => route.abort());
  await type(page, "pass");
  await expect(feedback(page)).toContainText(server.unreachable);
  await expect(result(page)).toHaveAttribute("data-status", "new");

  await press(page, "Solution");
  await expect(page.locator(".puzzle-kings [aria-valuenow='0']")).toBeVisible();
  await expect(result(page)).toHaveAttribute("data-status", "missed");
  await expectAccessible(page);
});

test("a solution that was shown counts once it has been played, and then as helped", async ({ page }) => {
  await openOwn(page, SMOTHERED);
  await press(page, "Solution");
  await expect(feedback(page)).toContainText("To have it count as solved, start over and play it.");
  await expect(result(page)).toHaveAccessibleName(/Not solved yet$/);
  await press(page, "Start over");
  await type(page, "Nxh8");
  await expect(feedback(page)).toContainText("That's the move!");
  await type(page, "Rxh8");
  await expect(result(page)).toHaveAccessibleName(/Solved with help$/);
});

for (const [hand, pressSpot] of Object.entries(SPOT_PRESSES)) {
  test.describe(`a second ${hand}`, () => {
    test.use({ hasTouch: true, ...(hand === "tap" && { viewport: { width: 360, height: 740 } }) });

    async function pressTwice(page, name, moved) {
      const [, y] = await centreOf(buttonOf(page, name));
      const { x, width } = await buttonOf(page, name).boundingBox();
      const spot = [x + 0.4 * width, y];
      await stopTime(page);
      await pressSpot(page, spot);
      await moved();
      await pressSpot(page, spot);
      await settle(page);
      await page.clock.resume();
    }

    test("on Try again or Next puzzle does not play the solution", async ({ page }) => {
      await openOwn(page, SMOTHERED, { ...SMOTHERED, id: "second" });
      await type(page, "Ka2");
      await expect(moves(page)).toHaveCount(3);
      await pressTwice(page, "Try again", () => expect(moves(page)).toHaveCount(1));
      await expect(feedback(page)).toHaveText(/^Try another moveYou have 2 moves/);

      await press(page, "Solution");
      await pressTwice(page, "Next puzzle", () => expect(buttonOf(page, "Solution")).toBeVisible());
      await expect(page).toHaveURL(/id=second/);
      await expect(result(page)).toHaveAttribute("data-status", "new");
    });
  });
}

test("the focus stays after Pass, and a second Enter does not play the solution", async ({ page }) => {
  await openOwn(page, SMOTHERED, { ...SMOTHERED, id: "second" });
  await buttonOf(page, "Pass").press("Enter");
  await expect(feedback(page)).toContainText("cannot win");
  await expect(buttonOf(page, "Pass")).toBeFocused();
  for (const [name, verdict] of [
    ["Try again", "again"],
    ["Solution", "shown"],
    ["Next puzzle", "start"],
  ]) {
    await buttonOf(page, name).press("Enter");
    await expect(page.getByRole("group", { name: "Actions" })).toBeFocused();
    await page.keyboard.press("Enter");
    await expect(feedback(page)).toHaveAttribute("data-verdict", verdict);
  }
  await expect(result(page)).toHaveAttribute("data-status", "new");
});

test("a move is typed after a wrong try, or while looking at an earlier move", async ({ page }) => {
  await openOwn(page, SMOTHERED);
  await type(page, "Ka2");
  await expect(feedback(page)).toContainText("cannot win");
  await type(page, "Nxh8");
  await expect(feedback(page)).toContainText("That's the move!");
  await expect(moves(page)).toHaveCount(3);
  await press(page, "First position");
  await type(page, "Rxh8");
  await expect(feedback(page)).toContainText("Solved!");
});

test("a drag straight after a wrong try, or before the reply, is played", async ({ page }) => {
  await openOwn(page, SMOTHERED);
  await stopTime(page);
  await drag(page, "a1", "a2");
  await expect(feedback(page)).toContainText("That's not it");
  await drag(page, "g6", "h8");
  await expect(feedback(page)).toContainText("That's the move!");
  await HANDS.mouse.square(page, "g6");
  await HANDS.mouse.square(page, "h8");
  await expect(moves(page)).toHaveCount(2);
  await page.clock.resume();
  await expect(feedback(page)).toContainText("Solved!");
  await expect(boardIn(page).locator(".square.selected")).toHaveCount(0);
});

test("a hint to pass says Pass, and any of the king's turns is that pass", async ({ page }) => {
  const fen = "6nk(4)/6nn/6N1/8/8/8/8/K6R b";
  await openOwn(page, { ...SMOTHERED, fen, solution: ["a1@w", "h7g5", "g6h8"] });
  await press(page, "Hint");
  await expect(feedback(page)).toContainText("Hint: press Pass.");
  await press(page, "Pass");
  await expect(feedback(page)).toContainText("That's the move!");
});

test("a file with a flaw is refused by its place, and the good one stays", async ({ page }) => {
  await openOwn(page, SMOTHERED);
  const other = { ...SMOTHERED, id: "other" };
  await openFile(page, fileOf(other, ILLEGAL));
  await expect(problem(page)).toContainText(/not opened, because of puzzle 2: move 2 of its solution: .*h1/);
  await openFile(page, fileOf(other, other));
  await expect(problem(page)).toContainText("puzzle 2: it has the id of puzzle 1");
  await page.reload();
  await expect(moves(page)).toHaveCount(1);
  await expect(page.locator(".puzzle-grid a")).toHaveAttribute("href", /id=smothered$/);
  await expect(problem(page)).toBeEmpty();
});

test("a flawed file that the browser already keeps does not leave the page blank", async ({ page }) => {
  await openOwn(page, SMOTHERED);
  for (const [puzzles, complaint, count] of [
    [[ILLEGAL, SMOTHERED], "Part of your file is left out, because of puzzle 1", 1],
    [[ILLEGAL], "Your file cannot be played, because of puzzle 1", shipped("hitpoint").puzzles.length],
  ]) {
    const kept = JSON.stringify(fileOf(...puzzles));
    await page.evaluate((kept) => localStorage.setItem("hpchess.puzzles.file", kept), kept);
    await page.reload();
    await expect(problem(page)).toContainText(complaint);
    await expect(moves(page)).toHaveCount(1);
    await expect(page.locator(".puzzle-grid a")).toHaveCount(count);
  }
});

test("a puzzle's link is at the server's public address @server", async ({ page }, { outputDir }) => {
  mkdirSync(outputDir, { recursive: true });
  const server = new Server(outputDir, ["--public-url", "https://chess.example"]);
  await server.start();
  try {
    const [{ id }] = shipped("battle").puzzles;
    await page.goto(`${server.url}/puzzles?variant=battle`);
    await expect(moves(page)).toHaveCount(1);
    await press(page, "Share");
    await expect(page.getByLabel("Link to this puzzle")).toHaveValue(
      `https://chess.example/puzzles?variant=battle&id=${id}`,
    );
  } finally {
    await server.kill();
  }
});
