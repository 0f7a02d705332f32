// The engine in a worker.

import { Server } from "./fixtures.js";
import { api, expect, movesOn, press, test } from "./static-helpers.js";

test("with a node limit, it plays the native engine's moves", async ({ visitor, scratch }) => {
  const [page, native] = [await visitor(), new Server(scratch)];
  await native.start();
  try {
    // The two games' networks, their hand-written evaluations under presets, and the general one.
    for (const { toml: ruleset, name } of (await native.api("/rulesets")).rulesets) {
      const moves = [];
      for (const level of [10, 10, 2, 5, 8, 10, 10, 10, 10, 10]) {
        const question = { ruleset, moves, level, seed: 7, nodes: 5000 };
        const [ours, theirs] = await Promise.all([
          api(page, "/reply", question),
          native.api("/reply", question),
        ]);
        expect(ours, `${name} after ${moves}`).toEqual(theirs);
        moves.push(ours.uci);
      }
    }
  } finally {
    await native.kill();
  }
});

test("the page answers while it thinks, and a takeback ends the search", async ({ visitor, host }) => {
  const page = await visitor(() => {
    window.searching = new Set();
    window.Worker = class extends Worker {
      postMessage(job, ports) {
        if (job.path === "/table/choice") window.searching.add(this);
        super.postMessage(job, ports);
      }
      terminate() {
        window.wasEnded = window.searching.has(this);
        super.terminate();
      }
    };
  });
  const clock = { initial_ms: 3_600_000 };
  const { id } = await api(page, "/games", { variant: "chess", opponent: "engine", level: 10, clock });
  await page.goto(`${host.url}/game/?id=${id}`);
  await page.getByLabel("Type a move").fill("e4");
  await page.getByLabel("Type a move").press("Enter");
  await page.waitForFunction(() => window.searching.size > 0);
  await press(page, "Take back");
  await expect(movesOn(page)).toHaveCount(0);
  expect(await page.evaluate(() => window.wasEnded)).toBe(true);
});

test("the engine, its networks, pictures and the lab are fetched only when needed", async ({
  visitor,
  host,
}) => {
  const page = await visitor();
  const fetched = () => [
    ...new Set(host.requests.filter((path) => path.includes("/wasm/")).map((path) => path.split("/").at(-1))),
  ];
  await press(page, "Play the engine");
  await press(page, "Start the game");
  await page.getByLabel("Type a move").fill("e4");
  expect(fetched()).toEqual(["site.wasm"]);
  await page.getByLabel("Type a move").press("Enter");
  await expect(movesOn(page)).toHaveCount(2);
  expect(fetched()).toEqual(["site.wasm", "engine.wasm", "hitpoint.nnue"]);
});
