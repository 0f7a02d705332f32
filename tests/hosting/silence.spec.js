// The limits on time, with a server whose twenty seconds pass in two.

import { once } from "node:events";
import { connect } from "node:net";
import { buffer } from "node:stream/consumers";
import { expect, LOCAL_GAME, test } from "./fixtures.js";
import { HOST } from "./network.js";

test.beforeEach(({ host }) => host.hurry(10));

const health = async (site) => JSON.parse((await site.ask("/healthz")).body);

test("a client that falls silent is dropped, wherever it stops", async ({ host }) => {
  const site = await host.lan();
  const { id } = await site.api("/games", LOCAL_GAME);
  const heardAfter = async (text) => {
    const socket = connect(8064, HOST);
    socket.write(text);
    return String(await buffer(socket));
  };
  const head = `HTTP/1.1\r\nhost: ${HOST}\r\n`;
  const [nothing, halfHead, halfBody, idle, noHello] = await Promise.all([
    heardAfter(""),
    heardAfter(`GET /healthz ${head}`),
    heardAfter(`POST /api/games ${head}content-length: 100\r\n\r\n{`),
    heardAfter(`GET /healthz ${head}\r\n`),
    site.connect(id).then((socket) => once(socket, "data")),
  ]);
  expect([nothing, halfHead]).toEqual(["", ""]);
  expect(halfBody).toMatch(/^HTTP\/1.1 408 .*"too-slow"/s);
  expect(idle).toMatch(/^HTTP\/1.1 200 /);
  expect(noHello[0].readUInt16BE(2)).toBe(1008);
});

test("an idle game leaves memory, unless it is watched or its clock runs", async ({ host }) => {
  const site = await host.lan();
  const play = ({ id, token }, ply, move) => site.api(`/games/${id}/moves`, { ply, move }, token);
  const watched = await site.api("/games", LOCAL_GAME);
  await site.watch(watched.id);
  const ticking = await site.api("/games", { ...LOCAL_GAME, clock: { initial_ms: 3_600_000 } });
  await play(ticking, 0, "e4");
  await play(ticking, 1, "e5");
  // The last to be used, so the others would be gone before it.
  const idle = await site.api("/games", LOCAL_GAME);
  const before = await play(idle, 0, "e4");

  const state = { games_in_memory: 2, sockets: 1 };
  await expect.poll(() => health(site), { intervals: [100] }).toMatchObject(state);
  expect(await site.api(`/games/${idle.id}`, null, idle.token)).toEqual(before);
});

test("Caddy's idle connection outlasts a visitor's", async ({ host, network }) => {
  const site = await host.caddy();
  const toServer = () => network.sockets("established", "dport = :8064");
  const { id } = await site.api("/games", LOCAL_GAME);
  const kept = toServer();
  expect(kept).toHaveLength(1);

  // From an address that is no proxy's. It ends when the server hangs up.
  const idle = 'net.connect({ port: 8064, host: "127.0.0.1", localAddress: "127.0.0.2" }).resume()';
  network.run([process.execPath, "-e", idle]);
  await site.api(`/games/${id}`);
  expect(toServer()).toEqual(kept);
});
