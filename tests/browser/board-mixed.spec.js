// Small boards, walls, shots, heals from afar and the rest, by every way of playing and on every page.

import { readFileSync } from "node:fs";
import { boardIn, drag, HANDS, mountBoard, pieceOn, playMove, squareOf } from "./board-helpers.js";
import { expect, expectAccessible } from "./fixtures.js";
import { expectEnding, expectMoves, press, sit, test, type } from "./game-helpers.js";
import { expectFit } from "./layout-helpers.js";
import { asReleased, SIEGE } from "./mixed-helpers.js";

const RANGE = { ruleset: SIEGE, fen: "n4k/6/6/2P(1)2K/R1Q1N1 w" };
const SHOT = { ruleset: SIEGE, fen: "5k/n5/6/6/R3K1 w" };
const PASSING = { variant: "chess", fen: "4k3/8/8/3pP3/8/8/8/R3K3 w - d6" };
const query = (setup) => new URLSearchParams(setup);
const played = (page) => page.evaluate(() => window.played);

/** A position, a move, and the HP that it leaves on some squares. */
const CASES = [
  [SHOT, { uci: "a1a1xa4" }, { a1: null, a4: 6 }],
  [RANGE, { uci: "c1c1hc2" }, { c1: 6, c2: 3 }],
  [RANGE, { uci: "c1c1he1", isAside: true }, { e1: 5 }],
  [RANGE, { uci: "a1a1xc1", isAside: true }, { c1: 4 }],
  [PASSING, { uci: "e5d6" }, { d6: 1, d5: null }],
];

for (const by of ["mouse", "drag", "touch", "keyboard", "typing"]) {
  test.describe(`by ${by}`, () => {
    if (by === "touch") test.use({ hasTouch: true, isMobile: true, viewport: { width: 360, height: 640 } });

    test("shots, heals from afar and en passant are played", async ({ page }) => {
      for (const [index, [setup, { uci, isAside }, after]] of CASES.entries()) {
        const moves = await mountBoard(page, setup, { orientation: index % 2 ? "black" : "white" });
        const move = moves.find((move) => move.uci === uci);
        await (by === "typing" ? type(page, move.san) : playMove(page, { ...move, isAside }, by));
        await expect.poll(() => played(page)).toEqual([uci]);
        await expect(boardIn(page).locator(".square.last").first()).toBeVisible();
        for (const [square, hp] of Object.entries(after)) {
          await expect(pieceOn(page, square).locator(".hp")).toHaveText(hp === null ? [] : [String(hp)]);
        }
      }
    });
  });
}

test("a press on a friend picks it up, unless it heals it", async ({ page }) => {
  await mountBoard(page, RANGE);
  for (const square of ["a1", "c1", "e1"]) await HANDS.mouse.square(page, square);
  await expect(squareOf(page, "e1")).toHaveClass(/selected/);
  expect(await played(page)).toEqual([]);
});

test("armour, the rear, a dying blow and fatigue are foretold and acted out", async ({ page }) => {
  await mountBoard(page, { ruleset: SIEGE, fen: "1N3k/6/2n(4)3/6/4K1 w" });
  await HANDS.mouse.square(page, "b5");
  await squareOf(page, "c3").hover();
  await expect(page.locator(".forecast-card > *")).toHaveText([
    "Hit the enemy Camel on c3",
    "Deals 4, takes 2 from a dying blow, costs 1",
    "The rear adds 2, armour stops 1",
    "The Camel dies",
  ]);
  const floats = await page.evaluate(async () => {
    await advance("b5c3");
    await shown;
    return [...board.floats.querySelectorAll(".float")].map(({ dataset }) => `${dataset.on} ${dataset.text}`);
  });
  expect(floats).toEqual(["c3 −4", "c3 rear +2", "c3 armour 1", "b5 −2", "b5 dying blow", "c3 −1"]);
  await expect(pieceOn(page, "c3").locator(".hp")).toHaveText("2");
});

test("the board has its ruleset's size, walls, goals and figures, from either side", async ({ page }) => {
  await mountBoard(page, { ruleset: SIEGE }, { orientation: "black" });
  await expect(page.getByRole("gridcell")).toHaveCount(30);
  await expect(page.getByRole("gridcell").first()).toHaveAttribute("data-square", "f1");
  await expect(squareOf(page, "d3")).toHaveAccessibleName("d3, wall");
  await expect(squareOf(page, "f3")).toHaveAccessibleName("f3, goal");
  const [square, piece] = await Promise.all([squareOf, pieceOn].map((of) => of(page, "b5").boundingBox()));
  for (const side of ["x", "y", "width", "height"]) expect(piece[side]).toBeCloseTo(square[side], 0);
  for (const [square, file] of Object.entries({ a1: "w-archer", b1: "wN", b5: "b-camel", c1: "wH" })) {
    await expect(pieceOn(page, square).locator("img")).toHaveAttribute("src", new RegExp(`/${file}.svg$`));
  }
  const figures = await page.evaluate(async () => (await siteModule("board/art.js")).FIGURES);
  expect(figures).toEqual(
    expect.arrayContaining(JSON.parse(readFileSync("crates/site/web/pieces/figures.json"))),
  );
});

test("on a phone, a pressed enemy says what it is without hiding the board", async ({ page, server }) => {
  await page.setViewportSize({ width: 360, height: 640 });
  await sit(page, server, { variant: undefined, ruleset: SIEGE });
  await press(page, "See the rules");
  const rules = page.getByRole("dialog", { name: "<b>Siege</b>" });
  await expect(rules).toContainText("Archers & walls.By <i>Ada</i> · javascript:alert(1)");
  await expect(rules.getByRole("link")).toHaveText(["Full rules"]);
  await expect(rules.getByRole("row", { name: /^Black Camel/ })).toContainText("7");
  await page.keyboard.press("Escape");
  await HANDS.keyboard.square(page, "a5");
  const card = page.locator(".piece-card");
  await expect(card.locator("strong")).toHaveText("Black <u>Archer</u>");
  await expect(card).toContainText("3 of 3 HP · attack 2");
  await expect(boardIn(page).locator("[aria-live]")).toContainText("Black <u>Archer</u>:");
  const [box, board] = [await card.boundingBox(), await boardIn(page).boundingBox()];
  expect(box.y).toBeGreaterThan(board.y + board.height);
  await expectFit(page);
  await expectAccessible(page);
  await page.keyboard.press("Escape");
  await expect(card).toHaveCount(0);
});

test("chess looks like chess, and ends in checkmate", async ({ page, server }) => {
  await sit(page, server, { variant: "chess", fen: "6k1/5ppp/8/8/8/8/r7/R3K3 w" });
  await type(page, "Rxa2");
  await expectMoves(page, ["Rxa2"]);
  await expect(page.locator(":is(.hp, .king-hp, .toll, .tag):visible")).toHaveCount(0);
  await type(page, "Kh8");
  await expect(squareOf(page, "a2")).toHaveClass(/movable/);
  await HANDS.mouse.square(page, "a2");
  await squareOf(page, "a8").hover();
  await expect(page.locator(".forecast-card")).toContainText("Checkmate");
  await HANDS.mouse.square(page, "a8");
  await expectEnding(page, /checkmate/i);
  await expect(squareOf(page, "h8")).toHaveAccessibleName(/^h8, black king, in check/);
});

test("the editor keeps to the board and off its walls, and opens what version 0.1 kept", async ({ page }) => {
  const fen = page.getByRole("textbox", { name: "FEN" });
  await page.goto(`/editor?${query({ ruleset: SIEGE })}`);
  await expect(squareOf(page, "b1")).toBeVisible();
  await drag(page, "b1", "d3");
  await drag(page, "b5", "f4");
  await expect(fen).toHaveValue("r1qk2/pp3n/6/PP4/RNQK2 w - - 0 1");
  await expect(page.getByRole("textbox", { name: "HP", exact: true })).toHaveValue("7");
  await press(page, "Clear");
  await expect(fen).toHaveValue(/^6\/6\/6\/6\/6 w/);
  await press(page, "Start");
  await page.getByRole("combobox", { name: "Game" }).selectOption("BattleChess");
  await expect(fen).toHaveValue(/^rnbqkbnr\//);
  await drag(page, "a2", "a5");
  await expect(fen).toHaveValue(/\/P7\//);

  const kept = JSON.parse(await page.evaluate(() => sessionStorage["hpchess.work.editor"]));
  const work = { ...kept.work, ruleset: asReleased(kept.work.ruleset), own: null };
  const steps = [[{ label: "Clear", state: JSON.stringify({ ...work, fen: work.ruleset.start }) }], []];
  await page.goto("/no-such-page");
  const stored = {
    "hpchess.work.editor": JSON.stringify({ ...kept, work }),
    "hpchess.undo.editor": JSON.stringify(steps),
  };
  await page.evaluate((stored) => void Object.assign(sessionStorage, stored), stored);
  await page.goto(kept.address);
  await expect(pieceOn(page, "a5")).toBeVisible();
  await press(page, "Undo: Clear");
  await expect(pieceOn(page, "a2")).toBeVisible();
});

test("the analysis board plays a small game to its goal, and shows its threats", async ({ page }) => {
  await page.goto(`/analysis?${query({ ...SHOT, fen: "5k/n5/6/5K/R5 w" })}`);
  await press(page, "Threats");
  await expect(page.getByRole("region", { name: "Threats" })).toContainText(
    "Black Camel on a4 could lose 1 of 7 HP",
  );
  await playMove(page, { from: "f2", to: "f3", kind: "step" });
  await expect(page.locator(".story-ending")).toContainText(/goal/);
});

test("a file of puzzles on a small board is solved by reaching the goal", async ({ page }) => {
  const puzzle = { id: "a", fen: "k5/6/6/6/5K b", last_move: "a5a4", solution: ["f1f2", "a4a5", "f2f3"] };
  const file = { format: 1, ruleset: SIEGE, puzzles: [{ ...puzzle, themes: ["goal"] }] };
  await page.goto("/puzzles");
  await expect(squareOf(page, "h8")).toBeVisible();
  const buffer = Buffer.from(JSON.stringify(file));
  await page
    .locator("[type=file]")
    .setInputFiles({ name: "siege.json", mimeType: "application/json", buffer });
  await expect(page.getByRole("gridcell")).toHaveCount(30);
  await playMove(page, { from: "f1", to: "f2", kind: "step" });
  await expect(page.locator(".puzzle-feedback")).toContainText("Now win the game.");
  await playMove(page, { from: "f2", to: "f3", kind: "step" });
  await expect(page.locator(".puzzle-feedback")).toContainText("Solved!");
});
