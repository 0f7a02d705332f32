// A ruleset as the form holds it: a text for each field that has been given one, which the rules may yet refuse.

import { COLORS, kindOf, ROLES } from "../sides.js";
import { numberFault, numberIn } from "../ui/number-field.js";
import { capitalised } from "../words.js";

/** @import { Color, Key, Role, Ruleset, Value } from "../types.js" */
/** @typedef {Record<string, string>} Faults What is wrong with each refused field, by its path. */
/**
 * @typedef {Record<string, string>} Draft By path, such as "black.pieces.king.hp". What is left out is left to the
 *   rules, and so is what is blank, unless it is a piece's moves.
 */
/** @typedef {Key & {side: Color | null}} Field A key, for both sides or for one. */
/** @typedef {Record<string, Field>} Fields By path, in the form's order. */

/** What the rules call a ruleset that has no name. */
export const UNNAMED = "custom";
/** The value of a rule that does not apply. */
export const OFF = "off";
/** An empty list, where blank would mean the base's. */
export const NONE = "none";
/** Begins moves that were drawn, not typed, until the rules have given their own spelling. No field can hold it. */
export const DRAWN = "\t";

/**
 * @param {Key[]} keys
 * @returns {Fields}
 */
export function fieldsOf(keys) {
  const placeOf = (/** @type {Key} */ { role, type }) =>
    role ? ROLES.indexOf(role) : type === "text" ? -1 : ROLES.length;
  const fields = keys
    .toSorted((a, b) => placeOf(a) - placeOf(b))
    .flatMap((key) =>
      [null, ...(key.role ? COLORS : [])].map((side) => ({
        ...key,
        side,
        path: side ? `${side}.${key.path}` : key.path,
      })),
    );
  return Object.fromEntries(fields.map((field) => [field.path, field]));
}

/**
 * @param {Role} role
 * @param {Color | null} side
 * @returns {string} What the paths of a piece's keys begin with.
 */
export function piecePath(role, side) {
  return `${side ? `${side}.` : ""}pieces.${role}.`;
}

/**
 * @param {Role} role
 * @param {Color | null} side
 * @param {Ruleset} ruleset
 */
export function pieceName(role, side, ruleset) {
  const { name } = kindOf({ color: side ?? "white", role }, ruleset);
  return capitalised(side ? `${side} ${name}` : name);
}

/** @param {Field} field Whether it names or describes the whole ruleset. */
export function isCaption({ type, role }) {
  return type === "text" && !role;
}

/** @param {Value} value */
export function textOf(value) {
  return Array.isArray(value) ? value.join(" ") : String(value ?? OFF);
}

/** @param {string} text */
export function itemsOf(text) {
  return text.split(/[\s,]+/).filter((item) => item && item !== NONE);
}

/**
 * @param {Ruleset} ruleset
 * @param {Fields} fields
 * @returns {Draft} A game or a preset keeps its name and its credit to itself.
 */
export function draftOf({ name, builtin, preset, changes }, fields) {
  const isOwn = !builtin && !preset;
  const given = Object.entries(changes).filter(([path]) => isOwn || !isCaption(fields[path]));
  return {
    ...(isOwn && name !== UNNAMED && { name }),
    ...Object.fromEntries(given.map(([path, value]) => [path, textOf(value)])),
  };
}

/**
 * What a ruleset has for a key, whether it gave it or not.
 * @param {Field} field Of a piece or a rule.
 * @param {Ruleset} ruleset
 */
export function resolvedText({ role, side, name, type }, ruleset) {
  const holder = role ? kindOf({ color: side ?? "white", role }, ruleset) : ruleset.rules;
  return textOf(Reflect.get(holder, type === "betza" ? "betza" : name));
}

/**
 * A text as the rules are given it.
 * @param {Field} field
 * @param {string} typed
 * @returns {string | undefined} Nothing if it is left to the rules.
 */
export function plainText(field, typed) {
  const text = typed.trim();
  if (!text && field.type !== "betza") return undefined;
  if (field.type !== "number") return text;
  return field.can_be_off && text.toLowerCase() === OFF ? OFF : String(numberIn(text, field) ?? text);
}

/**
 * @param {Field} field
 * @param {string} text
 * @param {string} label
 */
export function numberFaultOf(field, text, label) {
  if (field.type !== "number" || numberIn(text, field) !== null) return undefined;
  if (!field.can_be_off) return numberFault(label, text, field);
  return text === OFF ? undefined : numberFault(label, text, field, OFF);
}

/**
 * With a line for each setting, so that the line in a refusal names the field at fault.
 * @param {string} variant
 * @param {Draft} settings Plain texts.
 * @param {Fields} fields
 */
export function tomlOf(variant, settings, fields) {
  const line = (/** @type {string[]} */ [path, text]) => {
    const { type } = fields[path];
    const isBare = (type === "number" && text !== OFF) || (type === "switch" && /^(true|false)$/.test(text));
    const isList = type === "squares" || type === "promotions";
    // TOML, unlike JSON, takes no DEL as it is.
    const quoted = JSON.stringify(isList ? itemsOf(text) : text).replaceAll("\x7f", " ");
    return `${path} = ${isBare ? text : quoted}`;
  };
  return {
    text: [`base = "${variant}"`, ...Object.entries(settings).map(line)].join("\n"),
    paths: ["base", ...Object.keys(settings)],
  };
}

/**
 * @param {Draft} draft
 * @param {Draft} other
 */
export function areAlike(draft, other) {
  const paths = Object.keys(draft);
  return paths.length === Object.keys(other).length && paths.every((path) => draft[path] === other[path]);
}
