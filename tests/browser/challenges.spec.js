import { execFileSync } from "node:child_process";
import { binary, expect, expectAccessible, startedGame } from "./fixtures.js";
import { buttonOn, expectMessage, press, strip, visit } from "./game-helpers.js";
import { expectFit } from "./layout-helpers.js";
import { friends, test } from "./own-server.js";

const listed = { variant: "battle", opponent: "friend", listed: true, name: "Ann" };

test("a live challenge is listed while its maker waits, and its game can be watched @server", async ({
  page,
  other,
  browser,
  server,
}) => {
  await other.setViewportSize({ width: 360, height: 740 });
  await other.goto("/");
  await expect(other.locator("#challenges")).toContainText("Nobody is waiting");
  await page.goto("/");
  await press(page, "Add yours");
  for (const name of ["Skirmish", "5+3"]) await page.getByRole("radio", { name, exact: true }).check();
  await page.getByLabel("Your name").fill("<b>Ann</b>");
  await press(page, "List the challenge");
  const { id } = await startedGame(page, server);
  await expect(page.locator("#lobby")).toContainText("while you keep this page open");
  const rows = other.locator("#challenges li");
  await expect(rows).toHaveText(["<b>Ann</b>Skirmish5+3Play Black"]);
  await expectFit(other);
  await expectAccessible(other);

  await page.goto("about:blank");
  await expect(rows).toHaveCount(0);
  await visit(page, `/game/${id}`);
  await rows.getByRole("link").click();
  await expect(other.locator("#lobby h2")).toHaveText("<b>Ann</b> challenges you to Skirmish");
  await other.getByLabel("Your name").fill("Bob");
  await press(other, "Join the game");
  await expect(page).toHaveTitle(/^Your turn/);
  await expect(buttonOn(other, "Abort")).toBeVisible();
  await expectMessage(other, "");

  await friends(server, { name: "Private" });
  const watcher = await browser.newPage();
  await watcher.goto(server.url);
  await expect(watcher.locator("#watch li")).toHaveText([/<b>Ann<\/b> vs BobSkirmish/]);
  await watcher.locator("#watch a").click();
  await expect(watcher.getByText("You are watching this game.")).toBeVisible();
  await expectMessage(watcher, "");
  await watcher.close();
});

test("whoever loses the race is told, and watches @server", async ({ page, server }) => {
  const { id } = await server.api("/games", listed);
  await visit(page, `/game/${id}`);
  await page.route(
    "**/join",
    async (route) => {
      await server.api(`/games/${id}/join`, { name: "Quick" });
      await route.continue();
    },
    { times: 1 },
  );
  await press(page, "Join the game");
  await expectMessage(page, "Someone else took this challenge, so you are watching.");
  await expect(strip(page, "black")).toContainText("Quick");
});

test("a challenge that the host removes leaves the list and its page @server", async ({
  page,
  other,
  server,
}) => {
  const { id, token } = await server.api("/games", { ...listed, clock: { days_per_move: 3 } });
  await visit(page, `/game/${id}#seat=${token}`);
  await expect(page.locator("#lobby")).toContainText("you can close this page");
  await other.goto("/");
  await expect(other.locator("#challenges li")).toContainText(["3 days a move"]);
  execFileSync(binary, ["games", "remove", page.url(), "--db", server.database]);
  await expect(page.getByRole("heading", { name: "There is no such game" })).toBeVisible();
  await expect(other.locator("#challenges li")).toHaveCount(0);
});

test.describe("with the list turned off", () => {
  test.use({ serverFlags: ["--no-challenges"] });

  test("neither the home page nor the dialog offers it @server", async ({ page }) => {
    await page.goto("/");
    await page.getByRole("button", { name: "Invite a friend" }).first().click();
    await expect(page.getByRole("group", { name: "Opponent" })).toHaveText(
      "OpponentEngineA friendOne screen",
    );
    await expect(page.locator("#challenges")).toHaveCount(0);
  });
});
