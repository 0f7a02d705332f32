// On the game page a press does what was meant: a second one does nothing, and a quick move is not lost.

import { boardIn, centreOf, drag, SPOT_PRESSES, settle, squareOf, stopTime } from "./board-helpers.js";
import { expect } from "./fixtures.js";
import {
  buttonOn,
  expectArrived,
  expectMoves,
  playLine,
  press,
  sit,
  sitWithBob,
  test,
  type,
} from "./game-helpers.js";

test.use({ hasTouch: true, viewport: { width: 375, height: 667 } });

for (const [hand, pressAt] of Object.entries(SPOT_PRESSES)) {
  test(`a double ${hand} neither kills one's king nor passes twice`, async ({ page, server }) => {
    const { id } = await sit(page, server, { fen: "4k3/8/8/8/4K(2)r2/8/8/8 w" });
    await stopTime(page);
    for (const square of ["e4", "f4", "f4"]) await pressAt(page, await centreOf(squareOf(page, square)));
    await expect(page.getByRole("alertdialog")).toBeVisible();
    await page.keyboard.press("Escape");
    await settle(page);

    const spot = await centreOf(buttonOn(page, "Pass"));
    await pressAt(page, spot);
    await expect(page.locator(".story")).not.toHaveText(/^Pass$|moves first/);
    await pressAt(page, spot);
    await expect(page.locator("button.move")).toHaveCount(1);
    expect((await server.api(`/games/${id}`)).ply).toBe(1);
  });

  test(`a double ${hand} on an answer presses nothing that it uncovers @server`, async ({ page, server }) => {
    const { bob, state } = await sitWithBob(page, server, {}, ["e4", "e5", "Nf3", "Nc6"]);
    await expect(page.locator("#connection")).toBeEmpty();
    await stopTime(page);
    for (const answer of ["Accept", "Decline"]) {
      await settle(page);
      await bob.act("offer", "takeback");
      await expectArrived(buttonOn(page, answer));
      const spot = await centreOf(buttonOn(page, answer));
      await pressAt(page, spot);
      await expect(page.locator(".proposal")).toHaveCount(0);
      await expectArrived(page.locator(".actions"));
      await pressAt(page, spot);
      await expect(page.locator("#connection, .asks")).toHaveText(["", ""]);
      await expect(buttonOn(page, "Draw")).toBeEnabled();
      expect(await state()).toMatchObject({ ply: 3, offer: null });
    }
  });
}

test("a knight dragged while an attack is still being shown is played", async ({ page, server }) => {
  await page.emulateMedia({ reducedMotion: "no-preference" });
  const fen = "4k3/8/8/3p4/4P3/8/8/4K1N1 w - - 0 1";
  const game = await sit(page, server, { opponent: "engine", level: 1, fen });
  await stopTime(page);
  await playLine([page], server, game, ["e4d5"]);
  await expectMoves(page, ["exd5", /./]);
  await expect(page.locator(".move[aria-current]")).toHaveAttribute("data-ply", "1");
  await drag(page, "g1", "f3");
  await expectMoves(page, ["exd5", /./, "Nf3", /./]);
});

test("a move made before the premoves are known becomes one @server", async ({ page, server }) => {
  const { bob } = await sitWithBob(page, server, { variant: "battle" });
  const listing = new Promise((hold) => page.route("**/api/position", hold, { times: 1 }));
  await drag(page, "e2", "e4");
  await drag(page, "g1", "f3");
  await (await listing).continue();
  await expect(boardIn(page)).toContainText("Premove Nf3");
  await bob.move("e5");
  await expectMoves(page, ["e4", "e5", "Nf3"]);
});

test("a typed move is played from an earlier position, and a refusal goes when untrue @server", async ({
  page,
  server,
}) => {
  const { bob } = await sitWithBob(page, server, { variant: "battle" }, ["e4", "d6"]);
  await press(page, "First position");
  await type(page, "Nf3");
  await expectMoves(page, ["e4", "d6", "Nf3"]);

  await expect(squareOf(page, "e4")).toHaveClass(/movable/);
  await type(page, "exd5");
  await expect(page.locator(".typed-error")).not.toBeEmpty();
  await bob.move("d5");
  await expect(page.locator(".typed-error")).toBeEmpty();
  await type(page, "exd5");
  await expectMoves(page, ["e4", "d6", "Nf3", "d5", "exd5"]);
});
