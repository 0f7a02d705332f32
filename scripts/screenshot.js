// Takes the README's picture. Run it from the project's root, after `cargo build` and `npm ci`.

import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import config from "../playwright.config.js";
import { HANDS } from "../tests/browser/board-helpers.js";
import { Server } from "../tests/browser/fixtures.js";

const MOVES = `e4 d5 exd5 Nf6 Nc3 Nxe4 d4 Bg4 Nf3 e6 Bd3 Bxf3 Be3 Nc6 Bxe4 Bb4 Qe2 Bxc3 Ra1@E Qd6
  Ne5 Rh8@W Nxc6 Nxd4`.split(/\s+/);

const folder = await mkdtemp(join(tmpdir(), "hpchess-"));
const server = new Server(folder);
await server.start();
const browser = await chromium.launch(config.use.launchOptions);
try {
  const clock = { initial_ms: 600_000, increment_ms: 5000 };
  const host = await server.api("/games", { variant: "battle", opponent: "friend", clock });
  const guest = await server.api(`/games/${host.id}/join`, { invite: host.invite });
  for (const [ply, move] of MOVES.entries()) {
    await server.api(`/games/${host.id}/moves`, { ply, move }, (ply % 2 ? guest : host).token);
  }
  let page;
  for (const { token } of [guest, host]) {
    page = await browser.newPage({ viewport: { width: 1360, height: 780 }, colorScheme: "dark" });
    await page.goto(`${server.url}/game/${host.id}#seat=${token}`, { waitUntil: "networkidle" });
  }
  await HANDS.mouse.square(page, "d3");
  await page.screenshot({ path: "docs/screenshot.png", animations: "disabled" });
} finally {
  await browser.close();
  await server.kill();
  await rm(folder, { recursive: true });
}
