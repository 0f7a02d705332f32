// The board editor.

import { ApiError, offeredRulesets } from "../api.js";
import { part } from "../dom.js";
import { recallInTab } from "../ui/kept-work.js";
import { asRefusal, showProblem } from "../ui/workbench.js";
import { blamed } from "../words.js";
import { actions, toolbar, verdict } from "./actions.js";
import { addressOf, linkedDesign, linkedWork, workOf } from "./address.js";
import { mountBoardArea } from "./board-area.js";
import { Editor } from "./editor.js";
import { inspector } from "./inspector.js";
import { Judge } from "./judge.js";
import { setupFields } from "./setup.js";

async function open() {
  const query = new URLSearchParams(location.search);
  const [offered, linked] = await Promise.all([offeredRulesets(), linkedWork(query).catch(asRefusal)]);
  const work = linked instanceof ApiError || !linked ? workOf(offered[0], query) : linked;
  const designed = await linkedDesign(query, work.ruleset).catch(asRefusal);
  const design = designed instanceof ApiError ? null : designed;
  const refusal = [linked, designed].find((answer) => answer instanceof ApiError);
  if (refusal) showProblem(`This link's game cannot be read. ${blamed(refusal).reason}`);

  await renewKeptRulesets();
  const editor = new Editor(work);
  if (query.get("side") === "black") editor.flip();
  const judge = new Judge(editor);
  mountBoardArea(editor, part("stage"));
  part("setup").append(...setupFields(editor, judge, offered, design));
  part("work").append(verdict(judge), inspector(editor), toolbar(editor));
  const page = part("editor");
  page.append(actions(editor, judge, design));
  page.hidden = false;

  const opened = editor.work;
  judge.watch(() => {
    // A link that could not be read stays in the address, with its message, until the first edit.
    if (refusal && editor.work === opened) return;
    showProblem();
    editor.keepAt(addressOf(editor, judge, design));
  });
}

/** A tab may hold work from before an upgrade, with less of each ruleset than the board now needs. */
async function renewKeptRulesets() {
  const kept = recallInTab("work.editor");
  if (kept && !kept.work.ruleset.black_pieces) await (await import("./upgrade.js")).upgradeTab();
}

open().catch(showProblem);
