// What a design's test looks like: under way, done, or not on offer.

import { requestFile } from "../api.js";
import { el, icon } from "../dom.js";
import { download } from "../download.js";
import { button } from "../ui/buttons.js";
import { fileLink } from "../ui/file-link.js";
import { oneAtATime } from "../ui/presses.js";
import { counted } from "../words.js";

/** @import { Design } from "./design.js" */
/**
 * @typedef {{games: number, white_wins: number, black_wins: number, draws: number, unfinished: number}} Results
 * @typedef {Results & {elapsed_ms: number, left_ms: number}} Progress
 * @typedef {{name: string, games: number, nodes: number, seed: number}} Setup
 * @typedef {Results & {setup: Setup, findings: string[], warnings: {message: string}[], doubt: string | null}} Report
 * @typedef {{id: string, report: Report}} Outcome
 */

/** @type {[keyof Results, string][]} */
const KINDS = [
  ["white_wins", "White won"],
  ["draws", "Drawn"],
  ["unfinished", "Unfinished"],
  ["black_wins", "Black won"],
];
const NO_RESULTS = { games: 0, white_wins: 0, black_wins: 0, draws: 0, unfinished: 0 };

/** @param {HTMLElement} cancel */
export function progressView(cancel) {
  const bar = el("progress", { max: 1, value: 0, "aria-label": "The test's progress" });
  const [games, left] = [el("b"), el("span", { class: "soft" })];
  const results = el("div");
  const pace = el("div", {}, el("p", {}, games, left), bar);
  /** @param {Progress | null} progress Null until the server has answered. */
  const show = (progress) => {
    bar.value = progress ? progress.elapsed_ms / (progress.elapsed_ms + progress.left_ms) : 0;
    games.textContent = counted(progress?.games ?? 0, "game");
    left.textContent = progress ? timeLeft(progress.left_ms) : "Starting…";
    results.replaceChildren(resultsBar(progress ?? NO_RESULTS));
  };
  return {
    element: el(
      "div",
      { class: "test-progress holds-focus", role: "group", "aria-label": "Test under way", tabindex: -1 },
      pace,
      cancel,
      results,
    ),
    show,
  };
}

/**
 * @param {Outcome} outcome
 * @param {(error: unknown) => void} onError
 */
export function outcomeView({ id, report }, onError) {
  const { name, games, nodes, seed } = report.setup;
  const saver = (/** @type {string} */ label, /** @type {string} */ file) => {
    const save = async () => download(await requestFile(`/balance/${id}/${file}`), `${name}-${file}`);
    const element = button(
      label,
      oneAtATime(() => save().catch(onError)),
      { symbol: "download" },
    );
    return Object.assign(element, { ariaLabel: `Download the ${label.toLowerCase()}` });
  };
  return [
    el("p", {}, el("b", {}, counted(report.games, "game")), ` at ${nodes.toLocaleString("en")} nodes a move`),
    resultsBar(report),
    ...report.warnings.map(({ message }) => el("p", { class: "notice" }, el("b", {}, "Warning. "), message)),
    ...(report.doubt ? [el("p", { class: "notice" }, report.doubt)] : []),
    el("ul", { "aria-label": "Findings" }, ...report.findings.map((finding) => el("li", {}, finding))),
    el(
      "div",
      { class: "action-grid" },
      fileLink(`/balance/${id}/report.html`, { class: "button wide" }, icon("graph"), "Open the full report"),
      saver("Report", "report.html"),
      saver("Games", "games.pgn"),
    ),
    el(
      "details",
      {},
      el("summary", { class: "soft" }, "Repeat it in a terminal"),
      el("p", { class: "soft" }, "Export the design, and run this. More games give narrower intervals."),
      el("code", {}, command(name, `--games ${games} --nodes ${nodes} --seed ${seed}`)),
    ),
  ];
}

/** @param {Design} design How to run the test that this server will not. */
export function elsewhere(design) {
  const code = el("code");
  design.watch(() => {
    code.textContent = command(design.ruleset.name, "--games 200");
  });
  const advice =
    "Tests are off on this server. Export the design, and run the same test on your own computer:";
  return [el("p", { class: "soft" }, advice), code];
}

/**
 * @param {string} name A ruleset's, which a shell takes as it is.
 * @param {string} options
 */
function command(name, options) {
  return `hpchess balance --variant ./${name}.toml ${options} --out runs/${name}`;
}

/** @param {Results} results */
function resultsBar(results) {
  const parts = KINDS.map(([kind]) => {
    const part = el("span", { class: kind });
    part.style.flexGrow = String(results[kind]);
    return part;
  });
  const key = KINDS.map(([kind, label]) =>
    el("div", { class: kind }, el("dt", {}, label), el("dd", {}, String(results[kind]))),
  );
  return el("div", { class: "test-results" }, el("div", {}, ...parts), el("dl", {}, ...key));
}

/** @param {number} milliseconds */
function timeLeft(milliseconds) {
  const seconds = Math.ceil(milliseconds / 1000);
  if (seconds === 0) return "Finishing…";
  return seconds < 60 ? `${seconds} s left` : `${Math.floor(seconds / 60)} min ${seconds % 60} s left`;
}
