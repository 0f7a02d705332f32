// Setting up games, and sitting at them, for the tests of the game page.

import { boardIn, playMove } from "./board-helpers.js";
import { test as base, expect } from "./fixtures.js";

export const test = base.extend({
  reducedMotion: "reduce",
  /** A second browser, with storage of its own. */
  other: async ({ browser, baseURL, confine }, use) => {
    const context = confine(await browser.newContext({ baseURL, reducedMotion: "reduce" }));
    const page = await context.newPage();
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    await use(page);
    await context.close();
    expect(errors).toEqual([]);
  },
});

export const buttonOn = (page, name) => page.getByRole("button", { name, exact: true });
export const press = (page, name) => buttonOn(page, name).click();
export const strip = (page, color) => page.locator(`.player[data-color="${color}"]`);
export const expectMoves = (page, sans) => expect(page.locator(".move .san")).toHaveText(sans);
/** Waits until a control that has just appeared or moved takes presses. */
export const expectArrived = (control) => expect(control).toHaveCSS("pointer-events", "auto");
export const expectMessage = (page, text) => expect(page.locator("#message")).toHaveText(text);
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

/** The same game with `page` as Ann, after `line`. `ann` and `bob` act over HTTP, as from another tab. */
export async function sitWithBob(page, server, settings, line = []) {
  const game = await server.api("/games", {
    variant: "hitpoint",
    opponent: "friend",
    name: "Ann",
    ...settings,
  });
  const guest = await server.api(`/games/${game.id}/join`, { invite: game.invite, name: "Bob" });
  const state = () => server.api(`/games/${game.id}`);
  const [ann, bob] = [game, guest].map(({ token }) => ({
    token,
    act: (type, offer) => server.api(`/games/${game.id}/actions`, { type, offer }, token),
    move: async (move) => server.api(`/games/${game.id}/moves`, { ply: (await state()).ply, move }, token),
  }));
  for (const [ply, move] of line.entries()) await (ply % 2 ? bob : ann).move(move);
  await visit(page, `/game/${game.id}#seat=${game.token}`);
  return { id: game.id, ann, bob, state };
}

/** Plays a move or a premove by typing it. */
export async function type(page, move) {
  const field = page.getByLabel("Type a move");
  await field.fill(move);
  await field.press("Enter");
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

/** Stands between a page and its socket. */
export async function tapSocket(page) {
  let line;
  let isPlugged = true;
  await page.routeWebSocket(/\/socket$/, (socket) => {
    if (!isPlugged) return socket.close();
    const server = socket.connectToServer();
    const own = { sends: true, receives: true, socket };
    line = own;
    socket.onMessage((message) => own.sends && server.send(message));
    server.onMessage((message) => own.receives && socket.send(message));
  });
  return {
    /** A line that is cut stays open but carries nothing, as a dead one does. */
    cut: (state) => Object.assign(line, state),
    tell: (message) => line.socket.send(JSON.stringify(message)),
    async unplug() {
      isPlugged = false;
      await line.socket.close();
      await expect(page.locator("#connection")).toContainText("Disconnected");
    },
    async plugIn() {
      isPlugged = true;
      await page.evaluate(() => dispatchEvent(new Event("online")));
      await expect(page.locator("#connection")).toBeEmpty();
    },
  };
}
