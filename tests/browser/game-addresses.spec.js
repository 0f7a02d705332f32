// What a game's address gives to whoever opens it.

import { expect, expectAccessible } from "./fixtures.js";
import { expectMessage, sitWithBob, test, visit } from "./game-helpers.js";

test("a waiting game's address says that it only watches @server", async ({ page, server }) => {
  const { id, invite } = await server.api("/games", { variant: "battle", opponent: "friend", name: "Ann" });
  const preview = await (await page.request.get(`/game/${id}`)).text();
  expect(preview).toContain("Ann waits for a second player, BattleChess");
  await visit(page, `/game/${id}`);
  await expect(page.locator("#lobby p")).toHaveText(
    "This link only lets you watch. To play, ask Ann for the invitation link.",
  );

  await server.api(`/games/${id}/join`, { invite, name: "Bob" });
  await expect(page.locator("#lobby")).toBeHidden();
  await expect(page.getByText("You are watching this game.")).toBeInViewport();
  await expect(page).toHaveTitle(/^Watching · Ann vs Bob/);
  await expectAccessible(page);
});

test("the other seat's private link leaves the address, and costs no seat @server", async ({
  page,
  server,
}) => {
  const { id, bob } = await sitWithBob(page, server);
  const near = page.locator("#near .player-name");
  await page.goto(`/game/${id}#seat=${bob.token}`);
  await expectMessage(page, "Only this tab holds this seat. Your list of games keeps the other one.");
  await expect(page).toHaveURL(`/game/${id}`);
  await page.reload();
  await expect(near).toHaveText("Bob");
  await expect(page.getByText("You are watching")).toBeHidden();

  await page.goto("/");
  await page.getByRole("link", { name: "Your turn" }).click();
  await expect(near).toHaveText("Ann");
});
