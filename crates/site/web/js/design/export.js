// A ruleset's TOML, written out.

import { readRuleset } from "../api.js";
import { el } from "../dom.js";
import { download } from "../download.js";
import { CODE } from "../forms.js";
import { button, openDialog } from "../ui/buttons.js";
import { oneAtATime } from "../ui/presses.js";
import { showProblem } from "../ui/workbench.js";

/** @import { Design } from "./design.js" */

/** @param {Design} design */
export function exportButton(design) {
  const open = oneAtATime(() => openExport(design).catch(showProblem));
  const element = button("Export", open, { symbol: "download" });
  design.watch(() => {
    element.disabled = !design.isAccepted;
  });
  return element;
}

/** @param {Design} design */
async function openExport(design) {
  await design.settled();
  const { ruleset, isAccepted } = design;
  if (!isAccepted) return;
  const { file } = await readRuleset({ text: ruleset.toml });
  const name = `${ruleset.name}.toml`;
  const text = el("textarea", { ...CODE, rows: 14, readonly: true, wrap: "off", "aria-label": "TOML" }, file);
  const use = el(
    "p",
    { class: "soft" },
    "In a terminal: ",
    el("code", {}, `hpchess play --variant ./${name}`),
  );
  const onClick = () => download(new Blob([file], { type: "application/toml" }), name);
  const save = button(`Download ${name}`, onClick, { kind: "primary", symbol: "download" });
  openDialog(
    "Export this ruleset",
    el("div", { class: "stack" }, text, use, el("div", { class: "dialog-foot stack" }, save)),
    "design-export",
  );
}
