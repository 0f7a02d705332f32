// Choosing a side and the engine's level: for whoever makes an embed, and for whoever plays in one.

/** @import { Color } from "../types.js" */
import { find } from "../dom.js";
import { choices } from "../forms.js";
import { COLORS } from "../sides.js";
import { capitalised } from "../words.js";
import { DEFAULT_LEVEL, LEVELS } from "./address.js";

/**
 * @param {string} sideLegend
 * @param {{side?: Color, level?: number}} chosen
 */
export function matchFields(sideLegend, { side = "white", level = DEFAULT_LEVEL }) {
  /** @type {(value: string) => [string, string]} */
  const option = (value) => [value, capitalised(value)];
  const sides = choices(sideLegend, "side", COLORS.map(option), side);
  const levels = choices("Engine's level", "level", LEVELS.map(option), String(level));
  const read = () => ({ side: /** @type {Color} */ (chosenIn(sides)), level: Number(chosenIn(levels)) });
  return { fields: [sides, levels], read };
}

/** @param {HTMLElement} row Of radio buttons. */
export function chosenIn(row) {
  return find(":checked", HTMLInputElement, row).value;
}
