// Brings up to date the rulesets in the work, and in the undo history, that an earlier release kept in this tab.

import { askRules } from "../api.js";
import { keepInTab, recallInTab } from "../ui/kept-work.js";

/** @import { Ruleset } from "../types.js" */
/** @import { Work } from "./editor.js" */

export async function upgradeTab() {
  /** @type {Map<string, Ruleset>} */
  const known = new Map();
  const renewed = async (/** @type {Ruleset | null} */ old) => {
    if (old && !known.has(old.toml)) known.set(old.toml, (await askRules({ ruleset: old.toml })).ruleset);
    return old && known.get(old.toml);
  };
  const upgraded = async (/** @type {Work} */ work) => {
    return { ...work, ruleset: await renewed(work.ruleset), own: await renewed(work.own) };
  };
  const [kept, steps] = [recallInTab("work.editor"), recallInTab("undo.editor") ?? [[], []]];
  for (const step of steps.flat()) step.state = JSON.stringify(await upgraded(JSON.parse(step.state)));
  keepInTab("undo.editor", steps);
  keepInTab("work.editor", { ...kept, work: await upgraded(kept.work) });
}
