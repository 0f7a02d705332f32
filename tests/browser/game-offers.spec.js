// Offers and rematches: both players see who asked what, and how it ended.

import { expect, expectAccessible } from "./fixtures.js";
import {
  buttonOn,
  expectArrived,
  expectEnding,
  expectMessage,
  press,
  sitWithBob,
  strip,
  tapSocket,
  test,
  visit,
} from "./game-helpers.js";

const OPENING = ["e4", "e5", "Nf3", "Nc6"];

test("the page says who ended an offer, and how @server", async ({ page, server }) => {
  const { ann, bob } = await sitWithBob(page, server, {}, OPENING);
  for (const [offerer, end, words] of [
    [ann, () => ann.act("withdraw", "draw"), "You withdrew your draw offer."],
    [ann, () => bob.act("decline", "draw"), "Bob declined your draw offer."],
    [bob, () => bob.act("withdraw", "draw"), "Bob withdrew the draw offer."],
    [bob, () => ann.act("decline", "draw"), "You declined the draw offer."],
    [bob, () => ann.move("d4"), "You moved, so the draw offer lapsed."],
    [ann, () => bob.move("d6"), "Bob moved, so your draw offer lapsed."],
  ]) {
    await offerer.act("offer", "draw");
    await end();
    await expect(page.locator("#message")).toContainText(words);
  }
});

test("an answer is to the offer that was shown @server", async ({ page, server }) => {
  const line = await tapSocket(page);
  const { bob, state } = await sitWithBob(page, server, {}, OPENING);
  await bob.act("offer", "takeback");
  await expect(page.locator(".proposal p")).toHaveText("Bob asks to take back 1 move: Nc6.");
  await expect(buttonOn(page, "Draw")).toBeDisabled();
  await line.unplug();
  await bob.act("offer", "draw");
  await press(page, "Accept");
  await line.plugIn();
  await expect(page.locator("#message")).toContainText(
    "Your acceptance was dropped. That offer was replaced",
  );
  await expect(page.locator(".proposal p")).toHaveText("Bob offers a draw.");
  expect(await state()).toMatchObject({ ply: 4, result: "*" });
});

test("an Accept that has just changed its meaning takes no press @server", async ({ page, server }) => {
  const { bob } = await sitWithBob(page, server, {}, OPENING);
  await bob.act("offer", "takeback");
  await expectArrived(buttonOn(page, "Accept"));
  await page.locator(".asks").evaluate((asks) => {
    const change = new Promise((wake) =>
      new MutationObserver(wake).observe(asks, { subtree: true, childList: true }),
    );
    window.atFirst = change.then(() => getComputedStyle(asks.querySelector(".primary")).pointerEvents);
  });
  await bob.act("offer", "draw");
  expect(await page.evaluate(() => window.atFirst)).toBe("none");
  await press(page, "Accept");
  await expectEnding(page, "Draw: the players agreed.");
});

test("an offer shows beside an open question @server", async ({ page, server }) => {
  const { bob } = await sitWithBob(page, server, {}, OPENING);
  await press(page, "Resign");
  await bob.act("offer", "draw");
  await expect(page.locator(".proposal p")).toHaveText(["Bob offers a draw.", "Resign this game?"]);
  await press(page, "Accept");
  await expect(page.locator(".proposal")).toHaveCount(0);
});

test("a player who is reviewing hears that the rematch has begun @server", async ({ page, server }) => {
  await page.addInitScript(() => localStorage.setItem("hpchess.analysis-engine", '{"isOn": false}'));
  const { bob } = await sitWithBob(page, server, {}, ["e4", "e5"]);
  await bob.act("resign");
  await press(page, "Rematch");
  await expect(page.locator(".proposal p")).toHaveText("You offered a rematch.");
  await page.getByRole("link", { name: "Review game" }).click();
  await page.waitForURL(/analysis/);
  const { rematch } = await bob.act("accept", "rematch");
  await expect(page.locator(".rematch-notice p")).toHaveText("Bob agreed to a rematch.");
  await page.getByRole("link", { name: "Go to rematch" }).click();
  await expect(page).toHaveURL(`/game/${rematch}`);
  await expect(page.locator("#near .player")).toHaveText(/^Ann/);
  await expect(page.locator("#near .player")).toHaveAttribute("data-color", "black");
  await expect.poll(() => page.evaluate(() => localStorage.getItem("hpchess.rematch-watch"))).toBeNull();
});

test("the home page tells of a friend's rematch offer @server", async ({ page, server }) => {
  const { bob } = await sitWithBob(page, server);
  await bob.act("resign");
  await expect(buttonOn(page, "Rematch")).toBeVisible();
  await page.goto("about:blank");
  await bob.act("offer", "rematch");
  await page.goto("/");
  await expect(page.locator(".rematch-notice p")).toHaveText("Bob offers a rematch.");
  await expect(page.locator(".entry-text .status")).toHaveText("Rematch offer");
  await expectAccessible(page);
  await press(page, "Dismiss");
  await expect(page.locator(".rematch-notice")).toHaveCount(0);
});

for (const way of ["the list of games", "its address"]) {
  test(`a rematch that began unseen is reached by ${way} @server`, async ({ page, server }) => {
    const { ann, bob } = await sitWithBob(page, server);
    await page.goto("about:blank");
    await bob.act("resign");
    await ann.act("offer", "rematch");
    const { rematch } = await bob.act("accept", "rematch");
    if (way === "its address") await visit(page, `/game/${rematch}`);
    else {
      await page.goto("/");
      await page.getByRole("link", { name: "Their turn" }).click();
    }
    await expect(buttonOn(page, "Abort")).toBeVisible();
    await expect(strip(page, "black")).toHaveText(/^Ann/);
    await expectMessage(page, "");
  });
}
