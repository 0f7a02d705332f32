// Choosing a clock.

import { el, find } from "../dom.js";
import { choices, field } from "../forms.js";

/** @import { TimeControl } from "../types.js" */
/** @import { Answers } from "./dialog.js" */

/** Games here run two or three times as long as in chess, so each of these has an increment. */
const PRESETS = ["3+2", "5+3", "10+5", "15+10"];

/** @param {Answers} answers */
export function clockField(answers) {
  /** @type {[string, string][]} */
  const options = [
    ["none", "None"],
    ...PRESETS.map((name) => /** @type {[string, string]} */ ([name, name])),
    ["other", "Other"],
    ["days", "Days"],
  ];
  const number = { class: "input", type: "number", inputmode: "decimal", required: true, max: 180 };
  const inputs = [
    el("input", { ...number, name: "minutes", min: 0.25, step: 0.25, value: answers.minutes }),
    el("input", { ...number, name: "increment", min: 0, value: answers.increment }),
  ];
  const other = el(
    "fieldset",
    { class: "field pair" },
    field("Minutes each", inputs[0]),
    field("Seconds added a move", inputs[1]),
  );
  const daysInput = el("input", { ...number, name: "days", min: 1, max: 14, value: answers.days });
  const days = el("fieldset", { class: "field" }, field("Days for each move (1 to 14)", daysInput));
  const clock = choices("Clock (minutes + seconds a move)", "clock", options, answers.clock);
  const option = (/** @type {string} */ value) => find(`[value=${value}]`, HTMLInputElement, clock);

  /** @param {boolean} hasDays Whether there is an opponent who may take days. */
  const adapt = (hasDays) => {
    find("label:has([value=days])", HTMLElement, clock).hidden = !hasDays;
    if (!hasDays && option("days").checked) option("none").checked = true;
    // Disabled as well, or a bad number that is out of sight would block the form.
    other.hidden = other.disabled = !option("other").checked;
    days.hidden = days.disabled = !option("days").checked;
  };
  return { element: el("div", { class: "stack" }, clock, other, days), adapt };
}

/**
 * @param {Answers} answers
 * @returns {Partial<TimeControl> | null}
 */
export function clockOf({ clock, minutes, increment, days }) {
  if (clock === "none") return null;
  if (clock === "days") return { days_per_move: Number(days) };
  const [initial, added] = (clock === "other" ? [minutes, increment] : clock.split("+")).map(Number);
  return { initial_ms: Math.round(initial * 60_000), increment_ms: Math.round(added * 1000) };
}
