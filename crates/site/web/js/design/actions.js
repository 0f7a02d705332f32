// The verdict on the design, and what can be done with it.

import { el } from "../dom.js";
import { linkTo } from "../links.js";
import { button } from "../ui/buttons.js";
import { fetchNewGame } from "../ui/later.js";
import { oneAtATime } from "../ui/presses.js";
import { aim, linkButton, shareButton, showProblem, untilMended, verdictLine } from "../ui/workbench.js";
import { explained } from "../words.js";
import { changesCounted } from "./summary.js";

/** @import { Design } from "./design.js" */

/** @param {Design} design */
export function actionsCard(design) {
  const { element: verdict, say } = verdictLine();
  const start = async () => {
    const [{ openNewGame }] = await Promise.all([fetchNewGame(), design.settled()]);
    if (design.isPlayable) await openNewGame({ ruleset: design.ruleset });
  };
  const play = button(
    "Play this design",
    oneAtATime(() => start().catch(showProblem)),
    { kind: "primary wide" },
  );
  const [rules, analyse] = [linkButton("Rules", "rules"), linkButton("Analyse", "engine")];
  const warnings = el("ul", { class: "design-warnings", "aria-label": "Warnings", "aria-live": "polite" });
  design.watch(() => {
    const { ruleset, isAccepted, isPlayable, isPending } = design;
    if (isPending) return;
    say(...verdictOn(design));
    const messages = design.warnings.map(({ message }) => explained(message));
    if (warnings.textContent !== messages.join(""))
      warnings.replaceChildren(...messages.map((message) => el("li", { class: "notice" }, message)));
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
    shareButton("design", () => shared(design)),
  );
  return el(
    "section",
    { class: "card design-card design-actions", "aria-label": "Use the design" },
    verdict,
    warnings,
    buttons,
  );
}

/**
 * Only the form can hold a design that the rules refuse.
 * @param {Design} design
 * @returns {Promise<import("../ui/share-dialog.js").Shared>}
 */
async function shared(design) {
  await design.settled();
  const { ruleset, isPlayable, address } = design;
  if (!isPlayable) {
    const advice = "This design cannot be played yet, so the link opens a copy of it in this form.";
    return { advice, path: address, embeds: [] };
  }
  return {
    advice: "The link holds the whole design. It opens as a game to try, with its rules and a Play button.",
    path: linkTo("/rules", { ruleset }),
    embeds: [{ show: "play", ruleset }],
  };
}

/**
 * @param {Design} design
 * @returns {[tone: "good" | "warning" | "bad", text: string]}
 */
function verdictOn(design) {
  const { ruleset, base, fields, faults, failure, reading } = design;
  const refused = Object.keys(fields).filter((path) => faults[path]);
  if (failure) return ["bad", failure];
  if (refused.length > 0)
    return ["bad", untilMended(refused.map((path) => design.labelOf(path).replace(/^The /, "the ")))];
  if (reading.outcome)
    return ["warning", `Not playable: the start is already over. ${explained(reading.outcome.text)}`];
  if (ruleset.preset) return ["good", `The preset ${ruleset.preset.title}, with nothing changed yet.`];
  const changes = changesCounted(design);
  return ["good", changes === base.title ? `${base.title}, with nothing changed yet.` : `${changes}.`];
}
