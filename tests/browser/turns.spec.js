// Games that last days: whose turn it is, and an opponent who vanishes.

import { expect, expectAccessible, startedGame } from "./fixtures.js";
import { buttonOn, expectEnding, press, sitFriends, strip, type, visit } from "./game-helpers.js";
import { expectFit } from "./layout-helpers.js";
import { DAY_S, friends, hold, test } from "./own-server.js";

const days = (count) => ({ days_per_move: count });
const expectIcon = (page, name) =>
  expect(page.locator("link[rel=icon]")).toHaveAttribute("href", new RegExp(`/${name}$`));
/** Has a game's page ask the server now, and not at its next ping. */
const nudge = (page) => page.evaluate(() => dispatchEvent(new Event("online")));

/** A headless browser shows no notification, and always has the focus. */
async function catchNotifications(context) {
  const shown = [];
  await context.exposeFunction("onNotification", (text) => shown.push(text));
  await context.addInitScript(() => {
    document.hasFocus = () => false;
    window.Notification = class extends EventTarget {
      static get permission() {
        return localStorage.permission ?? "default";
      }
      static async requestPermission() {
        localStorage.permission ??= "granted";
        return localStorage.permission;
      }
      constructor(title, { body }) {
        super();
        onNotification(`${title}: ${body}`);
      }
    };
  });
  return shown;
}

test("days are offered only against a person, and their deadline ends the game @server", async ({
  page,
  server,
}) => {
  await page.goto("/");
  await page
    .getByRole("region", { name: "BattleChess" })
    .getByRole("button", { name: "Invite a friend" })
    .click();
  const choose = (name) => page.getByRole("radio", { name, exact: true }).check();
  await choose("Days");
  await choose("Engine");
  await expect(page.getByRole("radio", { name: "None" })).toBeChecked();
  await expect(page.getByRole("radio", { name: "Days" })).toBeHidden();
  await choose("A friend");
  await choose("Days");
  await page.getByLabel("Days for each move").fill("2");
  await press(page, "Get the invitation");
  const { id, clock } = await startedGame(page, server);
  expect(clock.days_per_move).toBe(2);
  const [, invite] = (await page.getByRole("textbox", { name: "Invitation link" }).inputValue()).split(
    "#invite=",
  );
  const { token } = await server.api(`/games/${id}/join`, { invite });
  await type(page, "e4");
  await expect.poll(async () => (await server.api(`/games/${id}`)).ply).toBe(1);
  await server.api(`/games/${id}/moves`, { ply: 1, move: "e5" }, token);

  const time = (color) => strip(page, color).getByRole("timer");
  await expect(time("white")).toHaveText("1d 23h");
  await expect(time("black")).toHaveText("2d 0h");
  await server.skip(1.5 * DAY_S);
  await nudge(page);
  await expect(time("white")).toHaveText(/^11:5\d:\d\d$/);
  await server.skip(DAY_S);
  await expectEnding(page, "Black wins: White ran out of time.");
});

test("the home page puts the most urgent first, stays current, and each game leads to the next @server", async ({
  page,
  server,
}) => {
  const slow = await friends(server, { guest: "Slow", clock: days(7) });
  const urgent = await friends(server, { guest: "Urgent", clock: days(1) });
  const later = await friends(server, { guest: "Later", clock: days(3), line: ["e4", "e5", "d4"] });
  await hold(page, slow.ann, urgent.ann, later.ann);
  const entries = page.locator("#my-games .entry-text");
  await expect(entries).toHaveText([
    /^Urgent.*23 hours leftYour turn$/,
    /^Slow.*Your turn$/,
    /^Later.*Their turn$/,
  ]);
  await expect(page).toHaveTitle(/^\(2\) Your turn/);
  await expectIcon(page, "logo-turn.svg");
  await later.bob.move(3, "d5");
  await expect(entries).toHaveText([/^Urgent/, /^Later.*Your turn$/, /^Slow/]);

  await entries.first().click();
  for (const [game, left] of [
    [urgent, 2],
    [later, 1],
    [slow, 0],
  ]) {
    await page.waitForURL(`/game/${game.id}`);
    await expect(page).toHaveTitle(/^Your turn/);
    await expectIcon(page, "logo-turn.svg");
    await type(page, "a3");
    await expectIcon(page, "logo.svg");
    await expect(page.locator("#connection")).toBeEmpty();
    if (left) await page.getByRole("link", { name: `Next game (${left} waiting for you)` }).click();
  }
  await expect.poll(async () => (await server.api(`/games/${slow.id}`)).ply).toBe(3);
  await page.goto("/");
  await expect(entries).toHaveText([/Their turn$/, /Their turn$/, /Their turn$/]);
  await expect(page).toHaveTitle(/^Chess with hit points/);
});

test("a notification comes only if asked for, and once however many tabs are open @server", async ({
  page,
  context,
  server,
}) => {
  const shown = await catchNotifications(context);
  const [open, closed] = [
    await friends(server, { line: ["e4"] }),
    await friends(server, { guest: "Cy", line: ["e4"] }),
  ];
  await hold(page, open.ann, closed.ann);
  const tab = await context.newPage();
  await visit(tab, `/game/${open.id}`);
  await open.bob.move(1, "e5");
  await expect(page).toHaveTitle(/^\(1\)/);
  await open.ann.move(2, "d4");
  await press(page, "Notify me of my turn");
  await expect(buttonOn(tab, "Notify me of my turn")).toHaveAttribute("aria-pressed", "true");
  expect(shown).toEqual([]);

  await open.bob.move(3, "d5");
  await closed.bob.move(1, "e5");
  await expect(page).toHaveTitle(/^\(2\)/);
  await expect
    .poll(() => shown.toSorted())
    .toEqual(["Your turn: Bob · BattleChess", "Your turn: Cy · BattleChess"]);

  await press(page, "Notify me of my turn");
  await page.evaluate(() => localStorage.setItem("permission", "denied"));
  await press(page, "Notify me of my turn");
  await expect(page.getByRole("dialog")).toContainText("blocks the site's notifications");
});

test("a player who leaves a live game starts a countdown, which a return cancels @server", async ({
  page,
  other,
  server,
}) => {
  await page.setViewportSize({ width: 360, height: 740 });
  const { id } = await sitFriends(page, other, server, { clock: { initial_ms: 3_600_000 } });
  await type(page, "e4");
  await expect(other).toHaveTitle(/^Your turn/);
  await type(other, "e5");
  await expect(page).toHaveTitle(/^Your turn/);
  const leave = async () => {
    await other.goto("about:blank");
    await expect(page.locator(".proposal")).toHaveText(
      /^Bob has left the game. You can claim the win in 5\d s.$/,
    );
  };
  await leave();
  await visit(other, `/game/${id}`);
  await expect(page.locator(".proposal")).toBeHidden();

  await leave();
  await server.skip(52);
  await nudge(page);
  await expect(buttonOn(page, "No result")).toBeVisible();
  await expectFit(page);
  await expectAccessible(page);
  await press(page, "Claim the win");
  await expectEnding(page, "White wins: Black forfeited.");
});

test("an untimed game can be ended with no result after a week @server", async ({ page, server }) => {
  const { id, bob } = await friends(server);
  await server.skip(2.5 * DAY_S);
  await visit(page, `/game/${id}#seat=${bob.seat.token}`);
  await expect(page.locator(".proposal")).toContainText("You can end the game with no result in 4 days.");
  await server.skip(5 * DAY_S);
  await nudge(page);
  await expect(page.locator(".proposal button")).toHaveText(["End with no result"]);
  await press(page, "End with no result");
  await expectEnding(page, "No result: the game was abandoned.");
});
