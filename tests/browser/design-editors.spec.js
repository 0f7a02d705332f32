// The design page's editors of pieces and boards, and its warnings.

import { betzaField, designed, gridButton, radio, section } from "./design-helpers.js";
import { expect, expectAccessible, GAME_PAGE, startedGame } from "./fixtures.js";
import { expectMoves, playLine, press, test, visit } from "./game-helpers.js";
import { expectFit } from "./layout-helpers.js";
import { button, messageOf, PHONE, textbox, undoButton } from "./workbench-helpers.js";

test.use({ hasTouch: true });

/** Runs in the page. The key that brings the focus nearer to a control, or null once it is there. */
function keyToward(target) {
  const focused = document.activeElement;
  if (focused === target) return null;
  const isAfter = focused.compareDocumentPosition(target) & Node.DOCUMENT_POSITION_FOLLOWING;
  if (target.type === "radio" && focused.name === target.name) return isAfter ? "ArrowDown" : "ArrowUp";
  const grid = target.closest(".press-grid");
  if (!grid?.contains(focused)) return isAfter ? "Tab" : "Shift+Tab";
  const [from, to] = [focused, target].map((element) => element.getBoundingClientRect());
  const [right, down] = ["x", "y"].map((axis) => Math.round((to[axis] - from[axis]) / to.width));
  if (right !== 0 && Math.abs(right) >= Math.abs(down)) return right > 0 ? "ArrowRight" : "ArrowLeft";
  return down > 0 ? "ArrowDown" : "ArrowUp";
}

const HANDS = {
  mouse: (control) => control.click(),
  touch: (control) => control.tap(),
  async keyboard(control) {
    const { keyboard } = control.page();
    for (let presses = 0; presses < 80; presses++) {
      const key = await control.evaluate(keyToward);
      if (!key) break;
      await keyboard.press(key);
    }
    await expect(control).toBeFocused();
    await keyboard.press("Space");
  },
};

for (const [hand, use] of Object.entries(HANDS)) {
  const tag = hand === "mouse" ? [] : "@thorough";
  test(`a new piece is built by ${hand}, and played among walls`, { tag }, async ({
    page,
    other,
    server,
    isStatic,
  }) => {
    if (hand === "touch") await page.setViewportSize(PHONE);
    await page.goto("/design?variant=chess");
    await use(button(page, "Edit Rook"));
    await use(button(page, "Clear"));
    await use(radio(page, "Moving"));
    await use(gridButton(page, "2 ahead"));
    await use(radio(page, "Attacking"));
    await use(radio(page, "One way"));
    await use(gridButton(page, "Slide ahead"));
    await expect(betzaField(page)).toHaveValue("mDfcR");
    await use(textbox(page, "Title"));
    await textbox(page, "Title").selectText();
    await page.keyboard.type("Sniper");
    await use(radio(page, "Archer"));
    await use(radio(page, "Shoot"));
    await expectFit(page);

    await use(button(page, "Edit the board"));
    for (const side of ["Files", "Ranks"]) await page.getByLabel(side).selectOption("6");
    await use(gridButton(page, "c3"));
    await use(radio(page, "White Sniper"));
    await use(gridButton(page, "a1"));
    await expect(gridButton(page, "c4")).toHaveAccessibleName("c4: wall");
    await expect(gridButton(page, "a6")).toHaveAccessibleName("a6: Black Sniper");
    await expectFit(page);
    if (hand === "keyboard") await expectAccessible(page);

    await use(button(page, "Play this design"));
    // Only a server can seat a friend at the same game.
    const black = isStatic ? page : other;
    await page.getByRole("radio", { name: isStatic ? "One screen" : "A friend" }).check();
    await page.getByRole("dialog").locator(".dialog-foot .primary").click();
    const game = await startedGame(page, server);
    if (black !== page) {
      await visit(black, await page.getByLabel("Invitation link", { exact: true }).inputValue());
      await press(black, "Join the game");
      await black.waitForURL(GAME_PAGE);
    }
    // The sniper leaps its own pawn, and shoots from where it stands.
    await playLine([page, black], server, game, ["a1a3", "f5f4", "a3a3xa5"]);
    await expectMoves(black, ["Ra3", "f4", "Rxa5"]);
    expect(await server.api(`/games/${game.id}`)).toMatchObject({
      fen: expect.stringMatching(/^rbqkbn\/1pppp1\/5p\/R5\/PPPPPP\/1BQKBN b/),
      ruleset: { walls: ["c3", "c4"], black_pieces: { rook: { name: "Sniper", figure: "archer" } } },
    });
  });
}

test("the text and the picture follow each other, and each press is one step to undo", async ({ page }) => {
  await page.goto("/design?variant=chess");
  await button(page, "Edit Knight").click();
  const betza = betzaField(page);
  await betza.fill("mW cB3");
  await expect(gridButton(page, "1 left")).toHaveAccessibleName("1 left: moves");
  await expect(gridButton(page, "Slide back left")).toHaveAccessibleName(/attacks up to 3$/);
  await betza.fill("mWcB3NN");
  await expect(await messageOf(betza)).toContainText("only WW and FF may double a letter");
  await expect(gridButton(page, "3 back 3 left")).toHaveAccessibleName(/attacks$/);
  await button(page, "Edit Knight").click();
  await expect(section(page, "Pieces").getByRole("alert")).toContainText("Knight moves: In");
  await button(page, "Edit Knight").click();

  await betza.clear();
  await radio(page, "One way").check();
  const steps = [
    ["1 ahead 2 right", "fsN"],
    ["Slide back", "bRfsN"],
    ["3 back", "bR2fsN"],
    ["1 ahead 2 left", "bR2"],
  ];
  for (const [place, text] of steps) {
    await gridButton(page, place).click();
    await expect(betza).toHaveValue(text);
  }
  for (const [, text] of steps.toReversed()) {
    await expect(betza).toHaveValue(text);
    await page.keyboard.press("Control+z");
  }
  await expect(betza).toHaveValue("");
  await expect(page.getByRole("list", { name: "Warnings" })).toContainText(/knight/i);
});

test("whatever is drawn, the rules read just that", async ({ page, server }) => {
  await page.goto("/design?variant=chess");
  const drawn = await page.evaluate(async () => {
    const main = document.querySelector("script[src*='design/main.js']").src;
    const { betzaOf, isOblique, pressed } = await import(new URL("drawing.js", main));
    let seed = 7;
    const pick = (items) => {
      seed = (seed * 48271) % 2147483647;
      return items[seed % items.length];
    };
    let drawing = { moves: [], attacks: [] };
    return Array.from({ length: 120 }, () => {
      const offset = [0, 1].map(() => pick([-3, -2, -1, 0, 1, 2, 3]));
      const isArrow = !isOblique(offset) && pick([true, false]);
      const brush = {
        layers: pick([["moves"], ["attacks"], ["moves", "attacks"]]),
        symmetry: pick(["all", "mirrored", "one", "one"]),
        range: pick([2, 3, 5, 7]),
      };
      if (offset.some(Boolean))
        drawing = pressed(drawing, isArrow ? offset.map((n) => 4 * Math.sign(n)) : offset, brush);
      return { text: betzaOf(drawing), drawing };
    });
  });
  // The rules shorten a slide whose last square a leap has too, so it is the squares that are compared.
  const squaresOf = ([right, ahead, range]) =>
    Array.from({ length: range }, (_, passed) => `${right * (passed + 1)},${ahead * (passed + 1)}`);
  const sorted = ({ moves, attacks }) =>
    [moves, attacks].map((lines) => [...new Set(lines.flatMap(squaresOf))].sort());
  for (const { text, drawing } of drawn) {
    const toml = `base = 'chess'\nrules.check = false\npieces.rook.moves = '${text}'`;
    const { ruleset } = await server.api("/rulesets/read", { text: toml });
    expect(sorted(ruleset.pieces.rook.lines), text).toEqual(sorted(drawing));
  }
});

test("the two sides' pieces can differ, and be made alike again", async ({ page, server }) => {
  const changes = async () => (await designed(page, server)).changes;
  await page.goto("/design?variant=battle&pieces.knight.hp=9");
  await button(page, "Edit Knight").click();
  await radio(page, "Black").click();
  await betzaField(page).fill("NW");
  await textbox(page, "Black knight HP").fill("4");
  await expect(textbox(page, "White knight HP")).toHaveValue("9");
  await expect.poll(changes).toEqual({
    "white.pieces.knight.hp": 9,
    "black.pieces.knight.hp": 4,
    "black.pieces.knight.moves": "WN",
  });
  await expect(section(page, "Blows to kill").getByRole("table")).toHaveCount(2);
  await expect(radio(page, "Both sides")).toBeDisabled();
  await button(page, "Use for both").click();
  await expect.poll(changes).toEqual({ "pieces.knight.hp": 4, "pieces.knight.moves": "WN" });
  await undoButton(page).click();
  await expect(textbox(page, "White knight HP")).toHaveValue("9");
});

test("rules are folded until they matter, and faults and warnings stand beside them", async ({
  page,
  server,
}) => {
  await page.setViewportSize(PHONE);
  await page.goto("/design?variant=battle");
  const rules = section(page, "Rules");
  const dyingBlow = rules.getByRole("switch", { name: "Dying blow" });
  await expect(dyingBlow).toBeHidden();
  await rules.getByText("More rules").click();
  const { keys } = await server.api("/rulesets/keys");
  const ofRules = keys.filter(({ table, name }) => table === "rules" && name !== "goal");
  await expect(rules.locator(".design-switch:visible")).toHaveCount(ofRules.length);
  await expectFit(page);
  await dyingBlow.check();
  await radio(rules, "Never").check();
  await rules.getByText("More rules").click();
  await expect(
    rules.locator(".design-switch", { hasText: "Dying blow" }).locator(".field-warning"),
  ).toBeVisible();

  await button(page, "Edit the board").click();
  await page.getByLabel("Files").selectOption("4");
  await expect(textbox(page, "FEN")).toHaveValue(/^bqkb\/pppp\/4\/4\/4\/4\/PPPP\/BQKB w/);
  await rules.getByText("More rules").click();
  await rules.getByRole("switch", { name: "Castling" }).check();
  await expect(rules.getByRole("alert")).toContainText("8x8");
  await rules.getByRole("switch", { name: "Castling" }).uncheck();

  // A fault of the start is not also blamed on the board's size.
  await radio(page, "Erase").check();
  await gridButton(page, "c1").click();
  await expect(page.getByRole("status")).toHaveText("Not playable until FEN is mended.");
  await page.reload();
  await undoButton(page).click();
  await button(page, "Edit the board").click();
  await radio(page, "Goal").check();
  await gridButton(page, "b4").click();
  await expect.poll(() => designed(page, server)).toMatchObject({ files: 4, goal: ["b4", "b5"] });
});
