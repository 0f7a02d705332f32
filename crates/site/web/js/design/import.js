// Bringing a ruleset in: as TOML, as a file or as a link.

import { askRules, readRuleset } from "../api.js";
import { el } from "../dom.js";
import { CODE, field, fileButton } from "../forms.js";
import { linkedSetup } from "../links.js";
import { EXAMPLE, RULESET_FILES } from "../new-game/rules.js";
import { pastedQuery } from "../pasted-link.js";
import { button, openDialog } from "../ui/buttons.js";
import { keepInTab, recallInTab } from "../ui/kept-work.js";
import { oneAtATime } from "../ui/presses.js";
import { problemAt } from "../ui/workbench.js";
import { blamed } from "../words.js";

/** @import { Design, Source } from "./design.js" */

const TYPED = "design-import";

/**
 * A linked position becomes the start, and any other part of the query may fill the field that it names.
 * @param {URLSearchParams} query
 * @returns {Promise<Source | null>} Null if it names no game.
 */
export async function linkedSource(query) {
  const setup = linkedSetup(query);
  if (!setup) return null;
  const { ruleset } = await askRules({ ...setup, fen: undefined });
  return { ruleset, edits: { ...Object.fromEntries(query), ...(setup.fen && { start: setup.fen }) } };
}

/** Its text stays until it has been imported, however the dialog is closed, and over a reload. */
export class Importer {
  #design;
  #input = el("textarea", { ...CODE, rows: 8, placeholder: EXAMPLE }, recallInTab(TYPED));
  #problem = problemAt(this.#input);
  /** It outlasts a refusal, so that a file mended here is still named after it. */
  #fileName = "";
  #isTyped = Boolean(this.#input.value);
  /** @type {HTMLDialogElement | undefined} */
  #dialog;
  button = button("Import", () => this.open(), { symbol: "upload" });

  /** @param {Design} design */
  constructor(design) {
    this.#design = design;
    this.#input.addEventListener("input", () => this.#noteText());
  }

  open() {
    const upload = fileButton("Open a file…", {
      ...RULESET_FILES,
      onError: (error) => this.#complain(error),
      onText: (text, file) => this.#importFile(text, file.name),
    });
    const submit = button(
      "Import the text",
      oneAtATime(() => this.#importText()),
      { kind: "primary" },
    );
    const content = el(
      "div",
      { class: "stack" },
      field("Paste its TOML or a link to it, or open a file", this.#input),
      el(
        "div",
        { class: "dialog-foot" },
        this.#problem.element,
        el("div", { class: "dialog-buttons" }, upload, submit),
      ),
    );
    this.#dialog = openDialog("Import a ruleset", content, "design-import");
  }

  /**
   * Offers a refused ruleset for mending, unless it would take the place of typed text.
   * @param {string} text
   * @param {unknown} error
   * @param {string} [fileName]
   */
  offer(text, error, fileName = "") {
    if (this.#isTyped) return this.#complain(error, `${fileName || "The link"} was not opened. `);
    this.#input.value = text;
    this.#fileName = fileName;
    this.#complain(error);
  }

  async #importText() {
    const text = this.#input.value;
    const query = pastedQuery(text);
    try {
      const source = await (query ? linkedSource(query) : readRuleset({ text, file_name: this.#fileName }));
      if (!source) return this.#complain("this link holds no ruleset: use the one that Share gives");
      this.#load(source);
      if (this.#input.value !== text) return;
      this.#input.value = "";
      this.#noteText();
    } catch (error) {
      this.#complain(error, query ? "This link cannot be read, and may be cut short. " : "");
    }
  }

  /**
   * @param {string} text
   * @param {string} name
   */
  #importFile(text, name) {
    readRuleset({ text, file_name: name }).then(
      (source) => this.#load(source),
      (error) => this.offer(text, error, name),
    );
  }

  /** @param {Source} source */
  #load(source) {
    this.#design.load("Import", source);
    this.#problem.say();
    this.#dialog?.close();
  }

  #noteText() {
    this.#isTyped = Boolean(this.#input.value.trim());
    if (!this.#isTyped) this.#fileName = "";
    keepInTab(TYPED, this.#input.value);
    this.#problem.say();
  }

  /** @param {unknown} error */
  #complain(error, opening = "") {
    this.#problem.say(opening + blamed(error).reason);
  }
}
