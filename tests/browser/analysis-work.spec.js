// Work on the analysis page is never lost or rewritten.

import {
  current,
  exported,
  importText,
  mainLine,
  submitText,
  type,
  typeLine,
  variations,
  visitQuietly,
} from "./analysis-helpers.js";
import { expect } from "./fixtures.js";
import { press, test } from "./game-helpers.js";
import { asReleased } from "./mixed-helpers.js";

const battle = (moves) => `[Variant "battle"]\n\n${moves}`;
const title = (page) => page.getByRole("heading", { level: 1 });
const importBox = (page) => page.getByRole("textbox", { name: "PGN or FEN" });

test("every change is undone and redone in order", async ({ page }) => {
  await visitQuietly(page);
  await importText(page, battle("1. e4 {Best.} e5 2. Nf3 {So.} *"));
  await page.keyboard.press("End");
  await page.getByRole("button", { name: "Delete", exact: true }).dblclick();
  await expect(mainLine(page)).toHaveText(["e4", "e5"]);
  await page.keyboard.press("Delete");
  await typeLine(page, "e5");
  await page.keyboard.press("2");
  await page.keyboard.press("c");
  await page.keyboard.type("Again");
  await page.keyboard.press("Escape");
  await expect(page.getByRole("group", { name: "Moves", exact: true })).toBeFocused();

  for (const step of ["Comment on 1… e5", "Mark 1… e5", "Play e5", "Delete 1… e5"]) {
    await press(page, `Undo: ${step}`);
  }
  await page.keyboard.press("Control+z");
  await expect(current(page)).toHaveText("Nf3");
  expect(await exported(page)).toContain("1. e4 {Best.} 1... e5 2. Nf3 {So.} *");
  await page.keyboard.press("z");
  await expect(mainLine(page)).toHaveCount(0);
  await page.keyboard.press("y");
  // A move that the tree has is no change, and costs nothing that was undone.
  await page.keyboard.press("Home");
  await typeLine(page, "e4");
  for (let step = 0; step < 5; step++) await page.keyboard.press("y");
  await page.reload();
  expect(await exported(page)).toContain("1. e4 {Best.} 1... e5 $1 {Again} *");
});

test("a finished game stays as it was played", async ({ page, server }) => {
  const fen = "4k(1)3/8/8/8/8/8/7P/R3K3 w";
  const { id, token } = await server.api("/games", { variant: "battle", opponent: "local", fen });
  await server.api(`/games/${id}/moves`, { ply: 0, move: "Ra7" }, token);
  await server.api(`/games/${id}/moves`, { ply: 1, move: "Ke7" }, token);
  await server.api(`/games/${id}/actions`, { type: "resign" }, token);
  await visitQuietly(page, `/analysis?game=${id}&ply=1`);
  await expect(current(page)).toHaveText("Ra7");
  await page.keyboard.press("End");
  await expect(page).toHaveURL(server.link(`/analysis?game=${id}`));
  await typeLine(page, "h3", "Kf7");
  await expect(page).toHaveURL(/fen=8%2FR4k/);
  await page.keyboard.press("m");
  await expect(page.locator(".analysis-notice p")).toHaveText("The game as played stays as it is.");
  await mainLine(page).last().click();
  await page.keyboard.press("Delete");
  const asPlayed = /\[Result "0-1"\].* 1\. Ra7 Ke7 \(1\.\.\. Ke7 2\. h3 Kf7\) 0-1/;
  expect(await exported(page)).toMatch(asPlayed);

  await press(page, "Change a copy");
  expect(await exported(page)).toContain("1. Ra7 Ke7 2. h3 Kf7 *");
  // Until the address has followed, going to the game's would be a reload.
  await expect(page).not.toHaveURL(/game=/);
  await visitQuietly(page, `/analysis?game=${id}`);
  expect(await exported(page)).toMatch(asPlayed);
});

test("a comment before a variation can be edited, and stays with its move", async ({ page }) => {
  await visitQuietly(page);
  await importText(page, battle("1. e4 e5 ({Sharp} 1... c5 {too}) *"));
  await variations(page).click({ button: "right" });
  const before = page.getByRole("textbox", { name: "Comment before 1… c5" });
  await expect(before).toHaveValue("Sharp");
  await before.fill("Sharper");
  expect(await exported(page)).toContain("1. e4 e5 ({Sharper} 1... c5 {too}) *");
  await press(page, "Promote");
  await expect(before).toHaveValue("Sharper");
  expect(await exported(page)).toContain("1. e4 c5 {Sharper} {too} (1... e5) *");
});

test("looking at other things pushes no imported game out of Saved", async ({ page }) => {
  await visitQuietly(page);
  await importText(page, `[White "Ann"]\n${battle("1. d4 *")}`);
  await page.evaluate(async () => {
    const { list } = await import(
      document.querySelector('script[src$="analysis/main.js"]').src.replace("main", "shelf")
    );
    const [imported] = JSON.parse(localStorage["hpchess.analyses"]);
    const look = (id, moves) => list({ ...imported, id, title: id, source: id, moves });
    for (let game = 0; game < 25; game++) look(`game ${game}`, 9);
    for (let link = 0; link < 25; link++) look(`link ${link}`, 0);
  });
  await visitQuietly(page, "/analysis?variant=hitpoint");
  await press(page, "Saved");
  await expect(page.getByRole("button", { name: /^game \d+/ })).toHaveCount(20);
  await page.getByRole("button", { name: /^Ann vs Black/ }).click();
  await expect(mainLine(page)).toHaveText(["d4"]);
});

test("Import keeps its text, names what is wrong there, and takes links", async ({ page, server }) => {
  await visitQuietly(page);
  await type(page, "Ke4");
  await expect(page.locator(".typed-error")).toHaveText(/^[^:]*king[^:]*$/i);
  await press(page, "Import");
  await submitText(page, "4k3/8/8/8/8/8/4K3 w");
  await expect(importBox(page)).toHaveAccessibleErrorMessage(/^(?!fen:).*ranks/i);
  await page.mouse.click(5, 400);
  await expect(importBox(page)).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(page.getByRole("button", { name: "Import" })).toBeFocused();

  await server.route(page, "/rulesets", (route) => route.abort(), { times: 1 });
  await press(page, "Import");
  await expect(page.getByRole("dialog").getByRole("alert")).toHaveText(server.unreachable);
  await expect(importBox(page)).toHaveValue("4k3/8/8/8/8/8/4K3 w");
  await submitText(page, "https://chess.example/puzzles");
  await expect(importBox(page)).toHaveAccessibleErrorMessage(/names no game/);
  const query = new URLSearchParams({ variant: "hitpoint", fen: "4k(7)3/8/8/8/8/8/8/4K3 w" });
  await submitText(page, `https://chess.example/analysis?${query}`);
  await expect(page.getByRole("meter", { name: "Black king's HP" })).toHaveText("7/30");

  const { id } = await server.api("/games", { variant: "battle", opponent: "engine", name: "Ann" });
  await press(page, "Import");
  await expect(importBox(page)).toHaveValue("");
  await submitText(page, server.link(`/game/${id}`));
  await expect(title(page)).toContainText("Ann");
});

test("the address and the exported link lead to the position on the board", async ({
  page,
  server,
  other,
}) => {
  await visitQuietly(
    page,
    `/analysis?${new URLSearchParams({ variant: "battle", fen: "4k(1)3/8/8/8/8/8/8/R3K3 w" })}`,
  );
  await typeLine(page, "Ra8", "Kd8", "Rxd8");
  await expect(page).toHaveURL(/fen=3R4/);
  await visitQuietly(other, page.url());
  await expect(other.locator(".story-ending")).toContainText("White wins");
  await page.reload();
  await expect(mainLine(page)).toHaveCount(3);

  await page.evaluate(() => {
    const meta = Object.assign(document.createElement("meta"), { name: "public-origin" });
    document.head.prepend(Object.assign(meta, { content: "https://chess.example" }));
  });
  await press(page, "Export");
  const link = `https://chess.example${server.href("/analysis")}${new URL(page.url()).search}`;
  await expect(page.getByRole("textbox", { name: "Link" })).toHaveValue(link);
});

test("an analysis that version 0.1 stored opens whole", async ({ page, server }) => {
  const pgn = battle("1. a3 (1. d4) e5 2. e4 *");
  const { games, game, nodes, ...rest } = await server.api("/pgn/read", { pgn });
  const [a3, e5, e4, d4] = nodes.map((node, index) => {
    return { ...node, id: index + 1, preface: [], comments: [], nags: [] };
  });
  const score = (cp) => ({ cp, mate: null, chances: Math.tanh(cp / 600) });
  a3.comments = ["Two\nlines", "[%eval -1.30] Mistake. d4 was better."];
  a3.nags = [2];
  a3.verdict = { ply: 0, score: score(-130), judgement: "mistake", best: { score: score(20), moves: [d4] } };
  // The game was resigned after e5, and e4 was explored from there.
  const tree = {
    ...rest,
    ruleset: asReleased(rest.ruleset),
    result: "0-1",
    reason: "resignation",
    nodes: [a3, e5, e4, d4],
    ended_at: 2,
    reviewing: false,
  };
  const entry = { id: "1-2", source: null, orientation: "white", title: "", opening: "", moves: 4 };
  await visitQuietly(page);
  await page.evaluate(
    async ([tree, entry]) => {
      const request = indexedDB.open("hpchess.analyses", 1);
      await new Promise((resolve) => request.addEventListener("success", resolve));
      const transaction = request.result.transaction("trees", "readwrite");
      transaction.objectStore("trees").put(tree, entry.id);
      await new Promise((resolve) => transaction.addEventListener("complete", resolve));
      localStorage["hpchess.analyses"] = JSON.stringify([entry]);
    },
    [tree, { ...entry, isEdited: true, revision: 3, seen: 0, at: 1 }],
  );
  await visitQuietly(page, "/analysis");
  await expect(page.locator(".review-move")).toHaveText("1. a3?Mistake: +0.2 to −1.3");
  await page.keyboard.press("c");
  await expect(page.getByRole("textbox", { name: "Comment on 1. a3" })).toHaveValue("Two\nlines");
  expect(await exported(page)).toContain(
    "1. a3 $2 {Two lines} {[%eval -1.30] Mistake. d4 was better.} (1. d4) 1... e5 (1... e5 2. e4) 0-1",
  );
});
