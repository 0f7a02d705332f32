// What the rules make of a draft.

import { ApiError, askRules, request } from "../api.js";
import { explained } from "../words.js";
import { areAlike, draftOf, numberFaultOf, plainText, tomlOf, UNNAMED } from "./values.js";

/** @import { Color, Outcome, Role, Ruleset, Warning } from "../types.js" */
/** @import { Design } from "./design.js" */
/** @import { Draft, Faults } from "./values.js" */
/** @typedef {Record<Color, Record<Role, Record<Role, number | null>>>} Blows By the attacker's side and role, then the target's. */

/**
 * @typedef {object} Reading What the rules accepted.
 * @property {Ruleset} ruleset
 * @property {Draft} given What it was made from.
 * @property {Warning[]} warnings
 * @property {Blows | null} blows
 * @property {Outcome | null} outcome Of a start that is already over.
 */

/** The kind of warning that a start gets if it is already over. */
export const OVER = "over-at-start";

/**
 * The rules name one fault at a time, so they are asked again without each field that they refuse. A piece's field
 * falls back on what they last accepted, so that its picture stays while its moves are being typed.
 * @param {Design} design
 * @param {AbortSignal} signal
 * @returns {Promise<{faults: Faults, reading?: Reading, failure?: ApiError}>} A failure is no field's fault.
 */
export async function check(design, signal) {
  const { draft, base, fields } = design;
  /** @type {Draft} */
  const given = {};
  /** @type {Faults} */
  const faults = {};
  const refuse = (/** @type {string} */ path, /** @type {string | undefined} */ fault) => {
    const earlier = fields[path].role && !faults[path] && design.reading.given[path];
    if (fault) faults[path] ??= fault;
    if (typeof earlier === "string") given[path] = earlier;
    else delete given[path];
  };
  for (const [path, field] of Object.entries(fields)) {
    const text = path in draft ? plainText(field, draft[path]) : undefined;
    if (text === undefined) continue;
    given[path] = text;
    const fault = numberFaultOf(field, text, design.labelOf(path));
    if (fault) refuse(path, fault);
  }
  for (;;) {
    const { text, paths } = tomlOf(base.variant, given, fields);
    try {
      const { ruleset, warnings, blows } = await read(text, signal);
      const isOver = warnings.some(({ kind }) => kind === OVER);
      const outcome = isOver ? (await askRules({ ruleset: ruleset.toml }, signal)).position.outcome : null;
      return { faults, reading: { ruleset: offeredAs(ruleset, design), given, warnings, blows, outcome } };
    } catch (error) {
      if (signal.aborted) return { faults };
      if (!(error instanceof ApiError)) throw error;
      const [, line, reason] = error.message.match(/^(?:line (\d+): )?(.*)$/s) ?? [];
      const isOfStart = /^start\b/.test(reason);
      const path = paths[Number(line) - 1];
      const fault = explained(
        reason.replace(/^(start|moves|walls|goal): /, "").replace(/^start /, "the start "),
      );
      // Even the usual start can be refused, as when a piece's new moves put a king in check.
      if (!line && isOfStart) return { faults: { start: fault, ...faults } };
      if (!(path in given)) return { faults, failure: error };
      // What follows from another field's fault is not blamed.
      const isWound = path === "start" && /\bHP\b/.test(reason);
      const wasStartDropped = Boolean(draft.start?.trim()) && !("start" in given);
      const follows = isWound
        ? Object.keys(faults).some((other) => other.endsWith(".hp"))
        : ["board", "walls", "rules.goal"].includes(path) && wasStartDropped;
      refuse(path, follows ? undefined : fault);
    }
  }
}

/**
 * @param {string} text TOML.
 * @param {AbortSignal} [signal]
 * @returns {Promise<{ruleset: Ruleset, warnings: Warning[], blows: Blows}>}
 */
export function read(text, signal) {
  return request("/rulesets/read", { body: { text }, signal });
}

/**
 * A game or a preset keeps its name for as long as nothing of it is changed.
 * @param {Ruleset} ruleset
 * @param {Design} design
 */
function offeredAs(ruleset, { offered, fields }) {
  const isSame = (/** @type {Ruleset} */ other) =>
    other.variant === ruleset.variant && areAlike(draftOf(other, fields), draftOf(ruleset, fields));
  return (ruleset.name === UNNAMED && offered.find(isSame)) || ruleset;
}
