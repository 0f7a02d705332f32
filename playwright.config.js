import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

/** If there is none, the first name, so that the launch fails and says what is missing. */
function onPath(...names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync) ?? names[0];
}

// The headless shell comes first: it opens a page in half the time.
const CHROMIUMS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"];
const STATIC = { isStatic: true, serviceWorkers: "block" };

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
      executablePath: process.env.CHROMIUM ?? onPath(...CHROMIUMS),
      args: ["--disable-gpu", "--disable-quic"],
    },
  },
  // A test is tagged @server if it needs a server or a second person, and @static if it needs the folder.
  projects: [
    { name: "server", testIgnore: "static-*.spec.js", grepInvert: /@static/ },
    {
      name: "static",
      // The first two open no site, and the last weighs a server's pages.
      testIgnore: ["report.spec.js", "words.spec.js", "weight.spec.js"],
      grepInvert: /@server/,
      use: STATIC,
    },
    {
      name: "firefox",
      grep: /@firefox/,
      use: {
        ...STATIC,
        browserName: "firefox",
        // An ordinary Firefox, through WebDriver BiDi.
        channel: "moz-firefox",
        launchOptions: {
          executablePath: process.env.FIREFOX ?? onPath("firefox-esr", "firefox"),
          // With no names and no proxy, it reaches only the tests' own host.
          firefoxUserPrefs: {
            "network.dns.disabled": true,
            "network.trr.mode": 5,
            "network.proxy.type": 0,
            "network.captive-portal-service.enabled": false,
          },
        },
      },
    },
  ],
});
