// For tests that move the games' clock on, or count all that a server lists, and so cannot share one.

import { inFolder, Server } from "./fixtures.js";
import { test as base } from "./game-helpers.js";

export const DAY_S = 86_400;

export const test = base.extend({
  serverFlags: [[], { option: true }],
  server: ({ serverFlags }, use) =>
    inFolder(async (folder) => {
      const server = new Server(folder, ["--skip-time", "0", ...serverFlags]);
      await server.start();
      await use(server);
      await server.kill();
    }),
  baseURL: ({ server }, use) => use(server.url),
});

/** A game in which Ann, who is White, is to move after `line`. Each player can `move` and `act` over HTTP. */
export async function friends(server, { guest = "Bob", line = ["e4", "e5"], ...settings } = {}) {
  const game = await server.api("/games", {
    variant: "battle",
    opponent: "friend",
    name: "Ann",
    ...settings,
  });
  const joined = await server.api(`/games/${game.id}/join`, { invite: game.invite, name: guest });
  const [ann, bob] = [game, joined].map(({ id, token, seats }) => ({
    seat: { id, token, colors: seats },
    move: (ply, move) => server.api(`/games/${id}/moves`, { ply, move }, token),
    act: (type, offer) => server.api(`/games/${id}/actions`, { type, offer }, token),
  }));
  for (const [ply, move] of line.entries()) await (ply % 2 ? bob : ann).move(ply, move);
  return { id: game.id, ann, bob };
}

/** Opens the home page of a browser that holds these players' seats. */
export async function hold(page, ...players) {
  await page.goto("/healthz");
  await page.evaluate(
    (seats) => {
      for (const seat of seats) localStorage.setItem(`hpchess.seat.${seat.id}`, JSON.stringify(seat));
    },
    players.map(({ seat }) => seat),
  );
  await page.goto("/");
}
