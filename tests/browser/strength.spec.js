// The engine's strength on the site: an Elo of one's choice, the opponent that follows results, and a deadlock.

import { expect, expectAccessible, startedGame } from "./fixtures.js";
import { expectEnding, playLine, press, sit, strip, test } from "./game-helpers.js";

async function openDialog(page, game) {
  await page.goto("/");
  await page.getByRole("region", { name: game }).getByRole("button", { name: "Play the engine" }).click();
  return page.getByRole("dialog", { name: "New game" });
}

test("an Elo can be chosen, within the scale", async ({ page, server }) => {
  const dialog = await openDialog(page, "BattleChess");
  await dialog.getByRole("radio", { name: "Choose an Elo" }).check();
  const elo = dialog.getByRole("spinbutton", { name: /^Elo/ });
  await expectAccessible(page);
  const most = Number(await elo.getAttribute("max"));
  await expect(
    server.api("/games", { variant: "battle", opponent: "engine", elo: most + 1 }),
  ).rejects.toThrow();
  await elo.fill(String(most));
  await press(page, "Start the game");
  expect(await startedGame(page, server)).toMatchObject({ players: { black: { level: 10, elo: most } } });
  await expect(strip(page, "black")).toContainText(`Engine Elo ${most}`);
});

test("the opponent that follows results rises after a win, falls after a loss, and counts each once", async ({
  page,
  server,
}) => {
  let dialog = await openDialog(page, "BattleChess");
  await dialog.getByRole("radio", { name: "Follow my results" }).check();
  await expect(dialog).toContainText("Elo 650");
  await dialog.getByText("Start from a position").click();
  await dialog.getByLabel("Position (FEN)").fill("4k(4)3/8/8/8/8/8/8/K3R3 w");
  await press(page, "Start the game");
  await playLine([page], server, await startedGame(page, server), ["e1e8"]);
  await expectEnding(page, "White wins: Black's king has fallen.");
  await page.reload();

  // The engine now has White, and takes the same win.
  await press(page, "Next: Elo 950");
  await expect(strip(page, "white")).toContainText("Engine Elo 950");
  await expect(page.getByRole("button", { name: "Next: Elo 700" })).toBeVisible();
  dialog = await openDialog(page, "Hit-point Chess");
  await expect(dialog).toContainText("Elo 700");
});

test("the engine says when it has proved a deadlock, and offers to abandon", async ({ page, server }) => {
  const game = await sit(page, server, {
    opponent: "engine",
    level: 10,
    fen: "6nk(7)/8/8/8/8/8/8/K(7)7 w - - 10 80",
  });
  await playLine([page], server, game, ["a1b2"]);
  await expect(page.locator(".prompt")).toContainText(
    "The engine has proved that neither side can force a win",
  );
  await press(page, "Accept");
  await expect.poll(async () => (await server.api(`/games/${game.id}`)).reason).toBe("abandoned");
});
