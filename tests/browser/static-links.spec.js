// Play by link.

import { deflateSync, inflateSync } from "node:zlib";
import { expect, movesOn, press, start, test, type } from "./static-helpers.js";

const gameIn = (link) => JSON.parse(inflateSync(Buffer.from(link.split("#moves=")[1], "base64url")));
const linkOf = (link, text) => link.replace(/#.*/, `#moves=${deflateSync(text).toString("base64url")}`);
const changed = (link, change) => linkOf(link, JSON.stringify({ ...gameIn(link), ...change }));

/** The link on show, once it holds what `isReady` looks for. */
async function linkOn(page, isReady) {
  const field = page.getByLabel("Link for your friend");
  await expect.poll(async () => Boolean(isReady(gameIn(await field.inputValue())))).toBe(true);
  return field.inputValue();
}

async function reply(page, move) {
  await type(page, move);
  const plies = await movesOn(page).count();
  return linkOn(page, ({ moves }) => moves.length === plies);
}

/** Through another page, since a new fragment alone would only start a reload. */
async function follow(page, link) {
  await page.goto("about:blank");
  await page.goto(link);
}

test("two browsers play a game by link, to an agreed draw", async ({ visitor }) => {
  const [ann, bob] = [await visitor(), await visitor()];
  await press(ann, "Invite a friend");
  await expect(ann.getByText("Clock (minutes")).toBeHidden();
  await ann.getByLabel("Your name").fill("<b>Ann</b>");
  await press(ann, "Start the game");
  const first = await reply(ann, "e4");
  await expect(ann.getByText("trusts your friend")).toBeVisible();
  for (const name of ["Hint", "Take back"]) await expect(ann.getByRole("button", { name })).toBeHidden();

  await bob.goto(`${first}.`);
  await expect(bob.locator('.player[data-color="white"]')).toContainText("<b>Ann</b>");
  expect(bob.url()).not.toContain("#");
  // Pasted into the tab that has the game open.
  await ann.goto(await reply(bob, "e5"));
  await expect(movesOn(ann)).toHaveText(["e4", "e5"]);
  await reply(ann, "Nf3");
  await press(ann, "Draw");
  await follow(bob, await linkOn(ann, ({ offer }) => offer));
  await press(bob, "Accept");
  await follow(ann, await linkOn(bob, ({ ending }) => ending));
  await expect(ann.locator(".ending")).toContainText("½");
  await expect(ann.getByRole("button", { name: "Rematch" })).toBeHidden();
});

test("an old link, one's own, or one with other moves loses nothing", async ({ visitor }) => {
  const [ann, bob] = [await visitor(), await visitor()];
  await start(ann, "Invite a friend");
  const first = await reply(ann, "e4");
  await follow(ann, first);
  await expect(ann.getByLabel("Link for your friend")).toBeVisible();
  await follow(bob, first);
  await reply(bob, "e5");
  for (const [link, message] of [
    [first, "an older one"],
    [changed(first, { moves: ["d2d4", "d7d5", "c2c4"] }), "other moves"],
  ]) {
    await follow(bob, link);
    await expect(bob.locator("#message")).toContainText(message);
    await expect(movesOn(bob)).toHaveText(["e4", "e5"]);
  }
});

test("a link that holds no sound game says why", async ({ visitor }) => {
  const [ann, bob] = [await visitor(), await visitor()];
  await start(ann, "Invite a friend");
  const link = await reply(ann, "e4");
  const [white] = gameIn(link).players;
  for (const [bad, why] of [
    [link.slice(0, -20), "cut short"],
    [linkOf(link, `${" ".repeat(2 << 20)}${JSON.stringify(gameIn(link))}`), "cut short"],
    [changed(link, { moves: ["e2e5"] }), "cannot reach e5"],
    [changed(link, { id: "../elsewhere" }), "no id"],
    [changed(link, { format: 2 }), "later version"],
    [changed(link, { players: [white, white] }), "not a game between friends"],
    [link.split("#")[0], "no such game"],
  ]) {
    await follow(bob, bad);
    await expect(bob.locator(".problem")).toContainText(why);
  }
});
