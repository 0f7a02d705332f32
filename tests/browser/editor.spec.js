import { centreOf, drag, pieceOn, squareOf, walkTo } from "./board-helpers.js";
import { expect, expectAccessible, test } from "./fixtures.js";
import { expectFit } from "./layout-helpers.js";
import {
  button,
  expectFault,
  messageOf,
  nameField,
  PHONE,
  textbox,
  undoButton,
} from "./workbench-helpers.js";

const KINGS = "4k3/8/8/8/8/8/8/4K3";

const open = (page, query) => page.goto(`/editor?${new URLSearchParams(query)}`);
const fenField = (page) => textbox(page, "FEN");
const gameField = (page) => page.getByRole("combobox", { name: "Game" });
const expectFen = (page, fen) => expect(fenField(page)).toHaveValue(fen);

async function dragBetween(page, from, to) {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 2 });
  await page.mouse.up();
}

test("a position is set up by mouse, survives a reload while refused, and is played @firefox", async ({
  page,
}) => {
  await open(page, { variant: "battle" });
  await button(page, "Clear").click();
  await expect(page.getByRole("status")).toHaveText("There is no king on the board.");
  await button(page, "White rook").click();
  await squareOf(page, "a1").click();
  await page.getByLabel("HP", { exact: true }).fill("3");
  await button(page, "Face east").click();
  await page.reload();
  await expectFen(page, "8/8/8/8/8/8/8/R(3e)7 w - - 0 1");
  await expect(button(page, "Play from here")).toBeDisabled();

  await dragBetween(page, await centreOf(button(page, "White king")), await centreOf(squareOf(page, "e1")));
  await expect(page.getByRole("status")).toContainText("already over");
  await dragBetween(page, await centreOf(button(page, "Black king")), await centreOf(squareOf(page, "e8")));
  await drag(page, "a1", "a4");
  await page.getByRole("radio", { name: "Black" }).check();
  await page.getByLabel("Counter", { exact: true }).fill("7");
  const fen = "4k3/8/8/8/R(3e)7/8/8/4K3 b - - 7 1";
  await expectFen(page, fen);

  await dragBetween(page, await centreOf(squareOf(page, "a4")), [5, 5]);
  await squareOf(page, "e1").click({ button: "right" });
  await expectFen(page, "4k3/8/8/8/8/8/8/8 b - - 7 1");
  await undoButton(page).click();
  await page.keyboard.press("Control+z");
  await expectFen(page, fen);
  await expectAccessible(page);

  const [picture] = await Promise.all([page.waitForEvent("download"), button(page, "SVG").click()]);
  expect(picture.suggestedFilename()).toMatch(/\.svg$/);
  await button(page, "Play from here").click();
  await page.getByRole("radio", { name: "One screen" }).check();
  await button(page, "Start the game").click();
  await page.waitForURL(/\/game\//);
  await expect(pieceOn(page, "a4").locator(".hp")).toHaveText("3");
});

test("the keyboard edits under a linked ruleset, and a change of game keeps the wounds", async ({ page }) => {
  await open(page, { ruleset: "name = 'big'\nbase = 'battle'\npieces.rook.hp = 50", fen: KINGS });
  await walkTo(page, "d2");
  for (const key of [
    "r",
    "-",
    "Shift+ArrowLeft",
    "Enter",
    "Enter",
    "ArrowUp",
    "Enter",
    "ArrowUp",
    "N",
    "-",
  ]) {
    await page.keyboard.press(key);
  }
  await expectFen(page, "4k3/8/8/8/3N(6)4/3r(49w)4/8/4K3 w - - 0 1");
  await gameField(page).selectOption("Hit-point Chess");
  await expectFen(page, "4k3/8/8/8/3N(6)4/3r4/8/4K3 w - - 0 1");
  await undoButton(page).click();
  await expect(page.getByRole("link", { name: "Analyse" })).toHaveAttribute("href", /ruleset=.*big.*49w/);
});

test("a typed FEN reaches the board and the castling boxes, and a bad one or a bad link says why", async ({
  page,
}) => {
  await open(page, { ruleset: "base = 'go'" });
  await expect(page.locator("#problem")).toContainText(/line 1: base/i);
  for (const [fen, cause] of [
    ["<b>9/x/K(", "needs 8 ranks"],
    ["4k(31)3/8/8/8/8/8/8/4K3", "The king on e8 has 31 HP, but can have only 1 to 30."],
  ]) {
    await fenField(page).fill(fen);
    await expect(page.getByRole("status")).toContainText(cause);
    await page.reload();
    await expectFen(page, fen);
  }
  await fenField(page).fill(" r3k3/8/8/8/8/8/8/4K2R(9)  B KQkq\n");
  await expect(page.getByLabel("White O-O-O")).toBeDisabled();
  await expect(pieceOn(page, "h1").locator(".hp")).toHaveText("9");
  await page.getByLabel("Black O-O-O").uncheck();
  await expectFen(page, "r3k3/8/8/8/8/8/8/4K2R(9) b K - 0 1");
  await expect(page.getByLabel("Black O-O-O")).toBeEnabled();
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true });

  test("taps place, move and remove pieces", async ({ page }) => {
    await open(page, { variant: "hitpoint", fen: KINGS });
    await button(page, "Black healer").tap();
    for (const square of ["c6", "d6"]) await squareOf(page, square).tap();
    await button(page, "Remove pieces").first().tap();
    await squareOf(page, "c6").tap();
    await button(page, "Choose and move pieces").first().tap();
    for (const square of ["d6", "d4"]) await squareOf(page, square).tap();
    await expectFen(page, "4k3/8/8/8/3q4/8/8/4K3 w - - 0 1");
    await expectFit(page);
  });
});

test("on a phone, a bad number or FEN stays as typed, and is named at its field", async ({ page }) => {
  await page.setViewportSize(PHONE);
  await open(page, { variant: "battle", fen: "4k3/8/8/8/8/8/8/R3K3" });
  const [hp, status] = [textbox(page, "HP"), page.getByRole("status")];
  await squareOf(page, "e1").click();
  for (const text of ["20", "0", "2.5", "2e", "1 (2)"]) {
    await expectFault(hp, text, `HP must be a whole number from 1 to 15, not “${text}”.`);
    await expect(status).toHaveText("Not playable until the HP on e1 is mended.");
  }
  await expectFault(textbox(page, "Counter"), "1 2", "Counter must be a whole number");
  await expectFault(textbox(page, "Move number"), "0", "Move number must be a whole number from 1");
  await squareOf(page, "a1").click();
  await page.reload();
  await expect(status).toHaveText("Not playable until the HP on e1, Counter and Move number are mended.");
  await expect(button(page, "Play from here")).toBeDisabled();

  await textbox(page, "Counter").fill("007");
  await textbox(page, "Move number").clear();
  await squareOf(page, "e1").click();
  await expect(hp).toHaveValue("1 (2)");
  await hp.clear();
  await hp.pressSequentially("05");
  await expectFen(page, "4k3/8/8/8/8/8/8/R3K(5)3 w - - 7 1");
  await expect(status).toContainText("Ready to play");
  await expect(hp).toHaveValue("05");
  await expect(textbox(page, "Counter")).toHaveValue("007");

  await expectFault(fenField(page), "8/8", "The board needs 8 ranks");
  await undoButton(page).click();
  await expect(await messageOf(fenField(page))).toBeEmpty();
  await expect(status).toContainText("Ready to play");
});

test("a refused EPD is not blamed on the counts, and a refused count survives as typed", async ({ page }) => {
  await open(page, { variant: "hitpoint", fen: "8/8/8/8/8/8/8/8 b - - hmvc 2; fmvn 4;" });
  await expect(fenField(page)).toHaveAttribute("aria-invalid", "true");
  await expect(page.locator("[aria-invalid=true]")).toHaveCount(1);
  await textbox(page, "Counter").fill("5%;");
  await expect(page).toHaveURL(/5%25/);
  await page.goto(page.url());
  await expect(textbox(page, "Counter")).toHaveValue("5%;");
  await expect(page.locator("[aria-invalid=true]")).toHaveCount(1);
});

test("a look at another game costs a design neither its start nor its numbers", async ({ page }) => {
  const start = "4k3/8/8/8/8/8/8/R(40e)3K(12)3 w - - 0 1";
  const ruleset = `name = 'big'\nbase = 'battle'\npieces.rook.hp = 50\nstart = '${start}'`;
  await page.goto(`/design?${new URLSearchParams({ ruleset })}`);
  await page.getByRole("link", { name: "Set it up in the editor" }).click();
  await gameField(page).selectOption("Hit-point Chess");
  await expectFen(page, "4k3/8/8/8/8/8/8/R3K(12)3 w - - 0 1");
  await drag(page, "a1", "a4");
  await page.reload();
  const moved = "4k3/8/8/8/R(40e)7/8/8/4K(12)3 w - - 0 1";
  await gameField(page).selectOption("BattleChess: big");
  await expectFen(page, moved);
  for (const step of ["Game", "Move a piece", "Game"]) await button(page, `Undo: ${step}`).click();
  await expectFen(page, start);
  for (const step of ["Game", "Move a piece"]) await button(page, `Redo: ${step}`).click();

  await page.getByRole("link", { name: "Use in my design" }).click();
  await expect(textbox(page, "Rook HP")).toHaveValue("50");
  await expect(nameField(page)).toHaveValue("big");
  await expectFen(page, moved);
  await undoButton(page).click();
  await expectFen(page, start);
});

test("a double press places or chooses a piece once, and a pasted link is opened", async ({ page }) => {
  await open(page, { variant: "hitpoint", fen: KINGS });
  await squareOf(page, "e1").dblclick();
  await button(page, "Lower: HP").dblclick();
  await button(page, "White rook").dblclick();
  await squareOf(page, "a4").dblclick();
  await expectFen(page, "4k3/8/8/8/R7/8/8/4K(28)3 w - - 0 1");

  await button(page, "Share").click();
  const link = await textbox(page, "Link").inputValue();
  await open(page, { variant: "battle" });
  await fenField(page).fill(link);
  await expectFen(page, "4k3/8/8/8/R7/8/8/4K(28)3 w - - 0 1");
  await expect(page.getByRole("status")).toContainText("Ready to play");
});
