// Setting up games, and sitting at them, for the tests of the game page.

import { boardIn, playMove } from "./board-helpers.js";
import { test as base, expect } from "./fixtures.js";

export const test = base.extend({
  reducedMotion: "reduce",
  /** A second browser, with storage of its own. */
  other: async ({ browser, baseURL }, use) => {
    const context = await browser.newContext({ baseURL, reducedMotion: "reduce" });
    const page = await context.newPage();
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    await use(page);
    await context.close();
    expect(errors).toEqual([]);
  },
});

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const strip = (page, color) => page.locator(`.player[data-color="${color}"]`);
export const expectMoves = (page, sans) => expect(page.locator(".move .san")).toHaveText(sans);
export const expectEnding = (page, text) => expect(page.locator(".ending p")).toHaveText(text);

export async function visit(page, address) {
  await page.goto(address);
  await expect(page.locator(".player")).toHaveCount(2);
}

/** A new game, with `page` in the host's seat. */
export async function sit(page, server, settings) {
  const game = await server.api("/games", { variant: "battle", opponent: "local", ...settings });
  await visit(page, `/game/${game.id}#seat=${game.token}`);
  return game;
}

/** A game between Ann, who is White, and Bob. */
export async function sitFriends(white, black, server, settings) {
  const game = await server.api("/games", {
    variant: "battle",
    opponent: "friend",
    name: "Ann",
    ...settings,
  });
  const guest = await server.api(`/games/${game.id}/join`, { invite: game.invite, name: "Bob" });
  await visit(white, `/game/${game.id}#seat=${game.token}`);
  await visit(black, `/game/${game.id}#seat=${guest.token}`);
  return game;
}

/** Waits until the page's board takes moves, and plays one with the mouse. */
export async function play(page, move) {
  await expect(boardIn(page)).not.toHaveClass(/premoving/);
  await playMove(page, move);
}

/** Plays moves in UCI, each on the next of `pages`, and waits until the server has each. */
export async function playLine(pages, server, { id }, line) {
  for (const [index, text] of line.entries()) {
    const { position, ply } = await server.api(`/games/${id}`);
    await play(
      pages[index % pages.length],
      position.moves.find(({ uci }) => uci === text),
    );
    await expect.poll(async () => (await server.api(`/games/${id}`)).ply).toBeGreaterThan(ply);
  }
}

export async function premove(page, server, { id }, text) {
  const { fen, ruleset } = await server.api(`/games/${id}`);
  const { position } = await server.api("/position", { ruleset: ruleset.toml, fen, swap_turn: true });
  await expect(boardIn(page)).toHaveClass(/premoving/);
  await playMove(
    page,
    position.moves.find(({ uci }) => uci === text),
  );
}

/** Stands between a page and its socket. A line that is cut stays open but carries nothing, as a dead one does. */
export async function tapSocket(page) {
  const lines = [];
  await page.routeWebSocket(/\/socket$/, (socket) => {
    const server = socket.connectToServer();
    const line = { sends: true, receives: true };
    lines.push(line);
    socket.onMessage((message) => line.sends && server.send(message));
    server.onMessage((message) => line.receives && socket.send(message));
  });
  return { cut: (state) => Object.assign(lines.at(-1), state) };
}
