// A press on the board does what was meant, once, and is not lost.

import {
  boardIn,
  centreOf,
  drag,
  HANDS,
  markOf,
  mountBoard,
  pieceOn,
  playMove,
  SPOT_PRESSES,
  settle,
  squareOf,
  stopTime,
} from "./board-helpers.js";
import { expect, test } from "./fixtures.js";
import { isInView } from "./layout-helpers.js";

const HEALER = { variant: "hitpoint", fen: "4k3/8/8/8/8/8/2Q5/4K(10)3 w" };
const ROOK = { variant: "battle", fen: "4k3/8/8/8/3R4/8/8/4K3 w" };
const PHONE = { viewport: { width: 360, height: 640 }, isMobile: true };

const played = (page) => page.evaluate(() => window.played);
const spoken = (page) => boardIn(page).locator("[aria-live] p");
const prompt = (page) => boardIn(page).locator(".prompt-bar");

async function type(page, text) {
  await page.getByLabel("Type a move").fill(text);
  await page.keyboard.press("Enter");
}

test.use({ reducedMotion: "reduce", hasTouch: true });

for (const [hand, press] of Object.entries(SPOT_PRESSES)) {
  const pressOn = async (page, ...squares) => {
    for (const square of squares) await press(page, await centreOf(squareOf(page, square)));
  };

  test.describe(`a ${hand}`, () => {
    if (hand === "tap") test.use(PHONE);

    test("anywhere on a friend heals it", async ({ page }) => {
      for (const lean of [0, -0.4, 0.4]) {
        await mountBoard(page, HEALER);
        await pressOn(page, "c2", "d1");
        const { x, y, width } = await squareOf(page, "e1").boundingBox();
        await press(page, [x + width * (0.5 + lean), y + width * (0.5 + lean)]);
        await expect(squareOf(page, "e1")).toHaveAccessibleName(/white king, 13 of 30 HP/);
      }
    });

    test("that comes twice does not answer the question that it raised", async ({ page }) => {
      await stopTime(page);
      for (const [fen, from, to, move] of [
        ["4k3/8/8/8/4K(2)r2/8/8/8 w", "e4", "f4", "e4f4"],
        ["4k3/1P6/8/8/8/8/8/4K3 w", "b7", "b8", "b7b8q"],
      ]) {
        await mountBoard(page, { variant: "battle", fen });
        await pressOn(page, from, to, to);
        await expect(boardIn(page).locator(".question")).toBeVisible();
        expect(await played(page)).toEqual([]);
        await settle(page);
        await pressOn(page, to);
        await expect.poll(() => played(page)).toEqual([move]);
        await settle(page);
      }
    });

    test("near the middle of the next square moves there, and does not turn the piece", async ({ page }) => {
      for (const [square, dx, dy] of [
        ["e4", -8, 0],
        ["c4", 8, 0],
        ["d5", 0, 8],
      ]) {
        await mountBoard(page, ROOK);
        await pressOn(page, "d4");
        const [x, y] = await centreOf(squareOf(page, square));
        await press(page, [x + dx, y + dy]);
        await expect.poll(() => played(page)).toEqual([`d4${square}`]);
      }
    });
  });
}

test.describe("at 360 px", () => {
  test.use(PHONE);

  test("every tag lies on its own button, and the prompt clear of them all", async ({ page }) => {
    const ruleset = "base = 'hitpoint'\npieces.healer.attack = 20\nrules = { heal = 20, fatigue = 20 }";
    await mountBoard(page, { ruleset, fen: "4k3/8/8/3p(20)4/2N(1)1P(20)3/3n(2)Q3/8/4K3 w" });
    await HANDS.touch.square(page, "e3");
    await HANDS.touch.square(page, "d4");
    const strays = (marks) =>
      marks.flatMap((mark) => {
        const [tag, own] = [mark.firstChild, mark].map((part) => part.getBoundingClientRect());
        const isWithin = tag.left >= own.left && tag.right <= own.right && tag.top >= own.top;
        return isWithin ? [] : [mark.ariaLabel];
      });
    const marks = boardIn(page).locator(".mark");
    for (const isContrary of ["false", "true"]) {
      await expect(page.locator(".contrary")).toHaveAttribute("aria-pressed", isContrary);
      await expect(marks).toHaveCount(5);
      expect(await marks.evaluateAll(strays)).toEqual([]);
      const [bar, below] = [await prompt(page).boundingBox(), await squareOf(page, "d5").boundingBox()];
      expect(bar.y + bar.height).toBeLessThanOrEqual(below.y);
      await page.locator(".contrary").tap();
    }
  });
});

test("a friend is hit only after the switch", async ({ page }) => {
  await mountBoard(page, HEALER);
  await drag(page, "c2", "d1");
  await page.getByRole("button", { name: "Hit a friend" }).click();
  await HANDS.mouse.square(page, "e1");
  await expect(squareOf(page, "e1")).toHaveAccessibleName(/white king, 9 of 30 HP/);
});

test("a drag that waits for its second step says so on the board", async ({ page }) => {
  await mountBoard(page, HEALER);
  await drag(page, "c2", "d1");
  await expect(prompt(page)).toContainText("Choose a marked piece, or d1 to just move.");
  expect(await page.locator(".contrary").evaluate(isInView)).toBe(true);
  await markOf(page, { kind: "step", to: "d1" }).click();
  await expect(prompt(page)).toBeHidden();
  expect(await played(page)).toEqual(["c2d1"]);
});

test.describe("before the moves have come", () => {
  /** Gives the function that brings them. */
  async function mountWaiting(page, setup, as = "moves") {
    const moves = await mountBoard(page, setup);
    await page.evaluate((fen) => board.show({ fen, awaited: "white" }), setup.fen);
    return () => page.evaluate((scene) => board.show(scene), { fen: setup.fen, [as]: moves });
  }

  test("a drag is kept, and then played or queued, or dropped if it is illegal", async ({ page }) => {
    for (const [as, to, outcome] of [
      ["moves", "d7", [["d4d7"], []]],
      ["premoves", "d7", [[], ["d4d7"]]],
      ["moves", "e7", [[], []]],
    ]) {
      const bringMoves = await mountWaiting(page, ROOK, as);
      await drag(page, "d4", to);
      expect(await played(page)).toEqual([]);
      await bringMoves();
      expect(await page.evaluate(() => [played, premoved])).toEqual(outcome);
      await expect(boardIn(page).locator(".square.selected")).toHaveCount(0);
    }
  });

  test("both steps of a move are kept", async ({ page }) => {
    const bringMoves = await mountWaiting(page, HEALER);
    for (const square of ["c2", "d1", "e1"]) await HANDS.mouse.square(page, square);
    await bringMoves();
    expect(await played(page)).toEqual(["c2d1he1"]);
  });

  test("a typed move waits for them, and is played once", async ({ page }) => {
    const bringMoves = await mountWaiting(page, ROOK);
    await type(page, "Rd7");
    await page.keyboard.press("Enter");
    await expect(page.locator(".typed-error")).toBeEmpty();
    await bringMoves();
    await expect(pieceOn(page, "d7")).toBeVisible();
    expect(await played(page)).toEqual(["d4d7"]);
  });
});

test("a typed move is refused for the true reason, and only while that holds", async ({ page }) => {
  const moves = await mountBoard(page, ROOK);
  const show = (scene) => page.evaluate((scene) => board.show(scene), { fen: ROOK.fen, ...scene });
  const error = page.locator(".typed-error");
  await show({ idle: "the game is over" });
  await type(page, "Rd7");
  await expect(error).toHaveText("The game is over.");
  await show({});
  await page.keyboard.press("Enter");
  await expect(error).toHaveText("It is not your turn.");
  await show({ moves });
  await expect(error).toBeEmpty();
  await page.keyboard.press("Enter");
  expect(await played(page)).toEqual(["d4d7"]);
});

test("a premove is announced once, by any hand", async ({ page }) => {
  const waiting = { ...ROOK, fen: ROOK.fen.replace(" w", " b") };
  for (const by of ["mouse", "keyboard", "typing"]) {
    await mountBoard(page, waiting, { waiting: true });
    await (by === "typing" ? type(page, "Rd7") : playMove(page, { kind: "step", from: "d4", to: "d7" }, by));
    await expect(spoken(page).filter({ hasText: "d7" })).toHaveText(["Premove Rd7"]);
  }
});

test("an arrow for a pass says Pass", async ({ page }) => {
  await mountBoard(page, ROOK);
  await page.evaluate(() => board.setArrows([{ ...board.passMove, tone: "best" }]));
  await expect(boardIn(page).locator("g.arrow")).toHaveText("Pass");
});
