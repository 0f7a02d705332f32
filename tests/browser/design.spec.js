import { readFile } from "node:fs/promises";
import { squareOf } from "./board-helpers.js";
import { section, startFrom } from "./design-helpers.js";
import { expect, expectAccessible, startedGame, test } from "./fixtures.js";
import { expectFit } from "./layout-helpers.js";
import { button, expectFault, nameField, PHONE, textbox, undoButton } from "./workbench-helpers.js";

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
  await nameField(page).fill("glass");
  await textbox(page, "Queen attack").fill("9");
  await page.getByRole("radio", { name: "In reach" }).check();
  const queensBlows = section(page, "Blows to kill").locator("tbody tr").nth(1).locator("b");
  await expect(queensBlows).toHaveText(["2", "2", "1", "1", "1", "1"]);

  await textbox(page, "King HP").fill("251");
  await page.reload();
  await expect(section(page, "Pieces").getByRole("alert")).toHaveText(
    "King HP must be a whole number from 1 to 250, not “251”.",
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
  await expect(section(page, "Board").getByRole("alert")).toContainText("needs both kings");
  await page.getByRole("link", { name: "Set it up in the editor" }).click();
  await button(page, "White king").click();
  await squareOf(page, "e1").click();
  await page.getByRole("link", { name: "Use in my design" }).click();
  await button(page, "Play this design").click();
  await page.getByRole("radio", { name: "One screen" }).check();
  await button(page, "Start the game").click();
  expect((await startedGame(page, server)).ruleset).toMatchObject({
    name: "glass",
    retaliation: "in-reach",
    pieces: { queen: { attack: 9 }, king: { hp: 15 } },
    start: "4k3/8/8/8/8/8/8/3QK3 w - - 0 1",
  });
});

test("on a phone, TOML is imported and exported, and a bad link can be mended", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await page.goto(`/design?${new URLSearchParams({ ruleset: "base = 'battle'\nrules.hael = 3" })}`);
  const dialog = page.getByRole("dialog");
  await expect(dialog.getByRole("alert")).toContainText(/line 2: unknown key "hael".*heal/i);
  await dialog.getByRole("textbox").fill("base = 'hitpoint'\nrules.heal = 5");
  await button(page, "Import the text").click();
  await expect(textbox(page, "Heal")).toHaveValue("5");

  await button(page, "Import").click();
  await dialog.locator("[type=file]").setInputFiles(SAVED);
  await expect(nameField(page)).toHaveValue("my-design-2");
  await textbox(page, "King HP").press("ArrowUp");
  await expectFit(page);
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

test("every way of overwriting the design can be undone, even after a reload", async ({ page }) => {
  await page.goto("/design?variant=battle");
  await textbox(page, "King HP").selectText();
  await textbox(page, "King HP").pressSequentially("77");
  await textbox(page, "The stand").fill("9");
  const expectMine = async () => {
    await expect(textbox(page, "King HP")).toHaveValue("77");
    await expect(textbox(page, "The stand")).toHaveValue("9");
  };
  const importBase = async () => {
    await button(page, "Import").click();
    await page.getByRole("dialog").getByRole("textbox").fill("base = 'battle'");
    await button(page, "Import the text").click();
  };
  const twoPresets = async () => {
    for (const title of ["Tuned BattleChess", "Quick Hit-point Chess"]) await startFrom(page, title);
  };
  for (const [overwrite, ...steps] of [
    [importBase, "Import"],
    [() => button(page, "Reset the pieces").click(), "Reset the pieces"],
    [twoPresets, "Quick Hit-point Chess", "Tuned BattleChess"],
    [() => page.getByRole("radio", { name: "Hit-point Chess" }).check(), "Base it on Hit-point Chess"],
    [() => page.goto("/design"), "Open the page"],
  ]) {
    await overwrite();
    await expect(textbox(page, "King HP")).not.toHaveValue("77");
    await page.reload();
    for (const step of steps) await button(page, `Undo: ${step}`).click();
    await expectMine();
  }

  await page.getByRole("radio", { name: "Hit-point Chess" }).check();
  await page.reload();
  await page.getByRole("radio", { name: "BattleChess" }).check();
  await expectMine();
  for (let step = 0; step < 4; step++) await page.keyboard.press("Control+z");
  await expect(textbox(page, "King HP")).toHaveValue("15");
  await expect(undoButton(page)).toBeDisabled();
  await page.keyboard.press("Control+Shift+z");
  await expect(textbox(page, "King HP")).toHaveValue("77");
});

test("a reload that set out before the address changed keeps the newest work", async ({ page }) => {
  await page.goto("/design?variant=battle");
  await page.evaluate(() => {
    const replace = history.replaceState.bind(history);
    history.replaceState = (...change) => {
      const was = location.href;
      replace(...change);
      if (was !== location.href) window.stepBack = () => replace(null, "", was);
    };
  });
  await textbox(page, "King HP").fill("77");
  await expect(page).toHaveURL(/ruleset=.*77/);
  await page.evaluate(() => window.stepBack());
  await page.reload();
  await expect(button(page, "Undo: King HP")).toBeVisible();
  await expect(textbox(page, "King HP")).toHaveValue("77");
});

test("on a phone, every bad field is marked and named where it was typed", async ({ page }) => {
  await page.setViewportSize(PHONE);
  await page.goto("/design?variant=battle");
  await expectFault(nameField(page), "a b", "has a space");
  await expectFault(textbox(page, "King HP"), "0", "King HP must be a whole number from 1 to 250, not “0”.");
  await expectFault(textbox(page, "Pawn attack"), "2.5", "Pawn attack must be");
  await expectFault(
    textbox(page, "The stand"),
    "501",
    "The stand must be off or a whole number from 1 to 500",
  );
  await expectFault(textbox(page, "Quiet moves"), "x", "Quiet moves must be off or a whole number");
  await expectFault(textbox(page, "FEN"), "8/8", "The board needs 8 ranks");
  await expect(page.locator("[aria-invalid=true]")).toHaveCount(6);
  await expect(page.getByRole("status")).toHaveText(
    "Not playable until Name, King HP, Pawn attack, the stand, Quiet moves and FEN are mended.",
  );
  await expect(undoButton(page)).toBeInViewport();

  // A wound that the king's next HP may well allow is not blamed.
  await textbox(page, "FEN").fill("4k3/8/8/8/8/8/8/R3K(40)3");
  await textbox(page, "Quiet moves").fill("Off");
  await expect(page.locator("[aria-invalid=true]")).toHaveCount(4);
  await nameField(page).clear();
  await textbox(page, "King HP").fill("050");
  for (const name of ["Pawn attack", "The stand"]) await textbox(page, name).clear();
  await expect(page.getByRole("status")).toHaveText("BattleChess with 2 changes.");
  await expect(textbox(page, "King HP")).toHaveValue("050");
});

test("Import keeps its text until it is imported, and opens a shared link", async ({ page }) => {
  await page.goto("/design?variant=battle&name=glass&pieces.king.hp=7&pieces.pawn.hp=x");
  await button(page, "Share").click();
  const link = await textbox(page, "Link").inputValue();
  await page.goto("/design");
  const dialog = page.getByRole("dialog");
  const text = dialog.getByRole("textbox");

  await button(page, "Import").click();
  await text.fill("base = 'bat");
  await page.mouse.click(5, 5);
  await dialog.locator("[type=file]").setInputFiles({ ...SAVED, buffer: Buffer.from("base = 'go'") });
  await expect(dialog.getByRole("alert")).toContainText("my design (2).toml was not opened.");
  await page.keyboard.press("Escape");
  await page.reload();
  await button(page, "Import").click();
  await expect(text).toHaveValue("base = 'bat");

  await text.fill(new URL("/game/abc", link).href);
  await button(page, "Import the text").click();
  await expect(dialog.getByRole("alert")).toContainText("This link holds no ruleset");
  await text.fill(` <${link.slice(0, 50)}\n${link.slice(50)}>\n`);
  await button(page, "Import the text").click();
  await expect(textbox(page, "King HP")).toHaveValue("7");
  await expect(textbox(page, "Pawn HP")).toHaveValue("x");
  await expect(nameField(page)).toHaveValue("glass");
  await button(page, "Import").click();
  await expect(text).toHaveValue("");
});

test("a double press steps twice, but opens one dialog however slow the answer", async ({ page, server }) => {
  await page.goto("/design?variant=battle");
  await button(page, "Raise: King HP").dblclick();
  await expect(textbox(page, "King HP")).toHaveValue("17");

  const held = [];
  await server.route(page, "/rulesets/read", (route) => held.push(route));
  await button(page, "Export").click();
  await button(page, "Export").click();
  await expect.poll(() => held.length).toBe(1);
  await held[0].continue();
  await expect(page.getByRole("dialog")).toHaveCount(1);
  expect(held).toHaveLength(1);
});
