// The page on which a ruleset is made.

import { ApiError, offeredRulesets, rulesetKeys } from "../api.js";
import { part } from "../dom.js";
import { asRefusal, showProblem } from "../ui/workbench.js";
import { actionsCard } from "./actions.js";
import { blowsCard } from "./blows.js";
import { Design } from "./design.js";
import { exportButton } from "./export.js";
import { formSections } from "./form.js";
import { gallery } from "./gallery.js";
import { Importer, linkedSource } from "./import.js";
import { fetchAhead } from "./later.js";
import { saveButton } from "./save.js";
import { sweepCard } from "./sweep-card.js";
import { testCard } from "./test.js";
import { upgradeResults } from "./test-results.js";

async function open() {
  const query = new URLSearchParams(location.search);
  const [offered, keys, linked] = await Promise.all([
    offeredRulesets(),
    rulesetKeys(),
    linkedSource(query).catch(asRefusal),
    upgradeResults(),
  ]);
  const isRefused = linked instanceof ApiError;
  const design = new Design(offered, keys, isRefused ? undefined : (linked ?? { ruleset: offered[0] }));
  await design.settled();
  const importer = new Importer(design);
  const save = saveButton(design);
  part("tools").append(
    design.history.buttons,
    save.element,
    importer.button,
    exportButton(design),
    save.note,
  );
  part("form").before(gallery(design, linked === null));
  part("form").append(...formSections(design));
  const page = part("design");
  const mayTest = "mayTest" in page.dataset;
  const tests = [testCard(design, mayTest), ...(mayTest ? [sweepCard(design)] : [])];
  part("results").append(actionsCard(design), ...tests, blowsCard(design));
  page.hidden = false;
  fetchAhead();

  const opened = design.work;
  design.watch(() => {
    // A link that could not be read stays in the address until the first edit.
    if (isRefused && design.work === opened) return;
    showProblem();
    design.keepAt(design.address);
  });
  if (!isRefused) return;
  const text = query.get("ruleset");
  if (!text) return showProblem(linked);
  importer.open();
  importer.offer(text, linked);
}

open().catch(showProblem);
