// Every page and dialog at every size: nothing overflows, and what asks for an answer is in view.

import { submitText, visitQuietly } from "./analysis-helpers.js";
import { expect, expectAccessible } from "./fixtures.js";
import { press, sit, test, type } from "./game-helpers.js";
import { expectFit, isInView, misfits, SIZES } from "./layout-helpers.js";

const ROLES = ["pawn", "knight", "bishop", "rook", "queen", "king"];
const WIDEST_NAME = "W".repeat(40);
/** The widest of everything: the name, the HP, and the move's number. */
const EXTREME = [
  `name = "${WIDEST_NAME}"`,
  'base = "battle"',
  'start = "qqqqkqqq/qqqqqqqq/qqqqqqqq/8/8/QQQQQQQQ/QQQQQQQQ/QQQQKQQQ w - - 0 4294967200"',
  ...ROLES.map((role) => `pieces.${role} = { hp = 99, attack = 1 }`),
].join("\n");
const WITH_EXTREME = new URLSearchParams({ ruleset: EXTREME });

const button = (page, name) => page.getByRole("button", { name, exact: true });

async function atEverySize(page, check) {
  for (const size of SIZES) {
    await page.setViewportSize(size);
    await check(`${size.width}x${size.height}`);
  }
}

/** The page as it is, and then with each dialog that these buttons open. */
async function expectPageFits(page, openers = []) {
  await atEverySize(page, async (size) => {
    await expectFit(page, size);
    for (const opener of openers) {
      await button(page, opener).first().press("Enter");
      const dialog = page.getByRole("dialog");
      const answers = await dialog.locator(".dialog-foot .primary").all();
      await expectFit(page, `${size}, ${opener}`, [dialog.getByRole("heading").first(), ...answers]);
      await page.keyboard.press("Escape");
      await expect(dialog).toBeHidden();
    }
  });
}

for (const [address, ready, openers] of [
  ["/", ".piece", ["Play the engine", "Invite a friend"]],
  ["/learn", ".resume", []],
  ["/learn?variant=battle&lesson=pass", ".task", []],
  ["/puzzles?variant=hitpoint", ".move-list button", ["Share", "Rules"]],
  ["/rules?variant=hitpoint", ".piece", []],
  [`/rules?${WITH_EXTREME}`, ".piece", []],
  ["/editor?variant=hitpoint", ".piece", []],
  [`/editor?${WITH_EXTREME}`, ".piece", ["Share"]],
  ["/design", ".gallery-picture", []],
  [`/design?${WITH_EXTREME}`, ".start-picture", ["Share", "Import", "Export"]],
  ["/game/nosuchgame", "h1", []],
]) {
  test(`${address.slice(0, 40)} fits @thorough`, async ({ page }) => {
    await page.goto(address);
    await expect(page.locator(ready).first()).toBeVisible();
    await expectPageFits(page, openers);
  });
}

test("the check finds what overflows, what is cut off and what is out of view", async ({ page }) => {
  await page.setViewportSize(SIZES[0]);
  await page.setContent(`
    <p style="width: 30px">Unbreakable</p>
    <div style="width: 30px; overflow: hidden"><button style="width: 90px"></button></div>
    <h1 style="width: 500px; margin-top: 900px">Low</h1>`);
  expect(await page.evaluate(misfits)).toEqual([
    "the page is 508 wide",
    'p "Unbreakable" spills out of its box',
    'button "" is cut off',
  ]);
  expect(await page.getByRole("heading").evaluate(isInView)).toBe(false);
});

test("a game fits, from its invitation to its end @server @thorough", async ({ page, server }) => {
  const clock = { initial_ms: 3 * 3600_000, increment_ms: 0 };
  const game = await sit(page, server, { ruleset: EXTREME, opponent: "friend", name: WIDEST_NAME, clock });
  await expect(page.getByLabel("Invitation link", { exact: true })).toBeVisible();
  await expectPageFits(page);

  const guest = await server.api(`/games/${game.id}/join`, { invite: game.invite, name: WIDEST_NAME });
  for (const [ply, move] of ["a3a4", "a6a5", "a4a5"].entries()) {
    await server.api(`/games/${game.id}/moves`, { ply, move }, ply % 2 ? guest.token : game.token);
  }
  await expect(page.locator(".move .san")).toHaveCount(3);
  await expectPageFits(page, ["Share", /^Rules/]);

  const act = (type, offer) => server.api(`/games/${game.id}/actions`, { type, offer }, guest.token);
  const expectAsked = (offer) =>
    atEverySize(page, async (size) => {
      await page.evaluate(() => scrollTo(0, 0));
      await act("offer", offer);
      await expectFit(page, `${size}, ${offer}`, [button(page, "Accept"), button(page, "Decline")]);
      await act("withdraw", offer);
      await expect(button(page, "Accept")).toBeHidden();
    });
  await expectAsked("takeback");
  await atEverySize(page, async (size) => {
    await button(page, "Resign").press("Enter");
    await expectFit(page, `${size}, resigning`, [button(page, "Cancel")]);
    await page.keyboard.press("Escape");
  });
  await act("resign");
  await expectAsked("rematch");
});

test("a game against the engine fits and is accessible, with its dialogs", async ({ page, server }) => {
  const clock = { initial_ms: 3 * 3600_000, increment_ms: 0 };
  await sit(page, server, { ruleset: EXTREME, opponent: "engine", level: 1, name: WIDEST_NAME, clock });
  await type(page, "a3a4");
  await expect(page.locator(".move .san")).toHaveCount(2);
  await expectPageFits(page, ["Share", /^Rules/]);
  await press(page, "Share");
  await expectAccessible(page);
});

test("the analysis board fits wide scores, a review and its dialogs", async ({ page }) => {
  await visitQuietly(page, `/analysis?${WITH_EXTREME}`);
  await expectPageFits(page, ["Rules"]);

  await press(page, "Import");
  await submitText(
    page,
    `[Variant "battle"] [White "${WIDEST_NAME}"] [Black "${WIDEST_NAME}"]
     [FEN "4k3/8/8/8/4r3/4K3/8/8 w - - 0 100"]
     100. Kxe4?? {[%eval -11.2]} Kd7 {[%eval -11.2]} (100... Kd8 {${WIDEST_NAME}}) *`,
  );
  await expect(page.locator(".tree-row .san")).toHaveText(["Kxe4??", "Kd7"]);
  await expectPageFits(page, ["New", "Import", "Export", "Saved", "Keyboard shortcuts"]);
});

test("a review fits", async ({ page, server }) => {
  const { id, token } = await sit(page, server, { ruleset: EXTREME });
  await server.api(`/games/${id}/moves`, { ply: 0, move: "a3a4" }, token);
  await visitQuietly(page, `/analysis?game=${id}&review=1`);
  await expect(page.locator(".graph-key").last()).toBeVisible();
  await expectPageFits(page);
});

test("the engine's lines fit", async ({ page }) => {
  await page.goto(`/analysis?${new URLSearchParams({ variant: "battle", fen: "qqq1k3/8/8/8/8/8/8/4K3 w" })}`);
  await expect(page.getByText(/^[-−]\d/).first()).toBeVisible();
  await expectPageFits(page);
});
