// Measures the static site: what a newcomer fetches and waits for before a first move, and the search's speed against
// the native engine's. Run it from the project's root, after `npm ci`:
//
//   cargo build --release && scripts/build-site.sh target/site && HPCHESS=target/release/hpchess node scripts/site-speed.js
//
// The host is like GitHub Pages: HTTP/2, gzip, and ten minutes' caching. It needs openssl for its certificate.

import { execFileSync } from "node:child_process";
import { createPublicKey, hash } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { createSecureServer } from "node:http2";
import { tmpdir } from "node:os";
import { extname, join, relative } from "node:path";
import { gzipSync } from "node:zlib";
import { chromium } from "@playwright/test";
import config from "../playwright.config.js";
import { Server } from "../tests/browser/fixtures.js";
import { api, movesOn } from "../tests/browser/static-helpers.js";
import { MEDIA_TYPES, writeSite } from "../tests/browser/static-site.js";

/** Chrome's "Fast 4G". */
const FOUR_G = {
  offline: false,
  latency: 165,
  downloadThroughput: 8_100_000 / 8,
  uploadThroughput: 1_350_000 / 8,
};
const RUNS = 5;
const NODES = 500_000;

const folder = mkdtempSync(join(tmpdir(), "hpchess-"));
const native = new Server(folder);
await native.start();
const host = await serve(join(folder, "site"));
const { launchOptions } = config.use;
const browser = await chromium.launch({
  ...launchOptions,
  args: [...launchOptions.args, `--ignore-certificate-errors-spki-list=${host.keyHash}`],
});
try {
  const visits = [];
  for (let run = 0; run < RUNS; run++) visits.push(await firstMove());
  const [{ bytes, requests }, times] = [
    visits[0],
    visits.map(({ seconds }) => seconds).sort((a, b) => a - b),
  ];
  console.log(`before the first move: ${bytes} bytes in ${requests} requests`);
  console.log(
    `on 4G: ${times[RUNS >> 1].toFixed(2)} s, the median of ${times.map((time) => time.toFixed(2)).join(", ")}`,
  );
  await compareSearches();
} finally {
  await browser.close();
  await native.kill();
  host.http.close();
  rmSync(folder, { recursive: true });
}

async function serve(site) {
  await writeSite(site);
  const files = readdirSync(site, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = files.map((file) => join(file.parentPath, file.name));
  const zipped = new Map(paths.map((path) => [`/${relative(site, path)}`, gzipSync(readFileSync(path))]));
  const certify = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout key.pem -out cert.pem";
  execFileSync("openssl", certify.split(" "), { cwd: folder, stdio: "ignore" });
  const [key, cert] = ["key.pem", "cert.pem"].map((name) => readFileSync(join(folder, name)));
  const sent = [];
  const http = createSecureServer({ key, cert }, (request, response) => {
    const path = request.url.split("?")[0].replace(/\/$/, "/index.html");
    const body = zipped.get(path);
    if (!body) return response.writeHead(404).end();
    sent.push(body.length);
    const type = MEDIA_TYPES[extname(path)] ?? "application/octet-stream";
    response
      .writeHead(200, { "content-type": type, "content-encoding": "gzip", "cache-control": "max-age=600" })
      .end(body);
  });
  await once(http.listen(0, "127.0.0.1"), "listening");
  // Chromium caches nothing from a host whose certificate it only puts up with.
  const keyHash = hash("sha256", createPublicKey(key).export({ type: "spki", format: "der" }), "base64");
  return { http, sent, keyHash, url: `https://127.0.0.1:${http.address().port}/` };
}

/** From an empty cache: the home page, the dialog, the game's page, and the move on the board. */
async function firstMove() {
  const page = await browser.newPage();
  await (await page.context().newCDPSession(page)).send("Network.emulateNetworkConditions", FOUR_G);
  // It presses each button as soon as that works, since a person's pauses are no part of the measure.
  await page.addInitScript(() => {
    const timer = setInterval(() => {
      const start = document.querySelector("dialog .start");
      if (start) clearInterval(timer);
      if (start) start.form.requestSubmit();
      else document.querySelector("[data-opponent=engine].primary")?.click();
    }, 20);
  });
  host.sent.length = 0;
  const began = performance.now();
  await page.goto(host.url, { waitUntil: "commit" });
  await page.waitForURL(/game/, { waitUntil: "commit" });
  await page.waitForFunction(() => document.querySelector(".game-typed input"));
  const sent = [...host.sent];
  await page.getByLabel("Type a move").fill("e4");
  await page.keyboard.press("Enter");
  await movesOn(page).first().waitFor();
  const seconds = (performance.now() - began) / 1000;
  await page.close();
  return { seconds, bytes: sent.reduce((sum, size) => sum + size), requests: sent.length };
}

/** The same searches on both, the best of several. */
async function compareSearches() {
  const page = await browser.newPage({ serviceWorkers: "block" });
  await page.goto(host.url);
  for (const variant of ["hitpoint", "battle", "chess"]) {
    const question = { variant, moves: ["e4", "d5"], level: 10, nodes: NODES };
    const best = [0, 0];
    for (let run = 0; run < RUNS; run++) {
      for (const [index, ask] of [
        () => api(page, "/reply", question),
        () => native.api("/reply", question),
      ].entries()) {
        const began = performance.now();
        const { nodes } = await ask();
        best[index] = Math.max(best[index], nodes / (performance.now() - began) / 1000);
      }
    }
    const [worker, own] = best.map((speed) => speed.toFixed(2));
    console.log(
      `${variant}: ${worker} against ${own} million nodes a second, ${Math.round((100 * best[0]) / best[1])}%`,
    );
  }
}
