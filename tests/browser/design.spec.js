import { readFile } from "node:fs/promises";
import { squareOf } from "./board-helpers.js";
import { expect, expectAccessible, test } from "./fixtures.js";

const button = (page, name) => page.getByRole("button", { name, exact: true });
const textbox = (page, name) => page.getByRole("textbox", { name, exact: true });
const section = (page, name) => page.getByRole("region", { name, exact: true });

/** As Notepad saves it, with no name inside. */
const SAVED = {
  name: "my design (2).toml",
  mimeType: "text/plain",
  buffer: Buffer.from('\ufeffBase = "BattleChess"\r\n\r\n[pieces]\r\nKing = { HP = 40 }\r\n', "utf16le"),
};

test("a design is checked as it is typed, goes to the editor and back, and is played", async ({
  page,
  server,
}) => {
  await page.goto("/design");
  await page.getByRole("radio", { name: "BattleChess" }).check();
  await page.getByLabel("Name").fill("glass");
  await textbox(page, "Queen attack").fill("9");
  await page.getByRole("radio", { name: "In reach" }).check();
  const queensBlows = section(page, "Blows to kill").locator("tbody tr").nth(1).locator("b");
  await expect(queensBlows).toHaveText(["2", "2", "1", "1", "1", "1"]);

  await textbox(page, "King HP").fill("100");
  await page.reload();
  await expect(section(page, "Pieces").getByRole("alert")).toHaveText(
    "HP must be a whole number from 1 to 99, not 100.",
  );
  await expect(textbox(page, "King HP")).toHaveAttribute("aria-invalid", "true");
  await expect(button(page, "Play this design")).toBeDisabled();
  await expectAccessible(page);
  await button(page, "Reset King HP to 15").click();
  await page.getByRole("radio", { name: "Hit-point Chess" }).check();
  await expect(textbox(page, "Healer attack")).toHaveValue("1");
  await page.getByRole("radio", { name: "BattleChess" }).check();
  await expect(page.getByRole("status")).toHaveText("BattleChess with 2 changes.");

  await textbox(page, "FEN").fill("4k3/8/8/8/8/8/8/3Q4");
  await expect(section(page, "Starting position").getByRole("alert")).toContainText("needs both kings");
  await page.getByRole("link", { name: "Set it up in the editor" }).click();
  await button(page, "White king").click();
  await squareOf(page, "e1").click();
  await page.getByRole("link", { name: "Use in my design" }).click();
  await button(page, "Play this design").click();
  await page.getByRole("radio", { name: "One screen" }).check();
  await button(page, "Start the game").click();
  await page.waitForURL(/\/game\//);
  expect((await server.api(`/games/${page.url().split("/").pop()}`)).ruleset).toMatchObject({
    name: "glass",
    retaliation: "in-reach",
    pieces: { queen: { attack: 9 }, king: { hp: 15 } },
    start: "4k3/8/8/8/8/8/8/3QK3 w - - 0 1",
  });
});

test("on a phone, TOML is imported and exported, and a bad link can be mended", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await page.goto(`/design?${new URLSearchParams({ ruleset: "base = 'battle'\nrules.heal = 3" })}`);
  const dialog = page.getByRole("dialog");
  await expect(dialog.getByRole("alert")).toContainText("line 2: heal is a rule of hitpoint");
  await dialog.getByRole("textbox").fill("base = 'hitpoint'\nrules.heal = 5");
  await button(page, "Import the text").click();
  await expect(textbox(page, "Heal")).toHaveValue("5");

  await button(page, "Import").click();
  await dialog.locator("[type=file]").setInputFiles(SAVED);
  await expect(page.getByLabel("Name")).toHaveValue("my-design-2");
  await textbox(page, "King HP").press("ArrowUp");
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  await button(page, "Export").click();
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    button(page, "Download my-design-2.toml").click(),
  ]);
  expect(await readFile(await file.path(), "utf8")).toMatch(
    /^# A ruleset for BattleChess.*king +=.{3}hp = 41/s,
  );
});

test("the new-game dialog names an upload from its file, and hands it to the design page", async ({
  page,
}) => {
  await page.goto("/editor");
  await button(page, "Play from here").click();
  await page.getByRole("radio", { name: "Own rules" }).check();
  await page.locator("[type=file]").setInputFiles(SAVED);
  await expect(page.getByLabel("Ruleset (TOML)")).toHaveValue(/name = 'my-design-2'/);
  await page.getByRole("link", { name: "Design one in a form" }).click();
  await expect(textbox(page, "King HP")).toHaveValue("40");
});
