// The site from another computer, in each way that the manual hosts it.

import { once } from "node:events";
import { createInterface } from "node:readline";
import { expectMoves, playLine, press, visit } from "../browser/game-helpers.js";
import { expect, LOCAL_GAME, test, WAYS } from "./fixtures.js";
import { DOMAIN, HOST } from "./network.js";

async function inviteAndPlay(page, other, site) {
  const game = await site.api("/games", { variant: "battle", opponent: "friend", name: "Ann" });
  await visit(page, `${site.url}/game/${game.id}#seat=${game.token}`);
  const invitation = await page.getByLabel("Invitation link", { exact: true }).inputValue();
  expect(invitation).toContain(`${site.url}/game/${game.id}#invite=`);
  await visit(other, invitation);
  await press(other, "Join the game");
  await expect(page.getByRole("heading", { name: "Invite a friend" })).toBeHidden();
  await playLine([page, other], site, game, ["e2e4", "d7d5"]);
  await expectMoves(page, ["e4", "d5"]);
}

for (const way of WAYS) {
  test(`${way}: a friend joins by the link and plays`, async ({ page, other, host }) => {
    const site = await host[way]();
    await inviteAndPlay(page, other, site);
    await expect(page.locator('meta[name="public-origin"]')).toHaveAttribute("content", site.url);
    expect(host.log).toContain(`Other devices reach it at ${site.url}\n`);
  });

  test(`${way}: a program plays, streams and uploads, and another site's page may not`, async ({ host }) => {
    const site = await host[way]();
    const { id, token } = await site.api("/games", LOCAL_GAME);
    expect(await site.api(`/games/${id}/moves`, { ply: 0, move: "e4" }, token)).toMatchObject({ ply: 1 });
    expect((await site.ask("/api/games", LOCAL_GAME, { origin: "https://other.example" })).status).toBe(403);
    expect((await site.ask("/api/balance", { variant: "battle" })).status).toBe(403);

    const largest = JSON.stringify({ pgn: '[Variant "battle"] 1. e4 *' }).padEnd(4 << 20);
    const [upload] = await once(site.begin("POST", "/api/pgn/read").end(largest), "response");
    expect(upload.resume().statusCode).toBe(200);

    const searches = async () => JSON.parse((await site.ask("/healthz")).body).searches;
    const analysis = await site.open("/api/analysis", { variant: "battle", movetime_ms: 60_000 });
    for await (const line of createInterface(analysis)) {
      expect(JSON.parse(line)).toHaveProperty("lines");
      break;
    }
    await expect.poll(searches).toBeGreaterThan(0);
    analysis.destroy();
    await expect.poll(searches).toBe(0);
  });
}

test("behind a password, invitations and hints work, and so does a program", async ({
  page,
  other,
  host,
}) => {
  const account = { username: "class", password: "chalk" };
  const stranger = await host.nginx(account);
  expect((await stranger.ask("/")).status).toBe(401);
  const site = stranger.with({ auth: "class:chalk" });
  for (const each of [page, other]) await each.context().setHTTPCredentials(account);
  await inviteAndPlay(page, other, site);

  const { id, token } = await site.api("/games", { variant: "hitpoint", opponent: "engine", level: 1 });
  await visit(page, `${site.url}/game/${id}#seat=${token}`);
  await press(page, "Hint");
  await expect(page.locator(".story")).toContainText("Hint: ");

  const play = (seat) => site.ask(`/api/games/${id}/moves`, { ply: 0, move: "e4" }, { "seat-token": seat });
  expect((await play("wrong")).status).toBe(403);
  expect((await play(token)).status).toBe(200);
});

test("--lan answers to its address and to local names, and to no domain", async ({ host }) => {
  const site = await host.lan();
  const status = async (name) => (await site.ask("/healthz", null, { host: `${name}:8064` })).status;
  expect(await Promise.all([HOST, "attic.local", DOMAIN].map(status))).toEqual([200, 200, 403]);
});

test("without --lan, another computer cannot connect, whatever the public URL", async ({ host }) => {
  const site = await host.nginx();
  await expect(site.with({ port: 8064 }).ask("/healthz")).rejects.toThrow("ECONNREFUSED");
});
