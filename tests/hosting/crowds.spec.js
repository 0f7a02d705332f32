// The limits for each client, from which loopback is exempt.

import { visit } from "../browser/game-helpers.js";
import { expect, LOCAL_GAME, test, WAYS } from "./fixtures.js";
import { VISITORS } from "./network.js";

const times = (count, make) => Promise.all(Array.from({ length: count }, (_, index) => make(index)));

for (const way of WAYS) {
  test(`${way}: thirty people at one address load a game page at once`, async ({ page, host }) => {
    const site = await host[way]();
    const { id, token } = await site.api("/games", LOCAL_GAME);
    const firstVisit = [];
    page.on("request", (request) => firstVisit.push(request));
    await visit(page, `${site.url}/game/${id}#seat=${token}`);
    await page.waitForLoadState("networkidle");
    expect(firstVisit.length).toBeGreaterThan(50);

    const statuses = await times(30, async () => {
      const pupil = site.with({});
      await pupil.watch((await pupil.api("/games", LOCAL_GAME)).id);
      const repeat = async (request) => {
        const { pathname, search } = new URL(request.url());
        return (await pupil.ask(pathname + search, request.postDataJSON(), { "accept-encoding": "gzip" }))
          .status;
      };
      return Promise.all(firstVisit.map(repeat));
    });
    expect(new Set(statuses.flat())).toEqual(new Set([200]));
  });

  test(`${way}: a visitor has its own rate, whatever address it claims`, async ({ host }) => {
    const site = await host[way]();
    const [eager, neighbour] = VISITORS.map((localAddress) => site.with({ localAddress }));
    const create = (index) => eager.ask("/api/games", LOCAL_GAME, { "x-forwarded-for": `192.0.2.${index}` });
    const answers = await times(220, create);
    const refused = answers.filter(({ status }) => status !== 201);
    expect(answers.length - refused.length).toBeGreaterThanOrEqual(120);
    expect(refused[0]).toMatchObject({ status: 429, headers: { "retry-after": "3" } });
    await times(10, () => neighbour.api("/games", LOCAL_GAME));
  });

  // Each takes two of nginx's connections, of which it has 512 or 768 unless it is told otherwise.
  test(`${way}: three visitors hold two hundred sockets each, and no more`, async ({ host }) => {
    const site = await host[way]();
    const { id } = await site.api("/games", LOCAL_GAME);
    for (const localAddress of VISITORS) {
      const visitor = site.with({ localAddress });
      await times(200, () => visitor.watch(id));
      await expect(visitor.watch(id)).rejects.toThrow("status 429");
    }
    expect(JSON.parse((await site.ask("/healthz")).body).sockets).toBe(600);
  });
}

test("a second visit to a page asks for none of its files", async ({ page, host }) => {
  const site = await host.lan();
  const { id } = await site.api("/games", LOCAL_GAME);
  const pages = ["", "learn", "puzzles", "analysis", "editor", "design", "rules", `game/${id}`];
  const checkedEachTime = new Set();
  page.on("response", (response) => {
    const isLasting = response.headers()["cache-control"].includes("immutable");
    if (response.url().includes("/assets/") && !isLasting) checkedEachTime.add(response.url());
  });
  await page.addInitScript(() => localStorage.setItem("hpchess.analysis-engine", '{"isOn": false}'));
  for (const path of pages) await page.goto(`${site.url}/${path}`, { waitUntil: "networkidle" });
  expect([...checkedEachTime]).toEqual([]);

  await page.reload({ waitUntil: "networkidle" });
  const sizes = await page.evaluate(() =>
    performance
      .getEntriesByType("resource")
      .filter(({ name }) => name.includes("/assets/"))
      .map(({ transferSize }) => transferSize),
  );
  expect(new Set(sizes)).toEqual(new Set([0]));
});
