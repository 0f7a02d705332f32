// Starting from a preset.

import { el } from "../dom.js";
import { button } from "../ui/buttons.js";
import { rulesetTitle } from "../words.js";

/** @import { Ruleset } from "../types.js" */
/** @import { Design } from "./design.js" */

/** @param {Design} design */
export function presetButtons(design) {
  /** @type {(() => void) | null} Brings back the designer's own numbers. */
  let restore = null;
  const undo = button("Undo", () => restore?.(), { kind: "quiet", symbol: "takeback" });
  undo.hidden = true;
  const start = (/** @type {Ruleset} */ preset) => {
    const { ruleset, draft, changes } = design;
    if (changes.length > 0 && !ruleset.preset) {
      undo.hidden = false;
      restore = () => {
        design.load(ruleset, draft);
        undo.hidden = true;
      };
    }
    design.load(preset);
  };
  const buttons = design.presets.map((preset) => {
    const element = button(rulesetTitle(preset), () => start(preset));
    element.title = preset.preset?.description ?? "";
    design.watch(() => {
      element.ariaCurrent = String(!design.refusal && design.ruleset.toml === preset.toml);
    });
    return element;
  });
  const label = el("span", { class: "soft" }, "Or start from a preset");
  return el("div", { class: "design-presets" }, label, ...buttons, undo);
}
