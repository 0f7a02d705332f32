// Sharing and embedding. Each embed is framed by a page of another origin, with the line that Share gives.

import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { importText, mainLine, visitQuietly } from "./analysis-helpers.js";
import { boardIn, pieceOn, squareOf } from "./board-helpers.js";
import { expect, expectAccessible, startedGame } from "./fixtures.js";
import { test as base, buttonOn, press, visit } from "./game-helpers.js";
import { isInView, misfits } from "./layout-helpers.js";
import { SIEGE } from "./mixed-helpers.js";

/** Someone else's site, of one page. */
async function hostOf(body) {
  const http = createServer((_, response) => {
    response.setHeader("content-type", "text/html; charset=utf-8");
    response.end(`<!DOCTYPE html><link rel="icon" href="data:,"><body style="margin: 0">${body()}`);
  });
  await once(http.listen(0, "127.0.0.1"), "listening");
  return { url: `http://127.0.0.1:${http.address().port}/`, close: () => http.close().closeAllConnections() };
}

const test = base.extend({
  /** Opens a blog that holds some HTML, and gives its first frame. */
  blog: async ({ page, elsewhere }, use) => {
    let html = "";
    const host = await hostOf(() => html);
    elsewhere.push(host.url);
    await use(async (markup) => {
      html = markup;
      await page.goto(host.url);
      return page.frameLocator("iframe");
    });
    host.close();
  },
  /** Frames the embed that has these keys in its address. */
  framed: ({ blog, server }, use) =>
    use((keys) =>
      blog(
        `<iframe src="${server.link("/embed")}#${new URLSearchParams(keys)}" width="100%" height="540" style="border: 0"></iframe>`,
      ),
    ),
});

const PUZZLE = JSON.parse(readFileSync("crates/site/web/puzzles/battle.json", "utf8")).puzzles[0];
const PUZZLE_KEYS = {
  variant: "battle",
  fen: PUZZLE.fen,
  moves: [PUZZLE.last_move, ...PUZZLE.solution].join(" "),
  show: "puzzle",
};
const TALL = 'base = "chess"\nboard = "4x8"\nstart = "rnkr/pppp/4/4/4/4/PPPP/RNKR w - - 0 1"';
const WIDE = 'base = "chess"\nboard = "8x4"\nstart = "rn2k1nr/8/8/RN2K1NR w - - 0 1"\nrules.check = false';

const news = (embed) => embed.locator(".embed-news");
const openLink = (embed) => embed.getByRole("link", { name: "Open", exact: true });
const withRules = (path, ruleset) => `${path}?${new URLSearchParams({ ruleset })}`;

/** From a Share or Export dialog that is open. */
async function embedCode(page, ...choices) {
  await press(page, "Embed in a web page…");
  const dialog = page.getByRole("dialog", { name: "Embed code" });
  for (const name of choices) await dialog.getByRole("radio", { name, exact: true }).check();
  return dialog.getByRole("textbox").inputValue();
}

async function move(embed, uci) {
  await expect(squareOf(embed, uci.slice(0, 2))).toHaveClass(/movable/);
  for (const square of [uci.slice(0, 2), uci.slice(2, 4)]) await squareOf(embed, square).click();
}

test("a shared design opens as a game to try, and its link still imports", async ({ page, server }) => {
  await page.setViewportSize({ width: 360, height: 640 });
  await page.goto(withRules("/design", SIEGE));
  await press(page, "Share");
  const link = await page.getByRole("dialog").getByRole("textbox").inputValue();

  await page.goto(link);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("<b>Siege</b>");
  await expect(page.locator(".opening")).toContainText("<i>Ada</i>");
  await expect(page.locator(".opening")).toContainText("Archers & walls.");
  await expect(page.getByRole("navigation", { name: "Games" })).toBeHidden();
  await expect(buttonOn(page, "Play")).toBeInViewport({ ratio: 1 });
  await press(page, "Share");
  await expect(page.getByRole("dialog").getByRole("textbox")).toHaveValue(link);
  await page.keyboard.press("Escape");
  await press(page, "Play");
  await press(page, "Start the game");
  expect((await startedGame(page, server)).ruleset.label).toBe("<b>Siege</b>");

  await page.goto("/design");
  await press(page, "Import");
  await page.getByRole("dialog").getByRole("textbox").fill(link);
  await press(page, "Import the text");
  await expect(page).toHaveURL((url) => url.search === new URL(link).search);
});

test("on a phone the rules page's games take one row, with the current one in view", async ({ page }) => {
  await page.setViewportSize({ width: 320, height: 640 });
  await page.goto("/rules");
  const tabs = page.getByRole("navigation", { name: "Games" });
  await tabs.getByRole("link").last().click();
  await expect(tabs.getByRole("link").last()).toHaveAttribute("aria-current", "page");
  await expect(tabs.locator("[aria-current]")).toBeInViewport({ ratio: 0.9 });
  expect((await tabs.boundingBox()).height).toBeLessThan(60);
});

test("a design is played against the engine, with no game made and no storage used", async ({
  page,
  blog,
}) => {
  await page.goto(
    withRules("/design", `base = "battle"\ntitle = 'A "glass" <b> &amp; game'\nauthor = "Ada"`),
  );
  await press(page, "Share");
  await press(page, "Embed in a web page…");
  await expectAccessible(page);
  await page.getByRole("radio", { name: "1", exact: true }).check();
  const code = await page.getByRole("dialog").getByRole("textbox").inputValue();
  expect(code).toMatch(/^<iframe [^<>\n]+><\/iframe>$/);

  await page.addInitScript(() => {
    window.touched = [];
    for (const method of ["getItem", "setItem", "removeItem"]) {
      Storage.prototype[method] = (key) => void window.touched.push(key);
    }
    IDBFactory.prototype.open = (name) => window.touched.push(name);
  });
  const asked = [];
  page.on("request", (request) => asked.push(request.url()));
  const embed = await blog(code);
  await expect(page.locator("iframe")).toHaveAttribute("title", 'A "glass" <b> &amp; game: play the engine');
  await expect(embed.locator("header")).toContainText('A "glass" <b> &amp; gameBy Ada');
  await expect(news(embed)).toContainText("You have White, against the engine at level 1.");
  await move(embed, "e2e4");
  await expect(embed.locator(".move .san")).toHaveCount(2);
  await expect(news(embed)).toContainText("Your turn.");

  await press(embed, "First position");
  await move(embed, "d2d4");
  await expect(embed.locator(".move .san")).toHaveText(["d4", /./]);

  await press(embed, "New game");
  await embed.getByRole("radio", { name: "Black" }).check();
  await press(embed, "Start the game");
  await expect(boardIn(embed)).toHaveAttribute("data-orientation", "black");
  await expect(embed.locator(".move .san")).toHaveCount(1);
  await expect(news(embed)).toContainText("Your turn.");
  expect(await embed.locator("body").evaluate(() => window.touched)).toEqual([]);
  expect(asked.filter((url) => url.includes("/api/games"))).toEqual([]);

  const [tab] = await Promise.all([page.context().waitForEvent("page"), openLink(embed).click()]);
  await expect(tab.getByRole("heading", { level: 1 })).toHaveText('A "glass" <b> &amp; game');
});

test("an engine that does not answer is asked again, and a win is told", async ({ page, server, framed }) => {
  const refusal = { status: 503, json: { code: "busy", error: "the engine is busy" } };
  await server.route(page, "/reply", (route) => route.fulfill(refusal), { times: 1 });
  const embed = await framed({
    variant: "chess",
    fen: "7k/8/6K1/8/8/8/8/R7 b - - 0 1",
    side: "white",
    show: "play",
  });
  await expect(news(embed)).toHaveText("The engine has not moved. The engine is busy.");
  await press(embed, "Try again");
  await move(embed, "a1a8");
  await expect(news(embed)).toContainText("You won!");
  await expect(boardIn(embed).locator(".movable")).toHaveCount(0);
});

test("a game from Share is stepped through by button, key and move list", async ({ page, server, blog }) => {
  const game = await server.api("/games", { variant: "battle", opponent: "local" });
  for (const [ply, move] of ["e2e4", "d7d5", "e4d5"].entries()) {
    await server.api(`/games/${game.id}/moves`, { ply, move }, game.token);
  }
  await server.api(`/games/${game.id}/actions`, { type: "resign" }, game.token);
  await visit(page, `/game/${game.id}#seat=${game.token}`);
  await press(page, "Share");
  const code = await embedCode(page);
  expect(code).not.toContain(game.id);

  const embed = await blog(code);
  await expect(embed.locator("header")).toContainText("1–0");
  await press(embed, "Next move");
  await expect(news(embed)).toContainText("1. e4");
  await page.keyboard.press("ArrowRight");
  await expect(news(embed)).toContainText("1… d5");
  await embed.locator(".move").nth(2).click();
  await expect(news(embed)).toContainText("1–0");
  await page.keyboard.press("Home");
  await expect(pieceOn(embed, "e2")).toBeVisible();
  await expect(boardIn(embed).locator(".movable")).toHaveCount(0);
  await squareOf(embed, "g1").click();
  await expect(embed.locator(".piece-card")).toContainText("White knight");
  await press(embed, "Rules");
  await expect(embed.getByRole("dialog")).toContainText("Full rules");
});

test("with no server, Share links to a view of the moves", { tag: "@static" }, async ({
  page,
  server,
  other,
}) => {
  const game = await server.api("/games", { variant: "battle", opponent: "local" });
  await server.api(`/games/${game.id}/moves`, { ply: 0, move: "e2e4" });
  await visit(page, `/game/${game.id}`);
  await press(page, "Share");
  await other.goto(await page.getByLabel("Link to view the game").inputValue());
  await expect(other.locator(".move .san")).toHaveText(["e4"]);
});

test("Export embeds a line with its players, or one position", async ({ page, blog }) => {
  await visitQuietly(page);
  await importText(page, '[Variant "chess"]\n[White "<i>Ann</i>"]\n[Black "Bob"]\n\n1. f3 e5 2. g4 Qh4# 0-1');
  await mainLine(page).nth(1).click();
  await press(page, "Export");
  const line = await embedCode(page);
  await page.getByRole("radio", { name: "Position" }).check();
  const position = await page.getByRole("dialog").getByRole("textbox").inputValue();

  const embed = await blog(line);
  await expect(embed.getByRole("heading")).toHaveText("<i>Ann</i> vs Bob");
  await expect(news(embed)).toContainText("1… e5");
  await press(embed, "Latest position");
  await expect(news(embed)).toContainText(/2… Qh4# · 0–1 .*mate/i);
  await blog(position);
  await expect(pieceOn(embed, "e5")).toBeVisible();
  await expect(embed.locator(".move")).toHaveCount(0);
});

test("Open takes a game to the analysis page, and so does a pasted embed's link", async ({
  page,
  server,
}) => {
  const keys = {
    variant: "battle",
    fen: "4k2r/8/8/8/R7/8/8/4K3 b",
    moves: "h8h7 a4a8 e8e7",
    ply: 2,
    show: "game",
  };
  const link = `${server.link("/embed")}#${new URLSearchParams(keys)}`;
  await page.goto(link);
  await page.goto(await openLink(page).evaluate(({ href }) => href));
  await expect(mainLine(page)).toHaveText([/^Rh7/, /^Ra8/, /^Ke7/]);
  await expect(page.locator(".tree [aria-current] .san")).toHaveText(/^Ra8/);
  await importText(page, link.replace("http://", "").replace("+e8e7", ""));
  await expect(mainLine(page)).toHaveCount(2);
});

test("the editor's position takes moves for both sides, typed or by key", async ({ page, blog }) => {
  const fen = "4k(7)3/8/8/8/R7/8/8/4K3 w - - 0 1";
  await page.goto(`/editor?${new URLSearchParams({ variant: "battle", fen, side: "black" })}`);
  await expect(page.getByRole("status")).toContainText("Ready to play");
  await press(page, "Share");
  const embed = await blog(await embedCode(page));
  await expect(boardIn(embed)).toHaveAttribute("data-orientation", "black");
  await expect(embed.getByRole("meter", { name: "Black king's HP" })).toContainText("7/");
  await squareOf(embed, "a4").press("Enter");
  for (const key of ["ArrowDown", "Enter"]) await page.keyboard.press(key);
  await expect(news(embed)).toContainText("Black to move.");
  await embed.getByRole("textbox").fill("Ke7");
  await page.keyboard.press("Enter");
  await expect(embed.locator(".move .san")).toHaveText(["Ra5", "Ke7"]);
  await expect(openLink(embed)).toHaveAttribute("href", /analysis\/?\?variant=battle&fen=8%2F4k/);
});

test("a puzzle is tried, hinted and solved, and leaves progress alone", async ({ page, blog }) => {
  await page.goto(`/puzzles?variant=battle&id=${PUZZLE.id}`);
  await expect(page.locator(".move .san")).toHaveCount(1);
  await press(page, "Share");
  const embed = await blog(await embedCode(page));
  await expect(news(embed)).toContainText("Black to play and win in 2.");
  await move(embed, "g4g3");
  await expect(news(embed)).toContainText("That's not it.");
  await press(embed, "Try again");
  await press(embed, "Hint");
  await expect(news(embed)).toContainText("Hint: use the king on e6.");
  await press(embed, "Solution");
  await press(embed, "Start over");
  await expect(news(embed)).toContainText("Black to play and win in 2.");
  await move(embed, PUZZLE.solution[0]);
  await move(embed, PUZZLE.solution[2]);
  await expect(news(embed)).toContainText("Solved!");

  await page.goto(await openLink(embed).evaluate(({ href }) => href));
  await expect(page.locator('.puzzle-grid [aria-current="page"]')).toHaveText("1");
  await expect(page.locator('.puzzle-grid [aria-current="page"]')).toHaveAttribute("data-status", "new");
});

test("a puzzle from one's own file has an embed, and no link", async ({ page, blog }) => {
  await page.goto("/puzzles");
  await expect(page.locator(".move .san")).toHaveCount(1);
  const file = { format: 1, ruleset: 'base = "battle"\ntitle = "Mine"', puzzles: [PUZZLE] };
  const upload = {
    name: "mine.json",
    mimeType: "application/json",
    buffer: Buffer.from(JSON.stringify(file)),
  };
  await page.locator("[type=file]").setInputFiles(upload);
  await expect(page).toHaveURL(/set=file/);
  await press(page, "Share");
  await expect(page.getByRole("dialog")).toContainText("it has no link");
  const embed = await blog(await embedCode(page));
  await expect(embed.locator("header")).toContainText("Puzzle: win in 2Mine");
  await expect(openLink(embed)).toHaveAttribute("href", /analysis/);
});

test("every view fits the height that Share gives it, from 320 px up @thorough", async ({
  page,
  blog,
  framed,
}) => {
  const expectFits = async (embed, what) => {
    await expect(news(embed)).not.toBeEmpty();
    for (const width of [320, 500, 640, 1280]) {
      await page.setViewportSize({ width, height: 700 });
      const where = `${what} at ${width}`;
      await expect.poll(() => embed.locator("body").evaluate(misfits), where).toEqual([]);
      for (const part of [boardIn(embed), embed.locator(".embed-controls"), openLink(embed)]) {
        await expect.poll(() => part.evaluate(isInView), where).toBe(true);
      }
      const spill = ({ scrollHeight, clientHeight }) => scrollHeight - clientHeight;
      for (const part of [embed.locator("html"), news(embed)])
        expect(await part.evaluate(spill), where).toBe(0);
      expect((await squareOf(embed, "a1").boundingBox()).width, where).toBeGreaterThanOrEqual(39);
    }
  };
  for (const ruleset of ['base = "battle"', 'base = "hitpoint"', SIEGE, TALL, WIDE]) {
    await page.goto(withRules("/rules", ruleset));
    await press(page, "Share");
    await expectFits(await blog(await embedCode(page)), ruleset.slice(0, 30));
  }
  await expectFits(await framed(PUZZLE_KEYS), "a puzzle");
  const names = { white: "W".repeat(40), black: "M".repeat(40) };
  await expectFits(await framed({ variant: "battle", moves: "e2e4", ...names, show: "game" }), "a game");
});

test("an embed follows light and dark, unless its link chooses", async ({ page, framed }) => {
  const [LIGHT, DARK] = ["rgb(255, 255, 255)", "rgb(38, 35, 32)"];
  const embed = await framed({ variant: "battle", show: "position" });
  await expect(embed.locator("#embed")).toHaveCSS("background-color", LIGHT);
  await page.emulateMedia({ colorScheme: "dark" });
  await expect(embed.locator("#embed")).toHaveCSS("background-color", DARK);
  await framed({ variant: "battle", theme: "light", show: "position" });
  await expect(boardIn(embed)).toBeVisible();
  await expect(embed.locator("#embed")).toHaveCSS("background-color", LIGHT);
});

test("each view is accessible, and a new fragment opens another", async ({ page }) => {
  const views = [
    [{ variant: "battle", moves: "e2e4", show: "game" }, "White to move."],
    [{ variant: "battle", show: "play" }, "Your turn."],
    [PUZZLE_KEYS, "Black to play"],
  ];
  for (const [keys, words] of views) {
    await page.goto(`/embed#${new URLSearchParams(keys)}`);
    await expect(news(page)).toContainText(words);
    await expectAccessible(page);
  }
});

test("a game too long for a server's headers opens", async ({ framed }) => {
  const moves = "g1f3 g8f6 f3g1 f6g8 ".repeat(2000);
  const ruleset = 'base = "chess"\n[rules]\nrepetition = false\nquiet_moves = "off"';
  const embed = await framed({ ruleset, moves, ply: 99999, show: "game" });
  await expect(news(embed)).toContainText("4000… Ng8", { timeout: 30_000 });
});

test("a bad or cut link says what is wrong", async ({ page, blog, framed }) => {
  const faults = [
    [{}, "cut short or mistyped"],
    [{ variant: "go", show: "play" }, "go"],
    [{ variant: "battle", fen: "8/8", show: "position" }, "FEN: "],
    [{ variant: "battle", moves: "e2e4 e2e4", show: "game" }, "Half-move 2: "],
    [{ variant: "battle", level: "11", show: "play" }, '"level" must be one of'],
    [{ variant: "battle", ply: "-1", show: "game" }, '"ply" must be a whole number'],
    [{ variant: "battle", show: "puzzle" }, "A puzzle has from 2"],
    [{ variant: "battle", moves: "e2e4 e7e5", show: "puzzle" }, "This puzzle cannot be played"],
  ];
  for (const [keys, words] of faults)
    await expect((await framed(keys)).getByRole("alert")).toContainText(words);

  await page.goto(`/puzzles?variant=battle&id=${PUZZLE.id}`);
  await expect(page.locator(".move .san")).toHaveCount(1);
  await press(page, "Share");
  await press(page, "Embed in a web page…");
  const link = await page.getByRole("link", { name: "Preview" }).getAttribute("href");
  for (const lost of [1, 17, 60]) {
    const embed = await blog(`<iframe src="${link.slice(0, -lost)}"></iframe>`);
    await expect(embed.getByRole("alert")).toContainText("cut short or mistyped");
  }
});

test("no other page can be framed", async ({ browser, server, isStatic }) => {
  // A page of its own, since a server's refusal is logged as an error.
  const page = await browser.newPage();
  const game = await server.api("/games", { variant: "battle", opponent: "local" });
  const paths = ["/", `/game/${game.id}`, "/learn", "/puzzles", "/analysis", "/editor", "/design", "/rules"];
  const frames = [...paths, "/embed#variant=battle&show=play"].map(
    (path) => `<iframe src="${server.link(path)}"></iframe>`,
  );
  const host = await hostOf(() => frames.join(""));
  await page.goto(host.url, { waitUntil: "commit" });
  await expect(boardIn(page.locator("iframe").last().contentFrame())).toBeVisible();
  for (const [index, path] of paths.entries()) {
    const frame = page.mainFrame().childFrames()[index];
    if (isStatic)
      await expect(frame.locator("body"), path).toHaveText(/^This page of hpchess cannot be shown/);
    else await expect.poll(() => frame.url(), path).toMatch(/^chrome-error:/);
  }
  await page.close();
  host.close();
});
