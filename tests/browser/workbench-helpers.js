// What the tests of the editor and the design page share.

import { expect } from "./fixtures.js";

export const PHONE = { width: 360, height: 640 };

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const textbox = (page, name) => page.getByRole("textbox", { name, exact: true });
export const nameField = (page) => page.getByRole("textbox", { name: /^Name/ });
export const undoButton = (page) => page.getByRole("button", { name: /^Undo/ });

export async function messageOf(field) {
  return field.page().locator(`#${await field.getAttribute("aria-describedby")}`);
}

/** Types over a field, and expects it marked, with its text as typed and its message in view beside it. */
export async function expectFault(field, text, message) {
  await field.clear();
  await field.pressSequentially(text);
  await expect(await messageOf(field)).toContainText(message);
  await expect(field).toHaveAttribute("aria-invalid", "true");
  await expect(field).toHaveValue(text);
  await expect(await messageOf(field)).toBeInViewport({ ratio: 0.95 });
  await expect(field).toBeInViewport();
}
