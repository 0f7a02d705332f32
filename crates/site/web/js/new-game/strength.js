// Choosing how well the engine plays.

import { el } from "../dom.js";
import { ELO, nextElo } from "../follower.js";
import { choices, field } from "../forms.js";

/** @import { Answers } from "./dialog.js" */

export const FOLLOW = "follow";
const BY_ELO = "elo";
const LEVELS = [
  "Just learning",
  "Very easy",
  "Easy",
  "Casual",
  "Steady",
  "Solid",
  "Sharp",
  "Strong",
  "Very strong",
  "Full strength",
];

/** @param {Answers} answers */
export function strengthField(answers) {
  const levels = LEVELS.map((_, index) => /** @type {[string, string]} */ ([`${index + 1}`, `${index + 1}`]));
  const level = choices(
    "Level",
    "level",
    [...levels, [FOLLOW, "Follow my results"], [BY_ELO, "Choose an Elo"]],
    answers.level,
  );
  const caption = el("span", { class: "level-name", "aria-hidden": "true" });
  level.firstElementChild?.append(caption);
  const number = { class: "input", type: "number", inputmode: "numeric", required: true, ...ELO };
  const elo = el(
    "fieldset",
    { class: "field" },
    field(
      `Elo, from ${ELO.min} to ${ELO.max} on our own scale`,
      el("input", { ...number, name: "elo", value: answers.elo }),
    ),
  );
  const element = el("div", { class: "stack strength" }, level, elo);

  /**
   * @param {Answers} now
   * @param {string} rules
   */
  const adapt = (now, rules) => {
    element.hidden = now.opponent !== "engine";
    // Disabled as well, or a bad number that is out of sight would block the form.
    elo.hidden = elo.disabled = element.hidden || now.level !== BY_ELO;
    const words =
      now.level === FOLLOW
        ? `Elo ${nextElo(rules)}, so that you win about half`
        : LEVELS[Number(now.level) - 1];
    caption.textContent = words ?? "";
    caption.hidden = !words;
  };
  return { element, adapt };
}

/**
 * @param {Answers} answers
 * @param {string} rules
 */
export function strengthOf({ opponent, level, elo }, rules) {
  if (opponent !== "engine") return {};
  if (level === FOLLOW) return { elo: nextElo(rules) };
  return level === BY_ELO ? { elo: Number(elo) } : { level: Number(level) };
}
