import { expect, test } from "./fixtures.js";

test("the first load of each page is under 150 KB", async ({ browser, server }) => {
  const { id } = await server.api("/games", { variant: "hitpoint", opponent: "local" });
  const others = ["/learn?variant=hitpoint", "/puzzles", "/analysis", "/editor", "/design", "/rules"];
  const puzzle = "fen=7k/8/6K1/8/8/8/8/R7+b&moves=h8g8+a1a8&show=puzzle";
  const embeds = ["/embed#variant=hitpoint&show=play", `/embed#variant=chess&${puzzle}`];
  for (const path of ["/", `/game/${id}`, ...others, ...embeds]) {
    const page = await browser.newPage();
    // The engine's lines are a stream that goes on for seconds, and no part of the page.
    await page.addInitScript(() => localStorage.setItem("hpchess.analysis-engine", '{"isOn": false}'));
    await page.goto(server.url + path, { waitUntil: "networkidle" });
    const sizes = await page.evaluate(() =>
      ["navigation", "resource"].flatMap((type) =>
        performance.getEntriesByType(type).map((entry) => entry.transferSize),
      ),
    );
    const total = sizes.reduce((sum, size) => sum + size);
    console.log(`${path}: ${total} bytes in ${sizes.length} requests`);
    expect(sizes.length).toBeGreaterThan(20);
    expect(total, path).toBeLessThan(150_000);
    await page.close();
  }
});
