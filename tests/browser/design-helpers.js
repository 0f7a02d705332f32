// What the tests of the design page share.

import { expect } from "./fixtures.js";
import { button } from "./workbench-helpers.js";

export const section = (page, name) => page.getByRole("region", { name, exact: true });
export const radio = (scope, name) => scope.getByRole("radio", { name, exact: true });
export const betzaField = (page) => page.getByRole("textbox", { name: "In Betza notation" });
/** A square of the piece editor, such as "2 ahead 1 right", or of the board editor, such as "c3". */
export const gridButton = (page, place) => page.getByRole("button", { name: new RegExp(`^${place}:`) });

export async function openGallery(page) {
  await page.getByRole("heading", { name: "Gallery" }).click();
  await expect(page.getByRole("list", { name: "Games" })).toBeVisible();
}

export async function startFrom(page, title) {
  await openGallery(page);
  await button(page, title).click();
}

/** The design in the address, as the server reads it. */
export async function designed(page, server) {
  const { ruleset, variant } = Object.fromEntries(new URL(page.url()).searchParams);
  return (await server.api("/position", { ruleset, variant })).ruleset;
}
