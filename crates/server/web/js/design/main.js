// The page on which a ruleset is made.

import { askRules, offeredRulesets } from "../api.js";
import { part } from "../dom.js";
import { linkedSetup } from "../links.js";
import { keepInAddress, showProblem } from "../ui/workbench.js";
import { actionsCard } from "./actions.js";
import { blowsCard } from "./blows.js";
import { Design } from "./design.js";
import { fileButtons, openImport } from "./files.js";
import { formSections } from "./form.js";
import { testCard } from "./test.js";

async function open() {
  const design = new Design(await offeredRulesets());
  await loadLink(design);
  part("files").append(...fileButtons(design));
  part("form").append(...formSections(design));
  const page = part("design");
  const test = testCard(design, "mayTest" in page.dataset);
  part("results").append(actionsCard(design), test, blowsCard(design));
  page.hidden = false;
  design.addEventListener("change", () => {
    showProblem();
    keepInAddress(design.address);
  });
}

/**
 * A linked position becomes the start, and any other part of the query may fill the field that it names.
 * @param {Design} design
 */
async function loadLink(design) {
  const setup = linkedSetup();
  if (!setup) return;
  const edits = Object.fromEntries(new URLSearchParams(location.search));
  try {
    const { ruleset } = await askRules({ ...setup, fen: undefined });
    const isUsual = design.bases.some(
      ({ variant, start }) => variant === ruleset.variant && start === setup.fen,
    );
    design.load(ruleset, setup.fen ? { ...edits, start: isUsual ? "" : setup.fen } : edits);
  } catch (error) {
    if (setup.ruleset) openImport(design, { text: setup.ruleset, error });
    else showProblem(error);
  }
}

open().catch(showProblem);
