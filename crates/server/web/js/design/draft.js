// A ruleset as the form holds it: one text for each field, which the rules may yet refuse.

import { ROLES } from "../sides.js";

/** @import { Ruleset } from "../types.js" */
/**
 * @typedef {Record<string, string>} Draft By dotted TOML key, such as "pieces.king.hp". What is blank is left to the
 *   base game.
 */

/**
 * @typedef {object} Switch
 * @property {"heal" | "fatigue" | "retaliation" | "stand_moves" | "quiet_moves"} key
 * @property {string} label
 * @property {string} help
 * @property {{min: number, max: number}} [range]
 * @property {[string, string][]} [options]
 */

/** What the rules call a ruleset that has no name. */
export const UNNAMED = "custom";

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
      help: "After this many each with no attack or pawn move, the king with more HP wins. Blank is no limit.",
      range: { min: 1, max: 500 },
    },
  ],
};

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
 * The draft as TOML, with a line for each field, so that the line in a refusal names the field at fault.
 * @param {Draft} draft
 * @param {Ruleset} base
 */
export function tomlOf(draft, base) {
  const given = Object.entries(differences(draft, draftOf(base, base))).filter(([, text]) => text.trim());
  // With nothing changed it is the game itself, and keeps that name.
  const settings = [["base", base.variant], ...(given.length > 0 ? given : [["name", base.name]])];
  const line = (/** @type {string[]} */ [key, text]) => {
    const isNumber = key.includes(".") && /^\s*[+-]?\d+(\.\d+)?\s*$/.test(text);
    return `${key} = ${isNumber ? Number(text) : JSON.stringify(text.trim())}`;
  };
  return { text: settings.map(line).join("\n"), keys: settings.map(([key]) => key) };
}
