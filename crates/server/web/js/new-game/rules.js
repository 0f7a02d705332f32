// Choosing the game, or a ruleset of one's own, and the position to start from.

import { el } from "../dom.js";
import { choices, field, fileButton } from "../forms.js";

/** @import { Ruleset } from "../types.js" */
/** @import { Answers } from "./dialog.js" */

const OWN = "own";
const MAX_RULESET_BYTES = 64 * 1024;
const EXAMPLE = 'base = "battle"\n\n[pieces]\nqueen = { hp = 4, attack = 9 }';

/**
 * @param {Ruleset[]} offered
 * @param {{game?: string, ruleset?: Ruleset, fen?: string}} start
 * @param {(error: Error) => void} onError
 */
export function rulesFields(offered, { game: name, ruleset, fen }, onError) {
  const known = offered.find((one) => (ruleset ? one.toml === ruleset.toml : one.name === name));
  /** @type {[string, string][]} */
  const options = offered.map((one) => [one.toml, one.builtin ? one.title : one.name]);
  const choice = choices(
    "Game",
    "game",
    [...options, [OWN, "Own rules"]],
    known?.toml ?? (ruleset ? OWN : ""),
  );

  const code = { class: "input code", spellcheck: "false", autocapitalize: "off", autocomplete: "off" };
  const toml = el(
    "textarea",
    { ...code, name: "toml", rows: 4, placeholder: EXAMPLE },
    !known && ruleset?.toml,
  );
  const upload = fileButton("Open a ruleset file…", {
    accept: ".toml,.txt",
    maxBytes: MAX_RULESET_BYTES,
    onError,
    onText(text) {
      toml.value = text;
      toml.dispatchEvent(new Event("input", { bubbles: true }));
    },
  });
  const own = el("div", { class: "field" }, field("Ruleset (TOML)", toml), upload);
  const adapt = () => {
    toml.required = Boolean(choice.querySelector(`[value=${OWN}]:checked`));
    own.hidden = !toml.required;
  };
  adapt();
  choice.addEventListener("input", adapt);

  const position = el("input", {
    ...code,
    name: "fen",
    value: fen,
    "aria-label": "Position (FEN)",
    placeholder: "4k(7)3/8/8/8/8/8/4P3/4K3 w",
  });
  return {
    game: el("div", { class: "stack" }, choice, own),
    custom: el("details", { open: Boolean(fen) }, el("summary", {}, "Start from a position (FEN)"), position),
  };
}

/** @param {Answers} answers */
export function rulesOf({ game, toml, fen }) {
  return { ruleset: game === OWN ? toml : game, fen };
}
