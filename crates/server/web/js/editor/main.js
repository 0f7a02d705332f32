// The board editor.

import { askRules, offeredRulesets } from "../api.js";
import { part } from "../dom.js";
import { linkedSetup, linkTo } from "../links.js";
import { keepInAddress, showProblem } from "../ui/workbench.js";
import { actions, toolbar, verdict } from "./actions.js";
import { Editor } from "./editor.js";
import { inspector } from "./inspector.js";
import { Judge } from "./judge.js";
import { setupFields } from "./setup.js";
import { mountStage } from "./stage.js";

/** @import { Ruleset } from "../types.js" */

async function open() {
  const query = new URLSearchParams(location.search);
  const isForDesign = query.get("for") === "design";
  const [offered, linked] = await Promise.all([offeredRulesets(), linkedRuleset()]);
  const ruleset = offered.find(({ toml }) => toml === linked?.toml) ?? linked ?? offered[0];

  const editor = new Editor({ ruleset, fen: query.get("fen")?.trim() || ruleset.start });
  if (query.get("side") === "black") editor.flip();
  const judge = new Judge(editor);
  mountStage(editor, part("stage"));
  part("setup").append(...setupFields(editor, judge, [...new Set([...offered, ruleset])]));
  part("work").append(verdict(judge), inspector(editor), toolbar(editor));
  const page = part("editor");
  page.append(actions(editor, judge, isForDesign));
  page.hidden = false;

  const opened = editor.work;
  judge.watch(() => {
    // A link that could not be read stays in the address, with its message, until the first edit.
    if (linked === undefined && editor.work === opened) return;
    showProblem();
    const more = {
      ...(editor.orientation === "black" && { side: "black" }),
      ...(isForDesign && { for: "design" }),
    };
    keepInAddress(linkTo("/editor", { ruleset: editor.ruleset, fen: judge.fen }, more));
  });
}

/** @returns {Promise<Ruleset | null | undefined>} Null if the address names none, and undefined if it is refused. */
async function linkedRuleset() {
  const setup = linkedSetup();
  try {
    return setup && (await askRules({ ...setup, fen: undefined })).ruleset;
  } catch (error) {
    showProblem(`this link's game cannot be read (${/** @type {Error} */ (error).message})`);
    return undefined;
  }
}

open().catch(showProblem);
