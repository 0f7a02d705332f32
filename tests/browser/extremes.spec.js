// Extreme but legal input, on the smallest screen.

import { upload, visitQuietly } from "./analysis-helpers.js";
import { expect } from "./fixtures.js";
import { press, sit, test } from "./game-helpers.js";

const ROLES = ["pawn", "knight", "bishop", "rook", "queen", "king"];
const QUEENS = "qqqqkqqq/qqqqqqqq/qqqqqqqq/8/8/QQQQQQQQ/QQQQQQQQ/QQQQKQQQ w - - 0 4294967200";
const uniform = (numbers) => ROLES.map((role) => `pieces.${role} = ${numbers}`).join("\n");

test.use({ viewport: { width: 360, height: 740 } });

/** Neither the page nor any of these parts has more in it than fits. */
async function expectNothingSpills(page, parts = "html") {
  await expect(page.locator(parts).last()).toBeVisible();
  const spilling = (all) =>
    all.filter((one) => one.scrollWidth > one.clientWidth).map((one) => one.className);
  expect(await page.locator(`html, ${parts}`).evaluateAll(spilling)).toEqual([]);
}

for (const [name, changes] of Object.entries({
  "queens of 99 HP and attack 1": `start = "${QUEENS}"\n${uniform("{ hp = 99, attack = 1 }")}`,
  "1 HP everywhere": uniform("{ hp = 1, attack = 99 }"),
})) {
  test(`every page fits ${name}`, async ({ page, server }) => {
    const ruleset = `name = "${"W".repeat(40)}"\nbase = "battle"\n${changes}`;
    const { id, token, position } = await sit(page, server, { ruleset });
    const move = position.moves.find(({ kind }) => kind === "step").uci;
    await server.api(`/games/${id}/moves`, { ply: 0, move }, token);
    await expectNothingSpills(page, ".move-number");

    await visitQuietly(page, `/analysis?game=${id}&review=1`);
    await expectNothingSpills(page, ".graph-key");
    await expectNothingSpills(page, ".graph-readout, .move-number");

    for (const path of ["/editor", "/design", "/rules"]) {
      await page.goto(`${path}?${new URLSearchParams({ ruleset })}`);
      await expect(page.locator(".piece").first()).toBeVisible();
      await expectNothingSpills(page);
    }
  });
}

test("a PGN past the limit is refused by its size, before it is sent or after", async ({ page }) => {
  await visitQuietly(page);
  const problem = page.getByRole("dialog").getByRole("alert");
  await upload(page, "*".repeat(4 * 2 ** 20 + 1));
  await expect(problem).toHaveText("The file may be at most 4 MB.");
  await press(page, "Close");
  // Each quote takes two bytes in JSON.
  await upload(page, '"'.repeat(4 * 2 ** 20));
  await expect(problem).toHaveText("This request may be at most 4 MB.");
});
