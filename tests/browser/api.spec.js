import { expect, test } from "./fixtures.js";

test("a proxy's own refusal is put in words @server", async ({ page }) => {
  await page.route("**/api/refused/*", (route) => {
    const status = Number(route.request().url().slice(-3));
    return route.fulfill({ status, contentType: "text/html", body: "<h1>No</h1>" });
  });
  await page.goto("/rules");
  const errors = await page.evaluate(async () => {
    const { request } = await import("/assets/js/api.js");
    const refusal = (status) =>
      request(`/refused/${status}`).catch(({ code, message }) => `${code}: ${message}`);
    return Promise.all([401, 403, 413, 429, 502].map(refusal));
  });
  expect(errors).toEqual([
    "forbidden: this site needs you to sign in again: reload the page",
    "forbidden: the proxy in front of the server refused this",
    "too-large: this is too large for the proxy in front of the server",
    "rate-limited: too many requests: wait a moment",
    "offline: the server cannot be reached",
  ]);
});
