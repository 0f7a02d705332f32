// The design page's gallery, and what the browser keeps.

import { openGallery, startFrom } from "./design-helpers.js";
import { expect, expectAccessible, test } from "./fixtures.js";
import { button, nameField, textbox, undoButton } from "./workbench-helpers.js";

const own = (page) => page.getByRole("list", { name: "Your designs" }).locator("button:not(.button)");

test("every game and preset is in the gallery, and opens as itself @thorough", async ({ page, server }) => {
  const { rulesets } = await server.api("/rulesets");
  await page.goto("/design");
  const cards = page.getByRole("list", { name: "Games" }).getByRole("listitem");
  await expect(cards).toHaveCount(rulesets.length);
  for (const [index, { blurb, credit, files, ranks, walls }] of rulesets.entries()) {
    await expect(cards.nth(index)).toContainText(blurb);
    await expect(cards.nth(index)).toContainText(credit);
    await expect(cards.nth(index).locator(".cell")).toHaveCount(files === 8 ? 9 : files * ranks);
    await expect(cards.nth(index).locator(".wall")).toHaveCount(walls.length);
  }
  await expectAccessible(page);
  for (const [index, { label }] of rulesets.entries()) {
    if (index > 0) await page.getByText("Start from a game").click();
    await button(page, label).press("Enter");
    await expect(page.getByRole("status")).toContainText(`${label}, with nothing changed yet.`);
  }
});

test("designs are saved by name, copied and deleted, in the one history", async ({ page, context }) => {
  await page.goto("/design?variant=battle&pieces.king.hp=20&title=<b>Glass</b> cannons");
  await button(page, "Save").click();
  await expect(nameField(page)).toHaveValue("b-glass-b-cannons");
  await undoButton(page).click();
  await nameField(page).fill("glass");
  await button(page, "Save").click();
  await expect(button(page, "Saved")).toBeDisabled();
  await openGallery(page);
  await expect(own(page)).toHaveText(["<b>Glass</b> cannons"]);
  await expect(page.getByRole("list", { name: "Your designs" })).toContainText("BattleChess with king HP 20");

  await textbox(page, "Title").clear();
  await textbox(page, "King HP").fill("30");
  await button(page, "Save").click();
  await expect(page.getByText("Saved over the earlier glass.")).toBeVisible();
  await button(page, "Copy glass").click();
  await button(page, "Delete glass").click();
  await expect(own(page)).toHaveText(["glass-2"]);
  await button(page, "Bring it back").click();
  await expect(own(page)).toHaveText(["glass-2", "glass"]);

  // Undo here leaves another tab's design alone.
  const tab = await context.newPage();
  await tab.goto("/design?variant=chess&name=other");
  await button(tab, "Save").click();
  await expect(own(page)).toHaveText(["other", "glass-2", "glass"]);
  await page.reload();
  for (const step of ["Copy glass", "Save glass"]) await button(page, `Undo: ${step}`).click();
  await startFrom(tab, "<b>Glass</b> cannons");
  await expect(own(tab)).toHaveCount(0);
  await expect(textbox(tab, "King HP")).toHaveValue("20");
  await openGallery(tab);
  await expect(own(tab)).toHaveText(["other", "<b>Glass</b> cannons"]);
});

test("with no storage, Save says that it failed", async ({ page }) => {
  await page.addInitScript(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await page.goto("/design?variant=battle");
  await button(page, "Save").click();
  await expect(page.getByText("Not saved: this browser's storage is full")).toBeVisible();
});

test("the work, history and results that an earlier release kept in the tab still open", async ({
  page,
  server,
}) => {
  const draft = {
    name: "old",
    "pieces.king.hp": "15",
    "pieces.queen.attack": "9",
    "rules.quiet_moves": "",
    start: "",
  };
  const work = (edits) => ({ variant: "battle", drafts: { battle: { ...draft, ...edits } } });
  const toml = "{ name = 'old', base = 'battle', pieces = { queen = { attack = 9 } } }";
  const counts = { games: 2, white_wins: 1, black_wins: 1, draws: 0, unfinished: 0 };
  const report = {
    ...counts,
    setup: { name: "old", games: 2, nodes: 9, seed: 1 },
    findings: [],
    warnings: [],
  };
  const address = server.link(`/design?${new URLSearchParams({ ruleset: toml, "pieces.king.hp": "x" })}`);
  const kept = {
    "work.design": { address, work: work({ "pieces.king.hp": "x" }) },
    "undo.design": [[{ label: "King HP", state: JSON.stringify(work()) }], []],
    "design-tests": [{ id: "a", report, subject: { title: "old", ruleset: { variant: "battle", toml } } }],
  };
  await page.addInitScript((items) => {
    for (const [key, value] of Object.entries(items))
      sessionStorage.setItem(`hpchess.${key}`, JSON.stringify(value));
  }, kept);
  await page.goto(address);
  await expect(textbox(page, "King HP")).toHaveValue("x");
  await button(page, "Undo: King HP").click();
  await expect(page.getByRole("status")).toHaveText("BattleChess with 1 change.");
  await expect(page.getByText("Tested old.")).toBeVisible();
  await expect(page.getByText("These results are for earlier numbers.")).toBeHidden();
});
