// A ruleset's TOML, in and out.

import { readRuleset } from "../api.js";
import { el } from "../dom.js";
import { download } from "../download.js";
import { CODE, field, fileButton } from "../forms.js";
import { EXAMPLE, RULESET_FILES } from "../new-game/rules.js";
import { button, openDialog } from "../ui/buttons.js";
import { showProblem } from "../ui/workbench.js";
import { explained } from "../words.js";

/** @import { Design } from "./design.js" */

/** @param {Design} design */
export function fileButtons(design) {
  const save = button("Export", () => openExport(design).catch(showProblem), { symbol: "download" });
  design.watch(() => {
    save.disabled = Boolean(design.refusal);
  });
  return [button("Import", () => openImport(design), { symbol: "copy" }), save];
}

/**
 * @param {Design} design
 * @param {{text: string, error: unknown}} [refused] A ruleset to mend.
 */
export function openImport(design, refused) {
  const input = el("textarea", { ...CODE, rows: 9, placeholder: EXAMPLE }, refused?.text);
  const problem = el("p", { class: "notice error", role: "alert" }, refused && explained(refused.error));
  const onError = (/** @type {unknown} */ error) => problem.replaceChildren(explained(error));
  // It outlasts a refusal, so that a file mended here is still named after it.
  let fileName = "";
  const read = async () => {
    design.load((await readRuleset({ text: input.value, file_name: fileName })).ruleset);
    dialog.close();
  };
  const upload = fileButton("Open a file…", {
    ...RULESET_FILES,
    onError,
    onText(text, file) {
      input.value = text;
      fileName = file.name;
      read().catch(onError);
    },
  });
  input.addEventListener("input", () => problem.replaceChildren());
  const submit = button("Import the text", () => read().catch(onError), { kind: "primary" });
  const buttons = el("div", { class: "dialog-buttons" }, upload, submit);
  const content = el(
    "div",
    { class: "stack" },
    field("Paste its TOML, or open a file", input),
    problem,
    buttons,
  );
  const dialog = openDialog("Import a ruleset", content);
}

/** @param {Design} design */
async function openExport(design) {
  const ruleset = await design.accepted();
  if (!ruleset) return;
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
  openDialog("Export this ruleset", el("div", { class: "stack" }, text, use, save), "design-export");
}
