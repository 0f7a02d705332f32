import { expect, expectAccessible, startedGame, test } from "./fixtures.js";
import { expectFit } from "./layout-helpers.js";

async function openDialog(page, game, button) {
  await page.goto("/");
  await page.getByRole("region", { name: game }).getByRole("button", { name: button }).click();
  return page.getByRole("dialog", { name: "New game" });
}

test("two clicks start a game against the engine", async ({ page, server }) => {
  const dialog = await openDialog(page, "BattleChess", "Play the engine");
  await dialog.getByRole("button", { name: "Start the game" }).click();
  expect(await startedGame(page, server)).toMatchObject({
    variant: "battle",
    opponent: "engine",
    clock: null,
  });
});

test("the dialog's choices reach the game and are remembered", async ({ page, server }) => {
  let dialog = await openDialog(page, "Hit-point Chess", "Play the engine");
  for (const name of ["7", "Black", "Other"]) await dialog.getByRole("radio", { name, exact: true }).check();
  await dialog.getByLabel("Minutes each").fill("1.5");
  await dialog.getByLabel("Your name").fill("<b>Ada</b>");
  await dialog.getByRole("button", { name: "Start the game" }).click();
  expect(await startedGame(page, server)).toMatchObject({
    variant: "hitpoint",
    players: { white: { level: 7 }, black: { name: "<b>Ada</b>" } },
    clock: { initial_ms: 90_000, increment_ms: 5000 },
  });

  dialog = await openDialog(page, "BattleChess", "Play the engine");
  await expect(dialog.getByRole("radio", { name: "7", exact: true })).toBeChecked();
  await expect(dialog.getByLabel("Minutes each")).toHaveValue("1.5");
});

test("a ruleset file and a position start a game, and bad ones say why", async ({ page, server }) => {
  const dialog = await openDialog(page, "BattleChess", "One screen");
  const start = dialog.getByRole("button", { name: "Start the game" });
  await dialog.getByRole("radio", { name: "Own rules" }).check();
  await dialog.getByLabel("Ruleset (TOML)").fill('base = "battle"\npieces.king.hp = 251');
  await start.click();
  await expect(dialog.getByRole("alert")).toContainText("Line 2: hp must be a whole number from 1 to 250");

  const buffer = Buffer.from('\ufeffname = "tough"\r\nbase = "battle"\r\npieces.king.hp = 40\r\n', "utf16le");
  await dialog.locator("[type=file]").setInputFiles({ name: "tough.toml", mimeType: "text/plain", buffer });
  await expect(dialog.getByLabel("Ruleset (TOML)")).toHaveValue(/hp = 40/);
  await dialog.getByText("Start from a position").click();
  await dialog.getByLabel("Position (FEN)").fill("4k(41)3/8/8/8/8/8/8/R3K3");
  await start.click();
  await expect(dialog.getByRole("alert")).toContainText("The king on e8 has 41 HP");

  await dialog.getByLabel("Position (FEN)").fill("4k(39)3/8/8/8/8/8/8/R3K3");
  await start.click();
  expect(await startedGame(page, server)).toMatchObject({
    ruleset: { name: "tough" },
    fen: "4k(39)3/8/8/8/8/8/8/R3K3 w - - 0 1",
  });
});

test("this browser's games are listed with whose turn it is @server", async ({ page, server }) => {
  const host = async (color) => {
    const game = await server.api("/games", { variant: "battle", opponent: "friend", color });
    await server.api(`/games/${game.id}/join`, { invite: game.invite, name: `<i>${color}</i>` });
    return game;
  };
  const games = [await host("white"), await host("black"), await host("white"), await host("black")];
  await server.api(`/games/${games[2].id}/actions`, { type: "resign" }, games[2].token);
  await page.goto("/");
  await page.evaluate(async (games) => {
    const { keepSeat } = await siteModule("storage.js");
    for (const { id, token, seats } of games) keepSeat(id, token, seats);
  }, games);
  await page.reload();
  await expect(page.locator(".entry-text")).toHaveText([
    /^<i>white<\/i>.*Your turn$/,
    /Their turn$/,
    /Their turn$/,
  ]);
  await page.getByRole("button", { name: "All my games (4)" }).press("Enter");
  await expect(page.getByRole("link", { name: "You lost" })).toBeVisible();
  await expectAccessible(page);
});

test("BattleChess's credit links to its source", async ({ page }) => {
  await page.goto("/");
  await expect(page.getByRole("link", { name: "Draft Design #2" })).toHaveAttribute(
    "href",
    "https://dmtdesignfactory.blogspot.com/2012/03/draft-design-2-territorial-acquisition.html",
  );
});

for (const colorScheme of ["light", "dark"]) {
  test(`the home page and its dialog are accessible on a phone, in ${colorScheme}`, async ({ page }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width: 360, height: 740 });
    const dialog = await openDialog(page, "BattleChess", "Play the engine");
    await expect(dialog).toBeVisible();
    await expectAccessible(page);
    await page.keyboard.press("Escape");
    await expectAccessible(page);
    await expectFit(page);
  });
}

test("a phone reaches every section through the menu", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await page.goto("/");
  for (const name of ["Learn", "Puzzles", "Analysis", "Editor", "Design", "Rules", "Play"]) {
    await page.getByRole("button", { name: "Menu", exact: true }).click();
    await page.getByRole("navigation", { name: "Site" }).getByRole("link", { name }).click();
    await expect(page.locator("#sections [aria-current]")).toHaveText(name);
  }
});
