// Choosing a clock.

import { el } from "../dom.js";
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
  const clock = choices("Clock (minutes + seconds a move)", "clock", options, answers.clock);

  const adapt = () => {
    // Disabled as well, or a bad number that is out of sight would block the form.
    other.hidden = other.disabled = !clock.querySelector("[value=other]:checked");
  };
  adapt();
  clock.addEventListener("input", adapt);
  return el("div", { class: "stack" }, clock, other);
}

/**
 * @param {Answers} answers
 * @returns {TimeControl | null}
 */
export function clockOf({ clock, minutes, increment }) {
  if (clock === "none") return null;
  const [initial, added] = (clock === "other" ? [minutes, increment] : clock.split("+")).map(Number);
  return { initial_ms: Math.round(initial * 60_000), increment_ms: Math.round(added * 1000) };
}
