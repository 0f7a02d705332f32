// Choosing the game, or a ruleset of one's own, and the position to start from.

import { readRuleset } from "../api.js";
import { el } from "../dom.js";
import { CODE, choices, complainAt, field, fileButton } from "../forms.js";
import { pageLink } from "../links.js";
import { pastedQuery } from "../pasted-link.js";
import { blamed } from "../words.js";

/** @import { Ruleset } from "../types.js" */
/** @import { Answers } from "./dialog.js" */

const OWN = "own";
export const RULESET_FILES = { accept: ".toml,.txt", maxBytes: 64 * 1024 };
/** A longer text might not fit in an address. */
const MAX_LINKED_CHARS = 1500;
export const EXAMPLE = 'base = "battle"\n\n[pieces]\nqueen = { hp = 4, attack = 9 }';

/**
 * @param {Ruleset[]} offered
 * @param {{game?: string, ruleset?: Ruleset, fen?: string}} start
 */
export function rulesFields(offered, { game: name, ruleset, fen }) {
  const known = offered.find((one) => (ruleset ? one.toml === ruleset.toml : one.name === name));
  /** @type {[string, string][]} */
  const options = offered.map((one) => [one.toml, one.label]);
  const choice = choices(
    "Game",
    "game",
    [...options, [OWN, "Own rules"]],
    known?.toml ?? (ruleset ? OWN : ""),
  );

  const toml = el(
    "textarea",
    { ...CODE, name: "toml", rows: 4, placeholder: EXAMPLE },
    !known && ruleset?.toml,
  );
  const design = el("a", {}, "Design one in a form");
  const relink = () => {
    const fits = toml.value.trim() && toml.value.length <= MAX_LINKED_CHARS;
    design.href = pageLink(fits ? `/design?${new URLSearchParams({ ruleset: toml.value })}` : "/design");
  };
  relink();
  toml.addEventListener("input", () => {
    const link = pastedQuery(toml.value);
    const named = offered.find((one) => one.name === link?.get("variant"));
    toml.value = link?.get("ruleset") ?? named?.toml ?? toml.value;
    relink();
  });
  const tools = el("div", { class: "own-tools" }, uploadButton(toml), design);
  const own = el("div", { class: "field" }, field("Ruleset (TOML)", toml), tools);
  const about = el("p", { class: "soft" });
  const adapt = () => {
    const chosen = offered[[...choice.querySelectorAll("input")].findIndex((radio) => radio.checked)];
    about.textContent = chosen?.preset ? `${chosen.blurb?.replace(/\.?$/, ".")} ${chosen.credit}` : "";
    about.hidden = !chosen?.preset;
    toml.required = Boolean(choice.querySelector(`[value=${OWN}]:checked`));
    own.hidden = !toml.required;
  };
  adapt();
  choice.addEventListener("input", adapt);

  const position = el("input", {
    ...CODE,
    name: "fen",
    value: fen,
    "aria-label": "Position (FEN)",
    placeholder: "4k(7)3/8/8/8/8/8/4P3/4K3 w",
  });
  position.addEventListener("input", () => {
    position.value = pastedQuery(position.value)?.get("fen") ?? position.value;
  });
  return {
    game: el("div", { class: "stack games" }, choice, about, own),
    custom: el("details", { open: Boolean(fen) }, el("summary", {}, "Start from a position (FEN)"), position),
  };
}

/** @param {HTMLTextAreaElement} toml */
function uploadButton(toml) {
  const onError = (/** @type {unknown} */ error) => complainAt(toml, blamed(error).reason);
  const fill = (/** @type {string} */ text) => {
    toml.value = text;
    toml.dispatchEvent(new Event("input", { bubbles: true }));
  };
  return fileButton("Open a ruleset file…", {
    ...RULESET_FILES,
    onError,
    // What the server gives back holds the name, even one that only the file's name gave.
    onText: (text, file) =>
      readRuleset({ text, file_name: file.name }).then(
        ({ ruleset }) => fill(ruleset.toml),
        (error) => {
          fill(text);
          onError(error);
        },
      ),
  });
}

/** @param {Answers} answers */
export function rulesOf({ game, toml, fen }) {
  return { ruleset: game === OWN ? toml : game, fen };
}
