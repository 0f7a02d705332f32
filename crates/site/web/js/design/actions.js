// The verdict on the design, and what can be done with it.

import { el } from "../dom.js";
import { linkTo } from "../links.js";
import { openNewGame } from "../new-game/dialog.js";
import { button } from "../ui/buttons.js";
import { oneAtATime } from "../ui/presses.js";
import { aim, linkButton, shareButton, untilMended, verdictLine } from "../ui/workbench.js";
import { counted, explained } from "../words.js";
import { fieldsOf } from "./values.js";

/** @import { Design } from "./design.js" */

/** @param {Design} design */
export function actionsCard(design) {
  const { element: verdict, say } = verdictLine();
  const start = async () => {
    await design.settled();
    if (design.isPlayable) await openNewGame({ ruleset: design.ruleset });
  };
  const play = button("Play this design", oneAtATime(start), { kind: "primary wide" });
  const [rules, analyse] = [linkButton("Rules", "rules"), linkButton("Analyse", "engine")];
  design.watch(() => {
    const { ruleset, isAccepted, isPlayable, isPending } = design;
    if (isPending) return;
    say(...verdictOn(design));
    play.disabled = !isPlayable;
    aim(rules, isAccepted ? linkTo("/rules", { ruleset }) : null);
    aim(analyse, isAccepted ? linkTo("/analysis", { ruleset }) : null);
  });
  const buttons = el(
    "div",
    { class: "action-grid" },
    play,
    rules,
    analyse,
    shareButton("ruleset", () => design.address),
  );
  return el(
    "section",
    { class: "card design-card design-actions", "aria-label": "Use the design" },
    verdict,
    buttons,
  );
}

/**
 * @param {Design} design
 * @returns {[tone: "good" | "warning" | "bad", text: string]}
 */
function verdictOn({ ruleset, base, faults, failure, outcome, changes }) {
  const refused = Object.entries(fieldsOf(base)).filter(([key]) => faults[key]);
  if (failure) return ["bad", failure];
  if (refused.length > 0)
    return ["bad", untilMended(refused.map(([, { label }]) => label.replace(/^The /, "the ")))];
  if (outcome) return ["warning", `Not playable: the start is already over. ${explained(outcome.text)}`];
  if (ruleset.preset) return ["good", `The preset ${ruleset.preset.title}, with nothing changed yet.`];
  if (changes.length === 0) return ["good", `${base.title}, with nothing changed yet.`];
  return ["good", `${base.title} with ${counted(changes.length, "change")}.`];
}
