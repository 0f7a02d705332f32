// Showing positions and moves.

import { boardIn, drag, HANDS, mountBoard, pieceOn, squareOf } from "./board-helpers.js";
import { expect, test } from "./fixtures.js";

const SKIRMISH = { variant: "battle", fen: "4k3/8/8/3p4/8/2N(3)5/P7/R(e)3K3 w" };

/** Every piece that is drawn, by where it is on the screen. */
function drawn(page) {
  return boardIn(page).evaluate((root) =>
    [...root.querySelectorAll(".piece")]
      .map((piece) => {
        const { x, y, width } = piece.getBoundingClientRect();
        const square = board.squareUnder({ clientX: x + width / 2, clientY: y + width / 2 });
        return `${square} ${piece.dataset.role} ${piece.querySelector(".hp").textContent}`;
      })
      .sort(),
  );
}

test("a fight is acted out, spoken, and left marked", async ({ page }) => {
  await mountBoard(page, SKIRMISH);
  const numbers = await page.evaluate(async () => {
    const numbers = [];
    new MutationObserver((changes) => {
      numbers.push(
        ...changes.flatMap(({ addedNodes }) => [...addedNodes].map(({ dataset }) => dataset.text)),
      );
    }).observe(board.floats, { childList: true });
    await advance("c3d5");
    await shown;
    return numbers;
  });
  expect(numbers).toEqual(["−4", "−3"]);
  await expect
    .poll(() => drawn(page))
    .toEqual(["a1 rook 9", "a2 pawn 5", "d5 pawn 1", "e1 king 15", "e8 king 15"]);
  await expect(boardIn(page).locator('.past[data-on="d5"]')).toHaveText("−4");
  await expect(boardIn(page).locator("[aria-live]")).toContainText(/knight.*d5/);
  await expect(page.locator(".float")).toHaveCount(0);
});

test("a new position cuts a move short and leaves nothing of it", async ({ page }) => {
  await mountBoard(page, SKIRMISH);
  await page.evaluate(async () => {
    await advance("c3d5");
    board.show({ fen: "4k3/8/8/8/8/2B(2)5/8/4K3 w" });
    await shown;
  });
  expect(await drawn(page)).toEqual(["c3 bishop 2", "e1 king 15", "e8 king 15"]);
  await expect(page.locator(".float")).toHaveCount(0);
});

test("a whole game shown faster than it can be acted ends on its last position", async ({ page }) => {
  for (const variant of ["hitpoint", "battle"]) {
    await mountBoard(page, { variant });
    const expected = await page.evaluate(async (variant) => {
      const { askRules } = await siteModule("api.js");
      const { piecesOf } = await siteModule("board/fen.js");
      let answer = await askRules({ variant });
      for (const moves = []; moves.length < 50 && !answer.position.outcome; ) {
        const attacks = answer.position.moves.filter(({ kind }) => kind === "attack");
        const choices = attacks.length > 0 && moves.length > 20 ? attacks : answer.position.moves;
        moves.push(choices[(moves.length * 7) % choices.length].uci);
        answer = await askRules({ variant, moves });
        window.shown = board.show({ ...answer.position, lastMove: answer.history[0] }, { animate: true });
      }
      await shown;
      const pieces = [...piecesOf(answer.position.fen, answer.ruleset)];
      return pieces.map(([square, { role, hp }]) => `${square} ${role} ${hp}`).sort();
    }, variant);
    await expect.poll(() => drawn(page)).toEqual(expected);
  }
});

test("a dragged piece does not slide again, and the reply does", async ({ page }) => {
  await mountBoard(page, SKIRMISH);
  await page.evaluate(() => {
    const { animate } = Element.prototype;
    window.slid = [];
    Element.prototype.animate = function (frames, options) {
      if (frames[0]?.translate) slid.push(this.dataset.role);
      return animate.call(this, frames, options);
    };
  });
  await drag(page, "a2", "a4");
  await expect(pieceOn(page, "a4")).toBeVisible();
  await page.evaluate(() => advance("e8e7"));
  expect(await page.evaluate(() => slid)).toEqual(["king"]);
});

test("a move that the page refuses goes back", async ({ page }) => {
  const moves = await mountBoard(page, SKIRMISH);
  const before = await drawn(page);
  await page.evaluate((moves) => {
    board.options.onMove = () => board.show({ fen: board.state.fen, moves });
  }, moves);
  await drag(page, "a2", "a4");
  await expect.poll(() => drawn(page)).toEqual(before);
});

test("wedges point the right way on a flipped board, and kings and pawns have none", async ({ page }) => {
  await mountBoard(page, SKIRMISH);
  await expect(boardIn(page).locator(".wedge:visible")).toHaveCount(2);
  await expect(pieceOn(page, "a1").locator(".wedge")).toHaveCSS("rotate", "90deg");
  const before = await drawn(page);
  await page.evaluate(() => {
    board.orientation = "black";
  });
  await expect(pieceOn(page, "a1").locator(".wedge")).toHaveCSS("rotate", "-90deg");
  await expect(pieceOn(page, "c3").locator(".wedge")).toHaveCSS("rotate", /^-?180deg/);
  await expect(page.getByRole("gridcell").first()).toHaveAttribute("data-square", "h1");
  expect(await drawn(page)).toEqual(before);
});

test("a king that can be killed is marked, and the healer has its own figure", async ({ page }) => {
  await mountBoard(page, { variant: "hitpoint", fen: "4k(3)3/R7/8/8/8/8/8/3QK3 b" });
  await expect(squareOf(page, "e8")).toHaveAccessibleName(/can be killed next move/);
  await expect(boardIn(page).locator(".threat")).toHaveAttribute("data-on", "e8");
  await expect(pieceOn(page, "d1").locator("img")).toHaveAttribute("src", /wH\.svg$/);
  await expect(pieceOn(page, "d1").locator("img")).not.toHaveJSProperty("naturalWidth", 0);
});

test("with reduced motion nothing moves", async ({ page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await mountBoard(page, SKIRMISH);
  const moving = await page.evaluate(async () => {
    await advance("c3d5");
    return board.figures.element.getAnimations({ subtree: true }).length;
  });
  expect(moving).toBe(0);
  await expect(pieceOn(page, "d5").locator(".hp")).toHaveText("1");
});

test("sounds play until they are muted, which is remembered", async ({ page }) => {
  await mountBoard(page, SKIRMISH);
  await HANDS.mouse.square(page, "h4");
  const voices = await page.evaluate(async () => {
    const { playSound, setMuted } = await siteModule("sound.js");
    let started = 0;
    OscillatorNode.prototype.start = new Proxy(OscillatorNode.prototype.start, {
      apply: (start, node, when) => ++started && start.apply(node, when),
    });
    const voicesOf = (name) => {
      started = 0;
      playSound(name);
      return started;
    };
    const heard = ["move", "hit", "start", "win", "loss", "draw", "notify", "low-time"].map(voicesOf);
    setMuted(true);
    return { fewest: Math.min(...heard), muted: voicesOf("win") };
  });
  expect(voices).toEqual({ fewest: 1, muted: 0 });
  await page.reload();
  expect(await page.evaluate(async () => (await siteModule("sound.js")).isMuted())).toBe(true);
});
