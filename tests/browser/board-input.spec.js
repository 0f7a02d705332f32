// Choosing a move: aiming, forecasts, premoves, typing, drawing and the keyboard.

import {
  boardIn,
  centreOf,
  drag,
  HANDS,
  markOf,
  mountBoard,
  pieceOn,
  playMove,
  squareOf,
  walkTo,
} from "./board-helpers.js";
import { expect, expectAccessible, test } from "./fixtures.js";
import { expectFit } from "./layout-helpers.js";

const MELEE = { variant: "hitpoint", fen: "4k3/8/8/3p(20)4/2n(1)1P3/4Q3/8/R3K1N1 w" };
const SKIRMISH = { variant: "battle", fen: "4k3/1P6/8/3p4/8/2N(3)5/8/R3K3 w" };

const played = (page) => page.evaluate(() => window.played);
const squaresThatAre = (page, reason) =>
  boardIn(page)
    .locator(`.square.${reason}`)
    .evaluateAll((squares) => squares.map(({ dataset }) => dataset.square).sort());

async function click(page, ...squares) {
  for (const square of squares) await HANDS.mouse.square(page, square);
}

test.use({ reducedMotion: "reduce" });

test("a healer's neighbours have one mark each, and the contrary ones look different", async ({ page }) => {
  await mountBoard(page, MELEE);
  await click(page, "e3", "d4");
  const marks = () =>
    boardIn(page)
      .locator(".mark")
      .evaluateAll((marks) =>
        marks.map((mark) => `${mark.dataset.on} ${mark.textContent} ${mark.firstChild.className}`).sort(),
      );
  expect(await marks()).toEqual(["c4 −1 tag kill", "d4 −1 tag plain", "d5 −1 tag hit", "e4 +0 tag heal"]);
  await page.getByRole("button", { name: "Hit a friend or heal an enemy" }).click();
  expect(await marks()).toEqual([
    "c4 +3 tag heal odd",
    "d4 −1 tag plain",
    "d5 +3 tag heal odd",
    "e4 −1 tag hit odd",
  ]);
  await expectAccessible(page);
  await click(page, "h8");
  await expect(boardIn(page).locator(".mark")).toHaveCount(0);
  expect(await played(page)).toEqual([]);
});

test("a lone choice is played at once, unless it hits a friend", async ({ page }) => {
  await mountBoard(page, { variant: "hitpoint", fen: "4k3/8/8/2p5/8/3PN3/8/4K3 w" });
  await click(page, "d3", "e4");
  expect(await played(page)).toEqual([]);
  await expect(boardIn(page).locator(".prompt-bar p")).toHaveText(/must hit, and no enemy is beside it/);
  await page.getByRole("button", { name: "Hit a friend" }).click();
  await expect(boardIn(page).locator(".mark")).toHaveText(["−4"]);
  await click(page, "d3", "c4");
  expect(await played(page)).toEqual(["d3c4xc5"]);
});

test("pointing at an enemy shows where it can be hit from", async ({ page }) => {
  await mountBoard(page, MELEE);
  await squareOf(page, "c4").hover();
  expect(await squaresThatAre(page, "post")).toEqual(["d4"]);
  await click(page, "c4", "d4");
  expect(await played(page)).toEqual(["e3d4xc4"]);

  await mountBoard(page, { variant: "hitpoint", fen: "4k3/8/8/3p4/R7/4Q3/8/4K3 w" });
  await click(page, "d5", "d4");
  expect(await squaresThatAre(page, "striker")).toEqual(["a4", "e3"]);
  await click(page, "a4");
  expect(await played(page)).toEqual(["a4d4xd5"]);
});

test("a king castles by a click on its rook", async ({ page }) => {
  await mountBoard(page, { variant: "hitpoint", fen: "4k3/8/8/8/8/8/8/4K2R w K" });
  await click(page, "e1", "h1");
  expect(await played(page)).toEqual(["e1g1"]);
});

test("a battle piece shows its attack value, its forecast and what each turn would reach", async ({
  page,
}) => {
  await mountBoard(page, SKIRMISH);
  await click(page, "c3");
  await expect(pieceOn(page, "c3").locator(".attack")).toBeVisible();
  await expect(pieceOn(page, "a1").locator(".attack")).toBeHidden();
  await expect(boardIn(page).locator('.forecast[data-on="d5"] .tag')).toHaveText(["−4", "3"]);
  await squareOf(page, "d5").hover();
  await expect(page.locator(".forecast-card span")).toHaveText(["Deals 4, takes 3", "Your knight dies"]);
  await expect(boardIn(page).locator(".mark")).toHaveCount(3);
  await markOf(page, { kind: "turn", facing: "east" }).hover();
  expect(await squaresThatAre(page, "reach")).toEqual(["d1", "d5", "e2", "e4"]);
  await expectAccessible(page);
});

test("a second click on a piece at the edge puts it down and does not turn it", async ({ page }) => {
  await mountBoard(page, SKIRMISH);
  await click(page, "a1", "a1");
  expect(await squaresThatAre(page, "selected")).toEqual([]);
  expect(await played(page)).toEqual([]);
});

test("the king has no turn arrows, and passes instead", async ({ page }) => {
  await mountBoard(page, SKIRMISH);
  await click(page, "e1");
  await expect(boardIn(page).locator(".mark")).toHaveCount(0);
  await page.evaluate(() => board.pass());
  expect(await played(page)).toEqual([expect.stringMatching(/^e1@/)]);
  await mountBoard(page, MELEE);
  expect(await page.evaluate(() => board.passMove)).toBeNull();
});

test("a premove is queued and withdrawn, and never played by the board", async ({ page }) => {
  const premoves = await mountBoard(
    page,
    { ...MELEE, fen: MELEE.fen.replace(" w", " b") },
    { waiting: true },
  );
  await playMove(
    page,
    premoves.find(({ uci }) => uci === "e3d4xd5"),
  );
  expect(await squaresThatAre(page, "premove")).toEqual(["d4", "d5", "e3"]);
  await click(page, "h5");
  expect(await page.evaluate(() => [premoved, played, board.premove])).toEqual([["e3d4xd5", null], [], null]);
});

test("a drag begun on the opponent's turn ends as a move on one's own", async ({ page }) => {
  await mountBoard(page, { ...MELEE, fen: MELEE.fen.replace(" w", " b") }, { waiting: true });
  await page.mouse.move(...(await centreOf(squareOf(page, "a1"))));
  await page.mouse.down();
  await page.mouse.move(...(await centreOf(squareOf(page, "a7"))), { steps: 2 });
  await page.evaluate(() => advance("e8f8"));
  await expect(pieceOn(page, "a1")).toHaveClass(/dragged/);
  await page.mouse.up();
  expect(await played(page)).toEqual(["a1a7"]);
});

test("moves are typed, completed, and refused with the rules' reason", async ({ page }) => {
  await mountBoard(page, { variant: "battle" });
  const field = page.getByLabel("Type a move");
  await field.fill("Nf");
  await field.press("Tab");
  await expect(field).toHaveValue("Nf3");
  await field.press("Enter");
  await expect(squareOf(page, "e7")).toHaveClass(/movable/);
  await field.fill("e4");
  await field.press("Enter");
  await expect(page.getByRole("alert")).toContainText("e4");
  await field.fill("E7-E5");
  await field.press("Enter");
  await expect(pieceOn(page, "e5")).toBeVisible();
  await field.fill("pass");
  await field.press("Enter");
  expect(await played(page)).toEqual(["g1f3", "e7e5", expect.stringMatching(/^e1@/)]);
});

test("the right button draws arrows, and a click rubs out those but not the page's", async ({ page }) => {
  await mountBoard(page, MELEE);
  const arrows = boardIn(page).locator("g.arrow");
  await page.evaluate(() => board.setArrows([{ from: "e3", to: "d4", target: "d5", tone: "best" }]));
  await drag(page, "a1", "a5", { button: "right" });
  await drag(page, "g1", "g1", { button: "right" });
  await expect(arrows).toHaveCount(3);
  await drag(page, "a1", "a5", { button: "right" });
  await expect(arrows).toHaveCount(2);
  await click(page, "h5");
  await expect(arrows).toHaveClass(["arrow best"]);
});

test("the keyboard hears each square, turns with Shift and keeps its place", async ({ page }) => {
  await mountBoard(page, SKIRMISH);
  await HANDS.keyboard.square(page, "b7");
  await HANDS.keyboard.square(page, "b8");
  await expect(page.getByRole("button", { name: "Queen, 10 HP" })).toBeFocused();
  await expectAccessible(page);
  await page.keyboard.press("Escape");
  await expect(squareOf(page, "b8")).toBeFocused();

  await HANDS.keyboard.square(page, "c3");
  await expect(squareOf(page, "c3")).toHaveAccessibleName(
    "c3, white knight, 3 of 7 HP, facing north, attack 4",
  );
  await walkTo(page, "d5");
  await expect(squareOf(page, "d5")).toHaveAccessibleName(/Deals 4, takes 3\. Your knight dies$/);
  await page.keyboard.press("Shift+ArrowLeft");
  await page.keyboard.press("Enter");
  expect(await played(page)).toEqual(["c3@w"]);
  await expect(squareOf(page, "d5")).toBeFocused();
});

test("a promotion by mouse leaves the arrow keys to the page", async ({ page }) => {
  await mountBoard(page, SKIRMISH);
  await playMove(page, { from: "b7", to: "b8", kind: "step", promotion: "rook" });
  await expect(pieceOn(page, "b8")).toHaveAttribute("data-role", "rook");
  await expect(boardIn(page).locator(":focus")).toHaveCount(0);
});

test("an editor can take presses for itself", async ({ page }) => {
  await mountBoard(page, MELEE);
  await page.evaluate(() => {
    board.options.onPress = (square) => played.push(square) > 0;
  });
  await click(page, "a1");
  await HANDS.keyboard.square(page, "e3");
  expect(await played(page)).toEqual(["a1", "e3"]);
  expect(await squaresThatAre(page, "selected")).toEqual([]);
});

test.describe("on a phone", () => {
  test.use({ hasTouch: true, isMobile: true, viewport: { width: 360, height: 640 } });

  test("marks at the edge fit a thumb and the screen", async ({ page }) => {
    await mountBoard(page, { variant: "hitpoint", fen: "4k3/8/8/7p/6p1/6QP/8/4K3 w" });
    await HANDS.touch.square(page, "g3");
    await HANDS.touch.square(page, "h4");
    const boxes = await page
      .locator(".mark, .contrary")
      .evaluateAll((marks) => marks.map((mark) => mark.getBoundingClientRect().toJSON()));
    expect(boxes).toHaveLength(5);
    for (const { width, height, right } of boxes) {
      expect(Math.min(width, height)).toBeGreaterThan(30);
      expect(right).toBeLessThan(360.5);
    }
    await expectFit(page);
    expect(await played(page)).toEqual([]);
  });

  test("a finger drags a piece", async ({ page, context }) => {
    await mountBoard(page, MELEE);
    const screen = await context.newCDPSession(page);
    for (const [type, square] of [
      ["touchStart", "a1"],
      ["touchMove", "a3"],
      ["touchMove", "a7"],
    ]) {
      const [x, y] = await centreOf(squareOf(page, square));
      await screen.send("Input.dispatchTouchEvent", { type, touchPoints: [{ x, y }] });
    }
    await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await expect.poll(() => played(page)).toEqual(["a1a7"]);
  });
});
