// The part of the static site's home page that says where things are kept, and moves them in and out.

import { el, find } from "../dom.js";
import { download } from "../download.js";
import { button } from "../ui/buttons.js";
import { counted, explained } from "../words.js";

/** @param {() => void} showGames Also called now, since the page may have been shown before this arrived. */
export async function showKeeping(showGames) {
  const status = el("p", { class: "notice", role: "status" });
  /** @param {(backup: typeof import("./backup.js")) => Promise<string>} work */
  const attempt = async (work) => {
    const outcome = await import("./backup.js").then(work).catch((error) => new Error(explained(error)));
    status.classList.toggle("error", outcome instanceof Error);
    status.textContent = outcome instanceof Error ? outcome.message : outcome;
    showGames();
  };
  const save = () =>
    attempt(async ({ exportAll }) => {
      download(await exportAll(), `hpchess-${new Date().toISOString().slice(0, 10)}.json`);
      return "";
    });
  const chooser = el("input", {
    type: "file",
    accept: ".json",
    hidden: true,
    "aria-label": "File to import",
  });
  chooser.addEventListener("change", () => {
    const [file] = chooser.files ?? [];
    chooser.value = "";
    if (file) attempt(async ({ importAll }) => inWords(await importAll(file)));
  });

  const risk = el("span");
  const words = [
    "Your games, designs, analyses and progress stay in this browser, and are sent nowhere. ",
    risk,
  ];
  const buttons = [
    button("Export everything", save, { symbol: "download" }),
    button("Import", () => chooser.click(), { symbol: "upload" }),
  ];
  find(".home", HTMLElement).append(
    el(
      "section",
      { class: "keeping card", "aria-labelledby": "keeping-title" },
      el(
        "div",
        {},
        el("h2", { id: "keeping-title" }, "Kept in this browser"),
        el("p", { class: "soft" }, ...words),
      ),
      el("div", { class: "keeping-buttons" }, ...buttons, chooser),
      status,
    ),
  );
  showGames();
  if (!(await navigator.storage?.persisted().catch(() => false))) {
    risk.textContent =
      "It has not promised to keep them: Safari clears a site after a week unused, unless it is installed.";
  }
}

/** @param {{game: number, design: number, analysis: number}} added */
function inWords({ game, design, analysis }) {
  const parts = [counted(game, "game"), counted(design, "design"), counted(analysis, "analysis", "analyses")];
  return `Imported. New here: ${parts.join(", ")}.`;
}
