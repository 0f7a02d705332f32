// A ruleset as the form holds it: one text for each field, which the rules may yet refuse.

import { ROLES } from "../sides.js";
import { numberFault, numberIn } from "../ui/number-field.js";
import { capitalised } from "../words.js";

/** @import { Key, Ruleset } from "../types.js" */
/** @typedef {Record<string, string>} Faults What is wrong with each refused field, by its key. */
/**
 * @typedef {Record<string, string>} Draft By dotted TOML key, such as "pieces.king.hp". What is blank is left to the
 *   base game.
 */

/** @typedef {Ruleset & {keys: Key[]}} Base A game, with the keys that it has. */

/** What the rules call a ruleset that has no name. */
export const UNNAMED = "custom";
/** The value of a rule that the base game does without. */
export const OFF = "off";

/**
 * @param {Ruleset[]} offered
 * @param {Key[]} keys
 * @returns {Base[]}
 */
export function basesOf(offered, keys) {
  const placeOf = (/** @type {Key} */ { path, role }) =>
    path === "name" ? -1 : role ? ROLES.indexOf(role) : ROLES.length;
  const inFormOrder = [...keys].sort((a, b) => placeOf(a) - placeOf(b));
  return offered
    .filter(({ builtin }) => builtin)
    .map((game) => ({ ...game, keys: inFormOrder.filter(({ defaults }) => game.variant in defaults) }));
}

/**
 * @param {Base} base
 * @returns {Record<string, Key>} By path, in the form's order. The label of a piece's names the piece.
 */
export function fieldsOf({ keys, pieces }) {
  const labelOf = (/** @type {Key} */ { role, label }) =>
    role ? `${capitalised(pieces[role].name)} ${label}` : label;
  return Object.fromEntries(keys.map((key) => [key.path, { ...key, label: labelOf(key) }]));
}

/**
 * @param {Ruleset} ruleset
 * @param {Base} base
 * @returns {Draft}
 */
export function draftOf(ruleset, base) {
  const { name, builtin, preset, start, pieces } = ruleset;
  const textOf = (/** @type {Key} */ { role, name }) =>
    String(Reflect.get(role ? pieces[role] : ruleset, name) ?? "");
  return {
    ...Object.fromEntries(base.keys.map((key) => [key.path, textOf(key)])),
    name: builtin || preset || name === UNNAMED ? "" : name,
    start: start === base.start ? "" : start,
  };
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
 * @param {Base} base
 * @returns {{settings: Draft, faults: Faults}}
 */
export function settingsOf(draft, base) {
  const defaults = draftOf(base, base);
  /** @type {Draft} */
  const settings = {};
  /** @type {Faults} */
  const faults = {};
  for (const [key, field] of Object.entries(fieldsOf(base))) {
    const range = field.type === "number" ? field : undefined;
    const text = draft[key].trim();
    const word = range?.can_be_off ? OFF : undefined;
    if (!text || text.toLowerCase() === word) continue;
    const number = range && numberIn(text, range);
    if (range && number === null) faults[key] = numberFault(field.label, text, range, word);
    const value = range ? String(number ?? range.max) : text;
    if (value !== defaults[key]) settings[key] = value;
  }
  return { settings, faults };
}

/**
 * With a line for each setting, so that the line in a refusal names the field at fault.
 * @param {Draft} settings
 * @param {Base} base
 */
export function tomlOf(settings, base) {
  const fields = fieldsOf(base);
  const given = Object.entries(settings);
  // With nothing changed it is the game itself, and keeps that name.
  const lines = [["base", base.variant], ...(given.length > 0 ? given : [["name", base.name]])];
  const line = (/** @type {string[]} */ [key, text]) =>
    `${key} = ${fields[key]?.type === "number" ? text : JSON.stringify(text)}`;
  return { text: lines.map(line).join("\n"), keys: lines.map(([key]) => key) };
}
