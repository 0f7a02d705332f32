// What is pressed without a connection, and what the clocks say through faults.

import { squareOf } from "./board-helpers.js";
import { expect } from "./fixtures.js";
import {
  buttonOn,
  expectEnding,
  expectMessage,
  expectMoves,
  press,
  sit,
  sitWithBob,
  strip,
  tapSocket,
  test,
  type,
} from "./game-helpers.js";

const OPENING = ["e4", "e5"];
const TEN_MINUTES = { clock: { initial_ms: 600_000 } };
const expectTrouble = (page, text) => expect(page.locator("#connection")).toContainText(text);
const clockOn = (page) => strip(page, "white").getByRole("timer");

test("an old Withdraw leaves the friend's new offer standing @server", async ({ page, server }) => {
  const line = await tapSocket(page);
  const { bob, state } = await sitWithBob(page, server, {}, OPENING);
  await press(page, "Draw");
  await expect(buttonOn(page, "Withdraw")).toBeEnabled();
  await line.unplug();
  await press(page, "Withdraw");
  await expectTrouble(page, "Your withdrawal will be sent.");
  await expect(buttonOn(page, "Withdraw")).toBeDisabled();
  await bob.act("decline", "draw");
  await bob.act("offer", "draw");
  await line.plugIn();
  await expectMessage(
    page,
    "Bob declined your draw offer. Your withdrawal was dropped. That offer was declined.",
  );
  expect((await state()).offer).toMatchObject({ by: "black" });
});

test("an offer whose answer was lost is not made again @server", async ({ page, server }) => {
  const line = await tapSocket(page);
  const { bob, state } = await sitWithBob(page, server, {}, OPENING);
  line.cut({ receives: false });
  await press(page, "Draw");
  await expectTrouble(page, /Sending your draw offer…|Your draw offer will be sent/);
  await line.unplug();
  await bob.act("decline", "draw");
  await line.plugIn();
  await expectMessage(page, "Bob declined your draw offer.");
  expect((await state()).offer).toBeNull();
});

test("after Resign the board takes no move @server", async ({ page, server }) => {
  const line = await tapSocket(page);
  await sitWithBob(page, server, {}, OPENING);
  await line.unplug();
  await press(page, "Resign");
  await press(page.locator(".proposal"), "Resign");
  await expectTrouble(page, "Your resignation will be sent.");
  await expect(squareOf(page, "d2")).not.toHaveClass(/movable/);
  await type(page, "d4");
  await expect(page.locator(".typed-error")).toHaveText("Wait for the answer to your last request.");
  await line.plugIn();
  await expectEnding(page, "Black wins: White resigned.");
  await expectMoves(page, OPENING);
});

test("a command that the game has overtaken is dropped, with the reason @server", async ({
  page,
  server,
}) => {
  const line = await tapSocket(page);
  const { bob, state } = await sitWithBob(page, server, {}, [...OPENING, "d4"]);
  await line.unplug();
  await press(page, "Take back");
  await bob.move("d6");
  await line.plugIn();
  await expectMessage(page, "Your takeback request was dropped. The game had moved on.");
  expect((await state()).offer).toBeNull();

  await line.unplug();
  await type(page, "Nf3");
  await bob.act("resign");
  await line.plugIn();
  await expect(page.locator("#message")).toContainText("Your move was dropped. The game had ended.");
  await expectMoves(page, [...OPENING, "d4", "d6"]);
});

test("a move and an offer that wait are sent after a reload @server", async ({ page, server }) => {
  const line = await tapSocket(page);
  const { state } = await sitWithBob(page, server, {}, OPENING);
  await line.unplug();
  await type(page, "d4");
  await press(page, "Draw");
  await expectTrouble(page, "Your move and draw offer will be sent.");
  await page.reload();
  await expectTrouble(page, "Disconnected");
  await line.plugIn();
  await expect(page.locator(".proposal p")).toHaveText("You offered a draw.");
  expect(await state()).toMatchObject({ moves: ["e2e4", "e7e5", "d2d4"], offer: { by: "white" } });
  await expect.poll(() => page.evaluate(() => Object.keys(localStorage).join())).not.toContain("unanswered");
});

test("a takeback that crosses the engine's reply still undoes one's move @server", async ({
  page,
  server,
}) => {
  const line = await tapSocket(page);
  const { id } = await sit(page, server, { opponent: "engine", level: 1 });
  const state = () => server.api(`/games/${id}`);
  line.cut({ receives: false });
  await type(page, "e4");
  await expect.poll(state).toMatchObject({ ply: 2 });
  line.cut({ sends: false });
  await press(page, "Take back");
  await line.unplug();
  await line.plugIn();
  await expectMoves(page, []);
  await expectMessage(page, "");
  expect(await state()).toMatchObject({ ply: 0, revision: 1 });
});

test("with the server down, the clock stands and presence is unknown @server", async ({ page, server }) => {
  await page.clock.install();
  const { state } = await sitWithBob(page, server, TEN_MINUTES, OPENING);
  await server.kill();
  await expect(clockOn(page)).toHaveText(/^09:\d\d \?$/);
  const held = await clockOn(page).textContent();
  await page.clock.fastForward(300_000);
  await expect(clockOn(page)).toHaveText(held);
  await expect(strip(page, "black").getByRole("img", { name: "Presence unknown" })).toBeVisible();

  await server.start();
  await expect(clockOn(page)).toHaveText(/^09:\d\d$/);
  expect((await state()).clock.running).toBe("white");
});

test("the clock counts a device's sleep, and then takes the server's word @server", async ({
  page,
  server,
}) => {
  const line = await tapSocket(page);
  await sitWithBob(page, server, TEN_MINUTES, OPENING);
  line.cut({ receives: false });
  // In sleep the wall clock goes on, and the steady timer does not.
  await page.evaluate(() => {
    const { now } = Date;
    Date.now = () => now() + 300_000;
  });
  await expect(clockOn(page)).toHaveText(/^04:/);
  line.cut({ receives: true });
  await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await expect(clockOn(page)).toHaveText(/^09:/);
});

test("clocks that the server has paused stand still, and the page says why @server", async ({
  page,
  server,
}) => {
  const line = await tapSocket(page);
  const { state } = await sitWithBob(page, server, TEN_MINUTES, OPENING);
  const game = await state();
  line.cut({ receives: false });
  line.tell({
    ...game,
    type: "update",
    seats: ["white"],
    clock: { ...game.clock, running: null, paused: true },
  });
  await expectTrouble(page, "The server cannot save the game, so the clocks are paused.");
  await expect(page.locator(".clock.running")).toHaveCount(0);
});
