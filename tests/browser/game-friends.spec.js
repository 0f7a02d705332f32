// The game page with two browsers: joining, offers, clocks, and connections that fail.

import { expect } from "./fixtures.js";
import {
  expectEnding,
  expectMoves,
  play,
  playLine,
  premove,
  press,
  sit,
  sitFriends,
  strip,
  tapSocket,
  test,
  visit,
} from "./game-helpers.js";

const linkNamed = (page, name) => page.getByLabel(name, { exact: true }).inputValue();

test("a friend joins by link, and the game goes on through a server's death @server", async ({
  page,
  other,
  server,
}) => {
  const [host, guest] = ["<b>Ann</b>", '"><img src=x>'];
  const game = await sit(page, server, { opponent: "friend", name: host });
  await expect(page).toHaveURL(`/game/${game.id}`);
  await expect(page.locator("#lobby")).toContainText("hpchess serve --lan");
  const invitation = await linkNamed(page, "Invitation link");

  await visit(page, invitation);
  await expect(page).toHaveURL(`/game/${game.id}`);
  await expect(page.getByRole("heading", { name: "Invite a friend" })).toBeVisible();

  await visit(other, invitation);
  await expect(other.locator("#lobby h2")).toHaveText(`${host} invites you to BattleChess`);
  expect((await server.api(`/games/${game.id}`)).players.black.joined).toBe(false);
  await other.getByLabel("Your name").fill(guest);
  await press(other, "Join the game");
  await expect(other).toHaveURL(`/game/${game.id}`);
  await expect(other.locator("#near .player-name")).toHaveText(guest);
  await expect(page.locator(".player-name")).toHaveText([guest, host]);
  await expect(page).toHaveTitle(`Your turn · ${host} vs ${guest} · BattleChess · hpchess`);
  await expect(strip(page, "black").getByRole("img", { name: "Connected" })).toBeVisible();

  await playLine([page, other], server, game, ["e2e4", "d7d5"]);
  const { position } = await server.api(`/games/${game.id}`);
  await expectMoves(page, ["e4", "d5"]);
  await server.kill();
  await expect(other.locator("#connection")).toContainText("Disconnected");
  await play(
    page,
    position.moves.find(({ uci }) => uci === "e4d5"),
  );
  await expect(page.locator("#connection")).toContainText("Your move will be sent");
  await server.start();
  await expectMoves(other, ["e4", "d5", "exd5"]);
  await playLine([other], server, game, ["d8d6"]);
  await expectMoves(page, ["e4", "d5", "exd5", "Qd6"]);
  await expect(page.locator("#connection")).toBeEmpty();

  await other.goto("about:blank");
  await expect(strip(page, "black").getByRole("img", { name: "Away" })).toBeVisible();
});

test("a move on a dead connection is played once, whichever way was cut @server", async ({
  page,
  other,
  server,
}) => {
  const [white, black] = [await tapSocket(page), await tapSocket(other)];
  const game = await sitFriends(page, other, server);
  white.cut({ sends: false, receives: false });
  await playLine([page], server, game, ["e2e4"]);
  await expectMoves(other, ["e4"]);

  black.cut({ receives: false });
  await playLine([other, page], server, game, ["e7e5", "g1f3"]);
  await expectMoves(other, ["e4", "e5", "Nf3"]);
  await playLine([other], server, game, ["b8c6"]);
  await expectMoves(page, ["e4", "e5", "Nf3", "Nc6"]);
  await expect(other.locator("#message")).toBeEmpty();
});

test("of two tabs on one seat, the one that moved too late shows the other's move @server", async ({
  page,
  other,
  server,
}) => {
  const line = await tapSocket(other);
  const game = await server.api("/games", { variant: "battle", opponent: "friend" });
  await server.api(`/games/${game.id}/join`, { invite: game.invite });
  for (const tab of [page, other]) await visit(tab, `/game/${game.id}#seat=${game.token}`);
  line.cut({ receives: false });
  await playLine([page], server, game, ["e2e4"]);
  await play(
    other,
    game.position.moves.find(({ uci }) => uci === "d2d4"),
  );
  for (const tab of [page, other]) await expectMoves(tab, ["e4"]);
  await expect(other.locator('.piece[data-on="d2"]')).toBeVisible();
  expect((await server.api(`/games/${game.id}`)).moves).toEqual(["e2e4"]);
});

test("a join whose answer is lost still gets the seat @server", async ({ page, server }) => {
  const { id, invite } = await server.api("/games", { variant: "battle", opponent: "friend" });
  await page.route("**/join", (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await visit(page, `/game/${id}#invite=${invite}`);
  await press(page, "Join the game");
  await expect(page.locator("#near .player-name")).toHaveText("You");
});

test("a premove is played in its turn, unless it would kill its own king @server", async ({
  page,
  other,
  server,
}) => {
  const game = await sitFriends(page, other, server, { fen: "4k3/p7/8/8/8/8/8/4K2R w - - 0 1" });
  await premove(other, server, game, "e8d7");
  await playLine([page], server, game, ["h1g1"]);
  await expectMoves(page, ["Rg1", "Kd7"]);

  const settings = { variant: "hitpoint", fen: "4k(4)3/8/8/8/8/8/8/3RK3 w - - 0 1" };
  const second = await sitFriends(page, other, server, settings);
  await premove(other, server, second, "e8f8");
  await playLine([page], server, second, ["d1d8xe8"]);
  await expect(other.locator("#message")).toHaveText(
    "Your premove Kf8 was dropped. It would kill your king.",
  );
  await expectMoves(other, ["Rd8xe8"]);
});

test("a takeback needs consent, restores the clocks and clears the premove @server", async ({
  page,
  other,
  server,
}) => {
  const clock = { initial_ms: 600_000, increment_ms: 120_000 };
  const game = await sitFriends(page, other, server, { clock });
  await playLine([page, other], server, game, ["e2e4", "e7e5", "g1f3", "b8c6", "b1c3"]);
  await expect(strip(page, "white").getByRole("timer")).toHaveText(/^13:/);
  await expect(strip(page, "black").getByRole("timer")).toHaveText(/^11:/);
  await press(other, "Take back");
  await press(page, "Decline");
  await expect(other.locator("#message")).toHaveText("Ann declined your takeback request.");

  await premove(page, server, game, "h2h3");
  await press(other, "Take back");
  await expect(page.locator(".proposal p")).toHaveText("Bob asks to take back 2 moves: Nc6 and Nc3.");
  await press(page, "Accept");
  await expectMoves(other, ["e4", "e5", "Nf3"]);
  await expect(strip(page, "white").getByRole("timer")).toHaveText(/^11:/);
  await expect(strip(page, "black").getByRole("timer")).toHaveText(/^(09:|10:00)/);
  await playLine([other, page], server, game, ["d7d6", "d2d4"]);
  await expectMoves(other, ["e4", "e5", "Nf3", "d6", "d4"]);
});

test("friends agree a draw, and a rematch swaps their colours @server", async ({ page, other, server }) => {
  await sitFriends(page, other, server, { variant: "hitpoint" });
  await expect(page.getByRole("button", { name: /Abandon|Hint|Pass/ })).toHaveCount(0);
  await press(page, "Draw");
  await press(other, "Accept");
  await expectEnding(page, "Draw: the players agreed.");
  await press(other, "Rematch");
  await press(page, "Accept");
  await expect(strip(other, "white")).toHaveText(/^BobYour turn/);
  await expect(page.locator("#near .player")).toHaveAttribute("data-color", "black");
  await press(page, "Abort");
  await expectEnding(other, "No result: the game was abandoned.");
});

test("BattleChess is abandoned by consent, and an offer can be withdrawn @server", async ({
  page,
  other,
  server,
}) => {
  await sitFriends(page, other, server);
  await expect(page.getByRole("button", { name: "Draw" })).toHaveCount(0);
  await press(page, "Abandon");
  await expect(other.locator(".proposal")).toContainText("Ann offers to abandon");
  await press(page, "Withdraw");
  await expect(other.locator(".proposal")).toHaveCount(0);
  await press(other, "Abandon");
  await press(page, "Accept");
  await expectEnding(other, "No result: the game was abandoned.");
  await expect(page.locator("#message")).toBeEmpty();
});

test("resigning asks first, and a latecomer only watches @server", async ({ page, other, server }) => {
  const game = await sit(page, server, { opponent: "friend" });
  const { token } = await server.api(`/games/${game.id}/join`, { invite: game.invite });
  await visit(other, `/game/${game.id}#invite=${game.invite}`);
  await expect(other.locator("#message")).toHaveText("Both seats are taken, so you are watching.");
  await expect(other.locator(".actions")).toBeHidden();
  await press(other, "Share");
  expect(await linkNamed(other, "Link to watch")).toBe(`${server.url}/game/${game.id}`);
  await expect(other.getByText("Continue on another device")).toHaveCount(0);

  await playLine([page], server, game, ["e2e4"]);
  await server.api(`/games/${game.id}/moves`, { ply: 1, move: "e5" }, token);
  await expectMoves(other, ["e4", "e5"]);
  await press(page, "Resign");
  await press(page, "Cancel");
  expect((await server.api(`/games/${game.id}`)).result).toBe("*");
  await press(page, "Resign");
  await page.locator(".proposal").getByRole("button", { name: "Resign" }).click();
  await expectEnding(other, "Black wins: White resigned.");
});

test("a clock shows tenths when low, and loses the game at zero", async ({ page, server }) => {
  const game = await sit(page, server, { clock: { initial_ms: 1500 } });
  const clock = strip(page, "white").getByRole("timer");
  await expect(clock).toHaveText("00:01.5");
  await playLine([page], server, game, ["e2e4", "e7e5"]);
  await expectEnding(page, "Black wins: White ran out of time.");
  await expect(clock).toHaveText("00:00.0");
});

test("the private link moves a seat, over plain http and with storage off @server", async ({
  page,
  other,
  server,
}) => {
  await page.addInitScript(() => {
    delete Navigator.prototype.clipboard;
    addEventListener("copy", ({ target }) => Object.assign(window, { copied: target.value }));
  });
  await other.addInitScript(() => {
    Storage.prototype.setItem = () => {
      throw new Error("storage is off");
    };
  });
  const game = await sit(page, server);
  await press(page, "Share");
  await page.getByText("Continue on another device").click();
  await page.locator(".share-seat").getByRole("button", { name: "Copy" }).click();
  await expect(page.getByRole("button", { name: "Copied" })).toBeVisible();
  const link = await page.evaluate(() => window.copied);

  await visit(other, link);
  await other.reload();
  await playLine([other], server, game, ["e2e4"]);
  await expectMoves(page, ["e4"]);

  await page.goto(link.slice(0, -1));
  await expect(page.locator("#message")).toContainText("That link holds no seat");
  await playLine([page], server, game, ["e7e5"]);
  await expectMoves(other, ["e4", "e5"]);
});
