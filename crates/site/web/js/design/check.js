// What the rules make of a draft.

import { ApiError, askRules } from "../api.js";
import { explained } from "../words.js";
import { draftOf, settingsOf, tomlOf } from "./values.js";

/** @import { Outcome, Ruleset } from "../types.js" */
/** @import { Base, Draft, Faults } from "./values.js" */

/**
 * @typedef {object} Verdict
 * @property {Faults} faults
 * @property {Ruleset} [ruleset] Without a refused name or start. There is none if a number is refused.
 * @property {Outcome | null} [outcome] Of a start that is already over.
 * @property {ApiError} [failure] A refusal that is no field's fault.
 */

/**
 * The rules name one fault at a time, so they are asked again without each field that they refuse.
 * @param {{draft: Draft, base: Base, presets: Ruleset[]}} design
 * @param {AbortSignal} signal
 * @returns {Promise<Verdict>}
 */
export async function check({ draft, base, presets }, signal) {
  const { settings, faults } = settingsOf(draft, base);
  const areNumbersSound = Object.keys(faults).length === 0;
  for (;;) {
    const { text, keys } = tomlOf(settings, base);
    try {
      const preset = presets.find((one) => one.variant === base.variant && textOf(one, base) === text);
      // A preset keeps its name only for as long as nothing of it is changed.
      const { ruleset, position } = await askRules({ ruleset: preset?.toml ?? text }, signal);
      return areNumbersSound ? { faults, ruleset, outcome: position.outcome } : { faults };
    } catch (error) {
      if (signal.aborted) return { faults };
      if (!(error instanceof ApiError)) throw error;
      const [, line, reason = ""] = error.message.match(/^ruleset: line (\d+): (?:start: )?(.*)$/s) ?? [];
      const key = keys[Number(line) - 1];
      if (!(key in settings)) return { faults, failure: error };
      faults[key] = explained(reason.replace(/^start /, "the start "));
      delete settings[key];
    }
  }
}

/**
 * @param {Ruleset} ruleset
 * @param {Base} base
 */
function textOf(ruleset, base) {
  return tomlOf(settingsOf(draftOf(ruleset, base), base).settings, base).text;
}
