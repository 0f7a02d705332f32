// The lab's pages, opened as the files that a designer gets.

import { execFile } from "node:child_process";
import { mkdtemp, rm, stat, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import AxeBuilder from "@axe-core/playwright";
import { expect, test } from "@playwright/test";
import { binary } from "./fixtures.js";
import { expectFit } from "./layout-helpers.js";

const hpchess = (...args) => promisify(execFile)(binary, args);
let folder;

test.beforeAll(async () => {
  folder = await mkdtemp(join(tmpdir(), "hpchess-"));
  // The longest name that a ruleset may have, and a king weak enough for a warning.
  const design = join(folder, "design.toml");
  await writeFile(design, `name = "${"W".repeat(40)}"\nbase = "battle"\npieces.king.hp = 1`);
  const [a, b] = [join(folder, "a"), join(folder, "b")];
  await hpchess(
    "balance",
    "--variant",
    design,
    "--games",
    "30",
    "--nodes",
    "100",
    "--skill",
    "2",
    "--out",
    a,
  );
  await hpchess("balance", "--variant", "battle", "--games", "10", "--nodes", "50", "--out", b);
  await hpchess("compare", a, b, "--out", folder);
});

test.afterAll(() => rm(folder, { recursive: true }));

for (const [file, colorScheme] of [
  ["a/report.html", "light"],
  ["comparison.html", "dark"],
]) {
  test(`${file} is small, stands alone, fits a phone and is accessible`, async ({ page }) => {
    const path = join(folder, file);
    const requests = [];
    page.on("request", (request) => requests.push(request.url()));
    await page.setViewportSize({ width: 360, height: 740 });
    await page.emulateMedia({ colorScheme });
    await page.goto(pathToFileURL(path).href);

    await expect(page.getByRole("heading", { level: 2 }).first()).toHaveText("Findings");
    expect(requests).toEqual([page.url()]);
    expect((await stat(path)).size).toBeLessThan(300_000);
    await expectFit(page);
    const ids = await page.locator("[id]").evaluateAll((elements) => elements.map(({ id }) => id));
    expect(new Set(ids).size).toBe(ids.length);
    const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
    expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
  });
}
