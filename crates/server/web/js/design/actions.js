// The verdict on the design, and what can be done with it.

import { el } from "../dom.js";
import { linkTo } from "../links.js";
import { openNewGame } from "../new-game/dialog.js";
import { button } from "../ui/buttons.js";
import { aim, linkButton, shareButton, verdictLine } from "../ui/workbench.js";
import { counted, explained } from "../words.js";

/** @import { Design } from "./design.js" */

/** @param {Design} design */
export function actionsCard(design) {
  const { element: verdict, say } = verdictLine();
  const start = async () => {
    const ruleset = await design.accepted();
    if (ruleset) await openNewGame({ ruleset });
  };
  const play = button("Play this design", start, { kind: "primary wide" });
  const [rules, analyse] = [linkButton("Rules", "rules"), linkButton("Analyse", "engine")];
  design.watch(() => {
    const { ruleset, base, refusal, changes, isPending } = design;
    if (isPending) return;
    const count = counted(changes.length, "change");
    if (refusal)
      say("bad", refusal.key ? "Not playable until the marked field is mended." : explained(refusal.message));
    else if (ruleset.preset) say("good", `The preset ${ruleset.preset.title}, with nothing changed yet.`);
    else
      say(
        "good",
        changes.length > 0 ? `${base.title} with ${count}.` : `${base.title}, with nothing changed yet.`,
      );
    play.disabled = Boolean(refusal);
    aim(rules, refusal ? null : linkTo("/rules", { ruleset }));
    aim(analyse, refusal ? null : linkTo("/analysis", { ruleset }));
  });
  const buttons = el("div", { class: "action-grid" }, play, rules, analyse, shareButton("ruleset"));
  return el(
    "section",
    { class: "card design-card design-actions", "aria-label": "Use the design" },
    verdict,
    buttons,
  );
}
