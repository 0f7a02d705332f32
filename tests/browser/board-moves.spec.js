// Every kind of move, by every way of playing.

import { boardIn, HANDS, mountBoard, pieceOn, playMove } from "./board-helpers.js";
import { expect, test } from "./fixtures.js";

const MELEE = { variant: "hitpoint", fen: "2r1k3/1P6/8/3p(20)4/2n(2)1P3/4Q3/3P(9)4/R3K1NR w KQ" };
const SKIRMISH = { variant: "battle", fen: "2r(2)1k3/1P6/8/3p1n2/4P3/2N5/8/R3K3 w" };

/** A name, a position, a move, and the HP that it leaves on some squares. */
const CASES = [
  ["a plain step", MELEE, "g1f3", { f3: 29, g1: null }],
  ["a step with no choice", MELEE, "a1a6", { a6: 29 }],
  ["an attack", MELEE, "e3d4xd5", { d4: 30, d5: 19 }],
  ["a self-attack", MELEE, "g1f3xe3", { f3: 30, e3: 27 }],
  ["a heal", MELEE, "e3d3hd2", { d3: 29, d2: 12 }],
  ["healing an enemy", MELEE, "e3d4hd5", { d4: 29, d5: 23 }],
  ["a pawn's diagonal kill", MELEE, "d2c3xc4", { c3: 9, c4: null }],
  ["castling", MELEE, "e1c1", { c1: 30, d1: 30, a1: null }],
  ["a promotion", MELEE, "b7b8n", { b8: 29 }],
  [
    "a promotion with an attack",
    { ...MELEE, fen: "1r2k3/1P6/8/8/8/8/8/4K3 w" },
    "b7c8rxb8",
    { c8: 30, b8: 26 },
  ],
  ["a battle attack", SKIRMISH, "e4f5", { e4: 1, f5: 4 }],
  ["a battle kill", { ...SKIRMISH, fen: "4k3/8/8/3p(4)4/8/2N5/8/4K3 w" }, "c3d5", { d5: 7, c3: null }],
  ["a turn", SKIRMISH, "c3@e", { c3: 7 }],
  ["a turn toward the edge", SKIRMISH, "a1@w", { a1: 9 }],
  ["a promotion by a kill", SKIRMISH, "b7c8q", { c8: 10, b7: null }],
];

const played = (page) => page.evaluate(() => window.played);

async function expectPlays(page, [name, setup, uci, after], by, orientation) {
  await test.step(name, async () => {
    const moves = await mountBoard(page, setup, { orientation });
    const move = moves.find((move) => move.uci === uci);
    await playMove(page, move, by);
    expect(await played(page)).toEqual([uci]);
    await expect(boardIn(page).locator(".square.last").first()).toBeVisible();
    for (const [square, hp] of Object.entries(after)) {
      await expect(pieceOn(page, square).locator(".hp")).toHaveText(hp === null ? [] : [String(hp)]);
    }
    if (move.promotion) await expect(pieceOn(page, move.to)).toHaveAttribute("data-role", move.promotion);
  });
}

for (const by of ["mouse", "drag", "touch", "keyboard"]) {
  test.describe(`by ${by}`, () => {
    test.use({ reducedMotion: "reduce" });
    if (by === "touch") test.use({ hasTouch: true, isMobile: true, viewport: { width: 360, height: 640 } });

    const tag = by === "touch" ? [] : "@thorough";
    test("every special move is played", { tag }, async ({ page }) => {
      for (const example of CASES) await expectPlays(page, example, by, "white");
    });

    test("a flipped board plays the same moves", async ({ page }) => {
      const names = ["a heal", "a turn", "a promotion by a kill"];
      for (const example of CASES.filter(([name]) => names.includes(name))) {
        await expectPlays(page, example, by, "black");
      }
    });

    test("a move that kills one's own king asks first", async ({ page }) => {
      const hand = HANDS[by] ?? HANDS.mouse;
      const moves = await mountBoard(page, { variant: "hitpoint", fen: "4k3/8/8/8/3K(1)4/8/8/8 w" });
      const fatal = moves.find(({ uci }) => uci === "d4e4");
      await playMove(page, fatal, by);
      await expect(page.getByRole("alertdialog")).toContainText("Ke4 kills your own king");
      await hand.button(page, page.getByRole("button", { name: "Cancel" }));
      expect(await played(page)).toEqual([]);
      await playMove(page, fatal, by);
      await hand.button(page, page.getByRole("button", { name: "Play it anyway" }));
      expect(await played(page)).toEqual(["d4e4"]);
      await expect(boardIn(page).locator(".piece")).toHaveCount(1);
    });
  });
}
