// The game page with one browser: against the engine, and at one screen.

import { readFile } from "node:fs/promises";
import { boardIn } from "./board-helpers.js";
import { expect, expectAccessible } from "./fixtures.js";
import { expectEnding, expectMoves, play, playLine, press, sit, strip, test, visit } from "./game-helpers.js";

/** White's quickest way to an ending: hurt its own king, or else walk it toward the enemy. */
function mostReckless(moves) {
  const score = ({ effects }) =>
    effects.reduce((sum, { type, piece, amount, to }) => {
      if (piece !== "K") return sum + (type === "moved" && to[0] === "e" ? 0.1 : 0);
      return sum + (type === "damaged" ? 10 * amount : type === "moved" ? Number(to[1]) : 0);
    }, 0);
  return moves.reduce((best, move) => (score(move) > score(best) ? move : best));
}

for (const variant of ["hitpoint", "battle"]) {
  const tag = variant === "battle" ? "@firefox" : [];
  test(`a whole game of ${variant} against the engine, its PGN and a rematch`, { tag }, async ({
    page,
    server,
  }) => {
    const { id } = await sit(page, server, { variant, opponent: "engine", level: 3 });
    let game = await server.api(`/games/${id}`);
    while (!game.position.outcome) {
      const { ply } = game;
      const move = mostReckless(game.position.moves);
      await play(page, move);
      if (move.effects.some(({ type, piece }) => type === "removed" && piece === "K")) {
        await boardIn(page).locator(".button.danger").click();
      }
      await expect(async () => {
        game = await server.api(`/games/${id}`);
        expect(game.position.outcome || game.ply === ply + 2).toBeTruthy();
      }).toPass({ intervals: [20] });
      await expect(page.locator(".move[aria-current]")).toHaveAttribute("data-ply", String(game.ply));
    }
    await expectEnding(page, "Black wins: White's king has fallen.");
    await expect(strip(page, "white").getByRole("meter")).toHaveAttribute("aria-valuenow", "0");

    const download = page.waitForEvent("download");
    await page.getByRole("link", { name: "Download PGN" }).click();
    expect(await readFile(await (await download).path(), "utf8")).toContain('[Result "0-1"]');

    await press(page, "Rematch");
    await expect(page).not.toHaveURL(new RegExp(id));
    await expect(page.locator("#near .player")).toHaveAttribute("data-color", "black");
    await expect(strip(page, "black")).toContainText("Your turn");
  });
}

test("the engine gives a hint, takes a move back and answers a draw offer", async ({ page, server }) => {
  const game = await sit(page, server, { variant: "hitpoint", opponent: "engine", level: 1 });
  await expect(page.getByRole("button", { name: "Take back" })).toBeDisabled();
  await press(page, "Draw");
  await press(page, "Offer a draw");
  await expect(page.locator("#message")).toHaveText("The engine declines the draw.");

  await press(page, "Hint");
  await expect(page.locator(".story")).toContainText("Hint: ");
  const hint = (await page.locator(".story").textContent()).replace("Hint: ", "");
  expect(game.position.moves.map(({ san }) => san)).toContain(hint);

  await playLine([page], server, game, ["e2e4"]);
  await expectMoves(page, ["e4", /./]);
  await press(page, "Take back");
  await expectMoves(page, []);
  await playLine([page], server, game, ["d2d4"]);
  await expectMoves(page, ["d4", /./]);
});

test("a hint to pass says Pass, and lights that button", async ({ page, server }) => {
  const { position } = await sit(page, server);
  const { uci } = position.moves.find(({ kind, from }) => kind === "turn" && from === "e1");
  await server.route(page, "/games/*/hint", (route) => route.fulfill({ json: { ply: 0, revision: 0, uci } }));
  await press(page, "Hint");
  await expect(page.locator(".story")).toHaveText("Hint: Pass");
  await expect(page.locator(".hinted")).toHaveText("Pass");
});

test("one's own move has come to rest before an instant reply is shown", async ({ page, server }) => {
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await page.clock.install({ time: 0 });
  const game = await sit(page, server, { opponent: "engine", level: 1 });
  await page.clock.pauseAt(60_000);
  await playLine([page], server, game, ["e2e4"]);
  await expectMoves(page, ["e4", /./]);
  const current = page.locator(".move[aria-current]");
  await expect(current).toHaveAttribute("data-ply", "1");
  await page.clock.resume();
  await expect(current).toHaveAttribute("data-ply", "2");
});

test("the move list shows damage, and buttons, keys and clicks step through it @firefox", async ({
  page,
  server,
}) => {
  const game = await sit(page, server, { fen: "4k3/8/8/8/8/8/4p3/R3K3 b - - 0 12" });
  await playLine([page], server, game, ["e8e7", "e1e2", "e7e6", "a1a6", "e6d6", "a6d6"]);
  await expect(page.locator(".move-number")).toHaveText(["12", "13", "14", "15"]);
  await expect(page.locator("button.move").last()).toHaveText("Rxd6−44");
  const blackKing = strip(page, "black").getByRole("meter");
  await expect(blackKing).toHaveText("11/15");

  const current = page.locator(".move[aria-current] .san");
  await press(page, "Previous move");
  await expect(current).toHaveText("Kd6");
  await expect(blackKing).toHaveText("15/15");
  await page.keyboard.press("ArrowLeft");
  await expect(current).toHaveText("Ra6");
  await page.locator("button.move").first().click();
  await expect(current).toHaveText("Ke7");
  await page.keyboard.press("Home");
  await expect(page.locator(".story")).toHaveText("The starting position.");
  await page.keyboard.press("End");
  await expect(page.locator(".story")).toHaveText((await server.api(`/games/${game.id}`)).history[5].text);

  await page.keyboard.press("f");
  await expect(page.locator("#near .player")).toHaveAttribute("data-color", "black");
  await press(page, "Mute");
  await page.reload();
  await expectMoves(page, ["Ke7", "Kxe2", "Ke6", "Ra6", "Kd6", "Rxd6"]);
  await expect(page.getByRole("button", { name: "Mute" })).toHaveAttribute("aria-pressed", "true");
});

test("the stand counts down as the kings pass, and ends in words", async ({ page, server }) => {
  await sit(page, server, { fen: "4k(7)3/8/8/8/8/8/8/4K3 w - - 97 60" });
  await expect(page.locator(".countdown")).toHaveText("The stand: in 2 moves, the king with more HP wins.");
  await press(page, "Pass");
  await expect(page.locator(".countdown")).toContainText("in 1 move,");
  await press(page, "Pass");
  await press(page, "Pass");
  await expectEnding(page, "White wins: the stand is over and White's king has more HP.");
});

test("a typed move is played, and a refused one is taken off the board @server", async ({ page, server }) => {
  let isRefusing = true;
  await page.routeWebSocket(/\/socket$/, (socket) => {
    const real = socket.connectToServer();
    socket.onMessage((text) => {
      const { type, id } = JSON.parse(text);
      if (type !== "move" || !isRefusing) return real.send(text);
      socket.send(JSON.stringify({ type: "error", id, code: "storage", error: "the disk is full" }));
    });
  });
  await sit(page, server);
  const field = page.locator(".game-typed input");
  await field.fill("Nf3");
  await field.press("Enter");
  await expect(page.locator("#message")).toHaveText("Your move was dropped. The disk is full.");
  await expectMoves(page, []);
  isRefusing = false;
  await field.fill("e4");
  await field.press("Enter");
  await expectMoves(page, ["e4"]);
});

test("the move shown ahead of the server's answer is the one that the rules give", async ({
  page,
  server,
}) => {
  await sit(page, server);
  const positions = {
    hitpoint: "r3k2r/1P(2)4P(1)1/8/3p(3)4/2N(1)1P3/8/3Q4/R3K(9)2R w KQkq - 0 1",
    battle: "r(2)1n1k3/1P(4)6/8/3p(2)q(e)3/2B(3e)1P3/2N(4)5/8/R(5w)3K(2)3 w - - 0 1",
  };
  for (const [variant, fen] of Object.entries(positions)) {
    const answer = await server.api("/position", { variant, fen });
    const foreseen = await page.evaluate(async ({ ruleset, position }) => {
      const { fenAfter } = await siteModule("game/foresee.js");
      return position.moves.map((move) => fenAfter(position.fen, move, ruleset));
    }, answer);
    for (const [index, { uci }] of answer.position.moves.entries()) {
      const { position } = await server.api("/position", { variant, fen, moves: [uci] });
      expect(foreseen[index], uci).toBe(position.fen.split(" ", 2).join(" "));
    }
  }
});

/** Has a game's socket tell of these moves, which would take too long to play. */
async function feignMoves(page, server, { id, token }, moves) {
  const { history } = await server.api("/position", { variant: "battle", moves, history_from: 0 });
  const game = {
    ...(await server.api(`/games/${id}`, null, token)),
    type: "game",
    ply: moves.length,
    history,
  };
  await page.routeWebSocket(/\/socket$/, (line) => line.onMessage(() => line.send(JSON.stringify(game))));
}

/** The same for the static site, which really keeps them. */
async function storeMoves(page, _server, { id }, moves) {
  await page.goto("/");
  await page.evaluate(
    async ({ id, moves }) => {
      const { load, save } = await siteModule("local/store.js");
      await save({ ...(await load(id)), moves, changes: moves.length });
    },
    { id, moves },
  );
}

test("a game of 5,000 plies keeps only the rows in view", async ({ page, server, isStatic }) => {
  const { id, token } = await server.api("/games", { variant: "battle", opponent: "local" });
  const turns = ["a1@e", "a8@e", "a1@n", "a8@s"];
  const moves = Array.from({ length: 5000 }, (_, ply) => turns[ply % 4]);
  await (isStatic ? storeMoves : feignMoves)(page, server, { id, token }, moves);
  await visit(page, `/game/${id}`);
  await expect(page.locator(".move-number").last()).toHaveText("2500");
  await expect(page.locator(".move[aria-current]")).toBeInViewport();
  expect(await page.locator(".move-row").count()).toBeLessThan(60);
  await page.keyboard.press("Home");
  await page.keyboard.press("ArrowRight");
  await expect(page.locator(".move[aria-current]")).toHaveText("Ra1@E");
  await expect(page.locator(".move-number").first()).toHaveText("1");
  await expect(page.locator(".move[aria-current]")).toBeInViewport();
});

test("an unknown game is a 404 page, where the host can tell", async ({ page, isStatic }) => {
  expect((await page.goto("/game/nosuchgame")).status()).toBe(isStatic ? 200 : 404);
  await expect(page.getByRole("heading")).toHaveText("There is no such game");
});

test("a newcomer on a phone is offered the rules, once", async ({ page, server }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await sit(page, server, { ruleset: 'name = "tanks"\nbase = "battle"\npieces.rook.hp = 42' });
  await press(page, "See the rules");
  const rules = page.getByRole("dialog", { name: "BattleChess: tanks" });
  await expect(rules.getByRole("row", { name: /^Rook/ })).toContainText("42");
  await page.reload();
  await expect(page.getByRole("button", { name: "Rules", exact: true })).toBeVisible();
  await expect(page.getByRole("button", { name: "See the rules" })).toHaveCount(0);
});

for (const [colorScheme, viewport] of [
  ["light", { width: 360, height: 740 }],
  ["dark", { width: 1366, height: 660 }],
]) {
  const tag = colorScheme === "light" ? [] : "@thorough";
  test(`the page fits ${viewport.width} px and passes axe in ${colorScheme} @server`, { tag }, async ({
    page,
    server,
  }) => {
    await page.setViewportSize(viewport);
    await page.emulateMedia({ colorScheme });
    const check = async () => {
      const size = await page.locator("html").evaluate((root) => [root.scrollWidth, root.scrollHeight]);
      expect(size[0]).toBe(viewport.width);
      if (viewport.width > 1000) expect(size[1]).toBe(viewport.height);
      await expectAccessible(page);
    };
    const clock = { initial_ms: 3 * 3600_000, increment_ms: 0 };
    const game = await sit(page, server, { opponent: "friend", name: "W".repeat(40), clock });
    await expect(page.getByLabel("Invitation link", { exact: true })).toBeVisible();
    await check();

    const guest = await server.api(`/games/${game.id}/join`, { invite: game.invite });
    for (const [ply, move] of ["e4", "d5", "exd5", "Qd6"].entries()) {
      await server.api(`/games/${game.id}/moves`, { ply, move }, ply % 2 ? guest.token : game.token);
    }
    await server.api(`/games/${game.id}/actions`, { type: "offer", offer: "abandon" }, guest.token);
    await expect(page.getByRole("button", { name: "Accept" })).toBeInViewport();
    await check();

    await press(page, "Accept");
    await press(page, "Share");
    await page.getByText("Continue on another device").click();
    await check();
  });
}
