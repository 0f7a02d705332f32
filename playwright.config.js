import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

// The headless shell comes first: it opens a page in half the time.
const BROWSERS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"];
const folders = (process.env.PATH ?? "").split(delimiter);
const onPath = BROWSERS.flatMap((name) => folders.map((folder) => join(folder, name)));

export default defineConfig({
  testDir: "tests/browser",
  timeout: 90_000,
  expect: { timeout: 10_000 },
  forbidOnly: true,
  workers: 2,
  reporter: "list",
  use: {
    actionTimeout: 20_000,
    launchOptions: {
      executablePath: process.env.CHROMIUM ?? onPath.find(existsSync),
      args: ["--disable-gpu", "--disable-quic"],
    },
  },
  projects: [
    { name: "server", testIgnore: "static-*.spec.js", grepInvert: /@static/ },
    { name: "static", grepInvert: /@server/, use: { isStatic: true, serviceWorkers: "block" } },
  ],
});
