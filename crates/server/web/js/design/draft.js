// A ruleset as the form holds it: one text for each field, which the rules may yet refuse.

import { ROLES } from "../sides.js";
import { numberFault, numberIn } from "../ui/number-field.js";
import { capitalised } from "../words.js";

/** @import { Ruleset } from "../types.js" */
/** @import { Range } from "../ui/number-field.js" */
/** @typedef {Record<string, string>} Faults What is wrong with each refused field, by its key. */
/**
 * @typedef {Record<string, string>} Draft By dotted TOML key, such as "pieces.king.hp". What is blank is left to the
 *   base game.
 */

/**
 * @typedef {object} Switch
 * @property {"heal" | "fatigue" | "retaliation" | "stand_moves" | "quiet_moves"} key
 * @property {string} label
 * @property {string} help
 * @property {Range} [range]
 * @property {[string, string][]} [options]
 */

/** What the rules call a ruleset that has no name. */
export const UNNAMED = "custom";
/** The value of a rule that the base game does without. */
export const OFF = "off";

/** @type {Record<Ruleset["variant"], Switch[]>} */
export const SWITCHES = {
  hitpoint: [
    {
      key: "heal",
      label: "Heal",
      help: "The HP that a healer gives a neighbour.",
      range: { min: 0, max: 99 },
    },
    {
      key: "fatigue",
      label: "Fatigue",
      help: "The HP that a piece pays to heal, or to move without attacking.",
      range: { min: 0, max: 99 },
    },
  ],
  battle: [
    {
      key: "retaliation",
      label: "Retaliation",
      help: "When a survivor strikes back. In reach: only if it could attack that square without turning.",
      options: [
        ["always", "Always"],
        ["in-reach", "In reach"],
        ["never", "Never"],
      ],
    },
    {
      key: "stand_moves",
      label: "The stand",
      help: "The moves that each of two lone kings gets before the one with more HP wins.",
      range: { min: 1, max: 500 },
    },
    {
      key: "quiet_moves",
      label: "Quiet moves",
      help: "After this many each with no attack or pawn move, the king with more HP wins. Off is no limit.",
      range: { min: 1, max: 500 },
    },
  ],
};

/**
 * @param {Ruleset} base
 * @returns {Record<string, {label: string, range?: Range}>} By key, in the form's order.
 */
export function fieldsOf({ pieces, variant }) {
  return Object.fromEntries([
    ["name", { label: "Name" }],
    ...ROLES.flatMap((role) => [
      [`pieces.${role}.hp`, { label: `${capitalised(pieces[role].name)} HP`, range: { min: 1, max: 99 } }],
      [
        `pieces.${role}.attack`,
        { label: `${capitalised(pieces[role].name)} attack`, range: { min: 0, max: 99 } },
      ],
    ]),
    ...SWITCHES[variant].map((rule) => [`rules.${rule.key}`, rule]),
    ["start", { label: "FEN" }],
  ]);
}

/**
 * @param {Ruleset} ruleset
 * @param {Ruleset} base
 * @returns {Draft}
 */
export function draftOf(ruleset, base) {
  const { name, builtin, preset, start, pieces, variant } = ruleset;
  return Object.fromEntries([
    ["name", builtin || preset || name === UNNAMED ? "" : name],
    ...ROLES.flatMap((role) => [
      [`pieces.${role}.hp`, String(pieces[role].hp)],
      [`pieces.${role}.attack`, String(pieces[role].attack)],
    ]),
    ...SWITCHES[variant].map(({ key }) => [`rules.${key}`, String(ruleset[key] ?? "")]),
    ["start", start === base.start ? "" : start],
  ]);
}

/**
 * @param {Draft} draft
 * @param {Draft} other
 * @returns {Draft} The fields of the first that the other does not share.
 */
export function differences(draft, other) {
  return Object.fromEntries(Object.entries(draft).filter(([key, text]) => text !== other[key]));
}

/**
 * What the draft changes in the base game, with each number written plainly. A refused number stands as its largest,
 * so that no wound in the start is blamed for it.
 * @param {Draft} draft
 * @param {Ruleset} base
 * @returns {{settings: Draft, faults: Faults}}
 */
export function settingsOf(draft, base) {
  const defaults = draftOf(base, base);
  /** @type {Draft} */
  const settings = {};
  /** @type {Faults} */
  const faults = {};
  for (const [key, { label, range }] of Object.entries(fieldsOf(base))) {
    const text = draft[key].trim();
    const word = range && !defaults[key] ? OFF : undefined;
    if (!text || text.toLowerCase() === word) continue;
    const number = range && numberIn(text, range);
    if (range && number === null) faults[key] = numberFault(label, text, range, word);
    const value = range ? String(number ?? range.max) : text;
    if (value !== defaults[key]) settings[key] = value;
  }
  return { settings, faults };
}

/**
 * With a line for each setting, so that the line in a refusal names the field at fault.
 * @param {Draft} settings
 * @param {Ruleset} base
 */
export function tomlOf(settings, base) {
  const fields = fieldsOf(base);
  const given = Object.entries(settings);
  // With nothing changed it is the game itself, and keeps that name.
  const lines = [["base", base.variant], ...(given.length > 0 ? given : [["name", base.name]])];
  const line = (/** @type {string[]} */ [key, text]) =>
    `${key} = ${fields[key]?.range ? text : JSON.stringify(text)}`;
  return { text: lines.map(line).join("\n"), keys: lines.map(([key]) => key) };
}
