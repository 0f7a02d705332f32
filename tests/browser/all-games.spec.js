import { readFile } from "node:fs/promises";
import { expect, expectAccessible } from "./fixtures.js";
import { test as anywhere, press, sit, type } from "./game-helpers.js";
import { expectFit } from "./layout-helpers.js";
import { friends, hold, test } from "./own-server.js";

async function downloaded(page) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Download PGN")]);
  return readFile(await download.path(), "utf8");
}

anywhere("all my games download as one PGN", async ({ page, server }) => {
  for (const variant of ["battle", "hitpoint"]) await sit(page, server, { variant });
  await page.goto("/");
  await press(page, "All my games (2)");
  expect((await downloaded(page)).match(/(?<=\[Variant ")\w+/g)).toEqual(["battle", "hitpoint"]);
});

test("the list is searched, and scores each name @server", async ({ page, server }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  const games = [];
  for (const guest of ["Zoë", "Zoë", "Zoë", "Zoë", "<i>Cy</i>"])
    games.push(await friends(server, { guest, variant: "hitpoint" }));
  await games[0].bob.act("resign");
  for (const player of [games[1].ann, games[1].bob]) await player.act("offer", "draw");
  for (const player of [games[2].ann, games[2].bob]) await player.act("offer", "abandon");
  await games[4].ann.act("resign");
  await hold(page, ...games.map(({ ann }) => ann));
  await press(page, "All my games (5)");
  const [scores, rows] = [".scores li", ".rows li"].map((lines) => page.getByRole("dialog").locator(lines));
  await expect(scores).toHaveText(["You 1½–½ Zoë", "You 0–1 <i>Cy</i>"]);
  await expectFit(page);
  await expectAccessible(page);

  await page.getByLabel("Search my games").fill(" WON zoe");
  await expect(rows).toHaveText([/^Zoë.*You won$/]);
  expect((await downloaded(page)).match(/(?<=\[Result ")[^"]+/g)).toEqual(["1-0"]);
  await page.getByLabel("Search my games").fill("nobody");
  await expect(page.getByRole("dialog").getByRole("status")).toHaveText("0 of 5 games");
});

test("one link moves every seat, and costs the other device none of its own @server", async ({
  page,
  other,
  server,
}) => {
  const games = [await friends(server), await friends(server), await friends(server)];
  await hold(page, ...games.map(({ ann }) => ann));
  await hold(other, games[2].bob);
  await press(page, "All my games (3)");
  await press(page, "Move to another device");
  const link = await page.getByRole("textbox", { name: "Private link to all your games" }).inputValue();

  await other.goto(link.slice(0, -1));
  await expect(other.locator("#handover")).toContainText("cut short or has expired");
  await other.goto("about:blank");
  await other.goto(`${link}.`);
  await expect(other.locator("#handover")).toHaveText(
    "Added 2 games to this browser. In 1 game it holds the other seat, and keeps that one.",
  );
  await expect(other).toHaveURL("/");
  await expect(other.locator("#my-games .status")).toHaveText(["Your turn", "Your turn", "Their turn"]);
  await other.locator("#my-games a").first().click();
  await type(other, "d4");
  await expect.poll(async () => (await server.api(`/games/${games[0].id}`)).ply).toBe(3);
});
