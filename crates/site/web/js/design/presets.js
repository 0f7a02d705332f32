// Starting from a preset.

import { el } from "../dom.js";
import { button } from "../ui/buttons.js";
import { rulesetTitle } from "../words.js";

/** @import { Design } from "./design.js" */

/** @param {Design} design */
export function presetButtons(design) {
  const buttons = design.presets.map((preset) => {
    const element = button(rulesetTitle(preset), () =>
      design.load(rulesetTitle(preset), { ruleset: preset }),
    );
    element.title = preset.preset?.description ?? "";
    design.watch(() => {
      element.ariaCurrent = String(design.isAccepted && design.ruleset.toml === preset.toml);
    });
    return element;
  });
  const label = el("span", { class: "soft" }, "Or start from a preset");
  return el("div", { class: "design-presets" }, label, ...buttons);
}
