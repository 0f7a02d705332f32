// The game page on small screens, by keyboard and by ear.

import { boardIn, HANDS } from "./board-helpers.js";
import { expect } from "./fixtures.js";
import { buttonOn, expectMessage, expectMoves, press, sit, sitWithBob, test, type } from "./game-helpers.js";
import { isInView, misfits, SIZES } from "./layout-helpers.js";

const heard = (page) => boardIn(page).locator("[aria-live] p");

async function expectAtEverySize(page, answers) {
  for (const size of SIZES) {
    await page.setViewportSize(size);
    const where = `${size.width}x${size.height}`;
    for (const answer of answers) await expect.poll(() => answer.evaluate(isInView), where).toBe(true);
    expect(await page.evaluate(misfits), where).toEqual([]);
  }
}

test("what asks for an answer is in view, and a long name wraps @server", async ({ page, server }) => {
  const ruleset = `name = "${"W".repeat(40)}"\nbase = "battle"`;
  const settings = { variant: undefined, ruleset, clock: { initial_ms: 5_430_000, increment_ms: 30_000 } };
  const { bob } = await sitWithBob(page, server, settings, ["e4", "e5", "Nf3"]);
  await press(page, "Resign");
  await bob.act("offer", "takeback");
  await expectAtEverySize(
    page,
    ["Accept", "Decline", "Cancel"].map((name) => buttonOn(page, name)),
  );
  await bob.act("resign");
  await bob.act("offer", "rematch");
  await expectAtEverySize(page, [buttonOn(page, "Accept")]);
  await page.keyboard.press("?");
  await expectAtEverySize(page, [buttonOn(page, "Close")]);
  await page.goto("/");
  await expect(page.locator(".entry-text")).toBeVisible();
  await expectAtEverySize(page, [page.getByRole("link", { name: "Answer" })]);
});

test("the move list shows all of a long move", async ({ page, server }) => {
  const ruleset =
    'base = "battle"\npieces.knight = { hp = 20, attack = 10 }\npieces.rook = { hp = 40, attack = 30 }';
  const fen = "7k/8/2N3N1/4r3/2N3N1/8/8/K7 w - - 0 100";
  await sit(page, server, { variant: undefined, ruleset, fen });
  await type(page, "c4e5");
  await expect(page.locator(".move .toll")).toHaveCount(3);
  await page.setViewportSize({ width: 844, height: 340 });
  const [cell, lastMark] = [page.locator("button.move"), page.locator(".move .toll").last()];
  const rightOf = (locator) => locator.evaluate((it) => it.getBoundingClientRect().right);
  expect(await rightOf(lastMark)).toBeLessThanOrEqual(await rightOf(cell));
});

test("the focus stays put after Pass, an offer, an answer and Escape @server", async ({ page, server }) => {
  const { bob } = await sitWithBob(page, server, { variant: "battle" }, ["e4", "e5"]);
  for (const name of ["Pass", "Abandon"]) {
    await buttonOn(page, name).press("Enter");
    await expect(buttonOn(page, name)).toBeDisabled();
    await expect(buttonOn(page, name)).toBeFocused();
  }
  await buttonOn(page, "Withdraw").press("Enter");
  await expect(page.locator(".proposal")).toHaveCount(0);
  await expect(page.locator("#panel :focus")).toHaveCount(1);

  await buttonOn(page, "Resign").press("Enter");
  await expect(buttonOn(page, "Cancel")).toBeFocused();
  await page.keyboard.press("Escape");
  await expect(buttonOn(page, "Resign")).toBeFocused();
  await bob.act("resign");
  await expect(page.locator(".ending")).toBeVisible();
  await expect(page.locator("#panel:focus-within")).toHaveCount(1);
});

test("a move that arrives while one looks back is told @server", async ({ page, server }) => {
  const { bob } = await sitWithBob(page, server, {}, ["e4"]);
  await press(page, "First position");
  const { history } = await bob.move("e5");
  await expect(heard(page)).toHaveText([`New move: ${history.at(-1).text}`]);
});

test("a premove is told once when played, and so is why one is dropped @server", async ({ page, server }) => {
  const { bob, state } = await sitWithBob(page, server, { variant: "battle" }, ["e4"]);
  await type(page, "Nf3");
  await expect(heard(page)).toHaveText(["Premove Nf3"]);
  await bob.move("e6");
  await expect(page.locator('.move[aria-current][data-ply="3"]')).toBeVisible();
  const texts = (await state()).history.slice(1).map(({ text }) => text);
  await expect(heard(page)).toHaveText(["Premove Nf3", ...texts]);

  for (const square of ["e4", "e5"]) await HANDS.mouse.square(page, square);
  await expect(heard(page).last()).toHaveText("Premove e5");
  await bob.move("e5");
  await expectMessage(page, "Your premove e5 was dropped. It had become illegal.");
  await expectMoves(page, ["e4", "e6", "Nf3", "e5"]);
});
