// Driving the analysis page.

import { boardIn } from "./board-helpers.js";
import { expect } from "./fixtures.js";
import { press } from "./game-helpers.js";

export const mainLine = (page) => page.locator(".tree-row .san");
export const variations = (page) => page.locator(".tree-run .san");
export const current = (page) => page.locator(".tree [aria-current] .san");

/** Opens the page with the engine off, for the tests that have no use for it. */
export async function visitQuietly(page, address = "/analysis?variant=battle") {
  await page.addInitScript(() => localStorage.setItem("hpchess.analysis-engine", '{"isOn": false}'));
  await page.goto(address);
  await expect(page.locator(".analysis-about h1")).not.toBeEmpty();
}

export async function type(page, move) {
  await expect(boardIn(page)).not.toHaveClass(/premoving/);
  const field = page.getByRole("textbox", { name: "Type a move" });
  await field.fill(move);
  await field.press("Enter");
  await field.blur();
}

export async function typeLine(page, ...sans) {
  for (const san of sans) {
    await type(page, san);
    await expect(current(page)).toHaveText(san);
  }
}

export async function submitText(page, text) {
  await page.getByRole("textbox", { name: "PGN or FEN" }).fill(text);
  await page.getByRole("dialog").getByRole("button", { name: "Import" }).click();
}

export async function importText(page, text) {
  await press(page, "Import");
  await submitText(page, text);
  await expect(page.getByRole("dialog")).toHaveCount(0);
}

export async function upload(page, text) {
  await press(page, "Import");
  const file = { name: "games.pgn", mimeType: "text/plain", buffer: Buffer.from(text) };
  await page.locator('input[accept*=".pgn"]').setInputFiles(file);
}

export async function exported(page) {
  await press(page, "Export");
  const box = page.getByRole("textbox", { name: /PGN/ });
  await expect(box).not.toHaveValue("");
  const pgn = await box.inputValue();
  await press(page, "Close");
  return pgn.replace(/\s+/g, " ");
}
