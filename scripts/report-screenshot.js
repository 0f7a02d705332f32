// Takes the designer's guide's picture of a report. Run it from the project's root, after `npm ci` and:
//   hpchess balance --variant battle --out runs/battle
//   node scripts/report-screenshot.js runs/battle/report.html

import { pathToFileURL } from "node:url";
import { chromium } from "@playwright/test";
import config from "../playwright.config.js";

const [report] = process.argv.slice(2);
if (!report) throw new Error("usage: node scripts/report-screenshot.js REPORT.html");

const browser = await chromium.launch(config.use.launchOptions);
try {
  const page = await browser.newPage({ viewport: { width: 1040, height: 800 } });
  await page.goto(pathToFileURL(report).href);
  const last = await page.locator("#fairness-and-endings").boundingBox();
  const clip = { x: 0, y: 0, width: 1040, height: last.y + last.height + 16 };
  await page.screenshot({ path: "docs/designers/report.png", fullPage: true, clip });
} finally {
  await browser.close();
}
