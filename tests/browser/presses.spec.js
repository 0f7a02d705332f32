// What holds on every page: second presses, dialogs and the focus.

import { centreOf } from "./board-helpers.js";
import { expect, GAME_PAGE, test } from "./fixtures.js";

const opener = (page) =>
  page.getByRole("region", { name: "BattleChess" }).getByRole("button", { name: "Play the engine" });
const dialogOn = (page) => page.getByRole("dialog", { name: "New game" });
const start = (page) => page.getByRole("button", { name: "Start the game" });

test.use({ hasTouch: true });

for (const [hand, press] of Object.entries({
  click: (page, spot) => page.mouse.click(...spot),
  tap: (page, spot) => page.touchscreen.tap(...spot),
})) {
  test(`a second ${hand} does not close the dialog that the first opened`, async ({ page }) => {
    await page.clock.install();
    await page.goto("/");
    await page.clock.pauseAt(Date.now() + 60_000);
    const spot = await centreOf(opener(page));
    await press(page, spot);
    await expect(dialogOn(page)).toBeVisible();
    const { x, width } = await dialogOn(page).boundingBox();
    expect(spot[0]).toBeGreaterThan(x + width);
    await press(page, spot);
    await expect(dialogOn(page)).toBeVisible();

    await page.clock.runFor(500);
    await press(page, spot);
    await expect(dialogOn(page)).toBeHidden();
    await expect(opener(page)).toBeFocused();
  });
}

test("one game is started, however slowly its page comes", async ({ page, server }) => {
  let games = 0;
  await server.route(page, "/games", (route) => {
    games += 1;
    return route.continue();
  });
  await page.route(GAME_PAGE, (route) => route.fulfill({ status: 204 }));
  await page.goto("/");
  await opener(page).click();
  const leaving = page.waitForResponse(GAME_PAGE);
  await start(page).dblclick();
  await leaving;
  await start(page).press("Enter");
  // By the time that this is answered, a second game would have been asked for.
  await page.evaluate(async () => (await siteModule("api.js")).request("/rulesets"));
  expect(games).toBe(1);
});

test("the shield goes with a link to the next page", async ({ page, server }) => {
  await page.clock.install();
  await page.goto("/");
  await page.clock.pauseAt(Date.now() + 60_000);
  const spot = await centreOf(page.getByRole("link", { name: "Design a game" }));
  await page.mouse.click(...spot);
  await page.waitForURL(server.link("/design"));
  const under = () => page.evaluate((spot) => document.elementFromPoint(...spot).localName, spot);
  // Until its content has come, the page is empty at that spot.
  await page.waitForLoadState("networkidle");
  expect(await under()).toBe("html");
  await page.clock.runFor(500);
  expect(await under()).not.toBe("html");
});

test("a press outside a dialog keeps what was typed in it", async ({ page }) => {
  await page.goto("/");
  await opener(page).click();
  await page.getByLabel("Your name").fill("Ada");
  await page.mouse.click(5, 5);
  await expect(page.getByLabel("Your name")).toHaveValue("Ada");
});

test("with the server down, the dialog says so and tries again @server", async ({ page }) => {
  await page.goto("/");
  await page.context().setOffline(true);
  await opener(page).click();
  await expect(dialogOn(page).getByRole("alert")).toHaveText("The server cannot be reached.");
  await page.context().setOffline(false);
  await page.getByRole("button", { name: "Try again" }).click();
  await expect(page.getByRole("radio", { name: "BattleChess", exact: true })).toBeChecked();

  await page.context().setOffline(true);
  await start(page).click();
  await expect(dialogOn(page).getByRole("alert")).toHaveText("The server cannot be reached.");
  await page.context().setOffline(false);
  await start(page).click();
  await page.waitForURL(/\/game\//);
});

test("the focus goes to a lost button's twin, or else to what held it", async ({ page }) => {
  await page.goto("/");
  await opener(page).focus();
  await opener(page).evaluate((button) => button.replaceWith(button.cloneNode(true)));
  await expect(opener(page)).toBeFocused();
  await opener(page).evaluate((button) => button.toggleAttribute("disabled"));
  await expect(opener(page).locator("..")).toBeFocused();
});
