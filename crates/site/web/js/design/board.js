// The board's card: a picture of the start, which opens into the board's editor, and the start as FEN.

import { el } from "../dom.js";
import { CODE } from "../forms.js";
import { linkTo } from "../links.js";
import { pastedQuery } from "../pasted-link.js";
import { button } from "../ui/buttons.js";
import { oneAtATime } from "../ui/presses.js";
import { aim, linkButton, MAX_FEN_CHARS, showProblem } from "../ui/workbench.js";
import { counted, explained } from "../words.js";
import { textField, warningsOf } from "./fields.js";
import { fetchEditors } from "./later.js";
import { picture, sceneOf } from "./picture.js";

/** @import { Design } from "./design.js" */

export const BOARD_PATHS = ["board", "walls", "rules.goal", "start"];

/** @param {Design} design */
export function boardFields(design) {
  const frame = el("div", { class: "start-frame" });
  const about = el("p", { class: "soft" });
  const tools = el("div", { class: "stack" }, about);
  const openEditor = async () => {
    const editor = (await fetchEditors()).boardEditor(design);
    isEditing = true;
    frame.replaceChildren(editor.grid);
    tools.replaceChildren(...editor.tools);
    tools.querySelector("select")?.focus({ preventScroll: true });
  };
  const open = oneAtATime(() => openEditor().catch(showProblem));
  tools.append(button("Edit the board", open, { symbol: "edit" }));
  frame.addEventListener("click", () => isEditing || open());
  let isEditing = false;
  let shown = "";

  const input = el("textarea", { ...CODE, rows: 2, maxlength: MAX_FEN_CHARS });
  input.addEventListener("input", () => {
    const linked = pastedQuery(input.value)?.get("fen");
    if (linked) input.value = linked;
  });
  const refused = el("p", { class: "notice error field-problem", role: "alert" });
  const over = el("p", { class: "notice field-problem" });
  const edit = linkButton("Set it up in the editor", "pointer");
  design.watch(() => {
    const { ruleset, base, faults, failure, reading, isPending } = design;
    const scene = sceneOf(design);
    const { files, ranks, walls, goal, start } = scene;
    if (!isEditing && JSON.stringify(scene) !== shown) {
      shown = JSON.stringify(scene);
      frame.replaceChildren(
        Object.assign(picture(scene), { role: "img", ariaLabel: "The starting position" }),
      );
    }
    const features = [
      walls.length > 0 && counted(walls.length, "wall"),
      goal.length > 0 && counted(goal.length, "goal"),
    ];
    about.textContent = `${[`${files} by ${ranks} squares`, ...features].filter(Boolean).join(", ")}.`;
    input.placeholder = base.start;
    const text = BOARD_PATHS.flatMap((path) => (path !== "start" && faults[path]) || []).join(" ");
    if (refused.textContent !== text) refused.textContent = text;
    const outcome = design.isAccepted && reading.outcome;
    over.textContent = outcome ? `This start is already over. ${explained(outcome.text)}` : "";
    // The editor brings back only what the link takes to it.
    const isLinkable = (/** @type {string} */ path) =>
      path === "start" || (!faults[path] && (!design.isChanged(path) || path in reading.given));
    const isRestSound = !isPending && !failure && Object.keys(design.fields).every(isLinkable);
    aim(edit, isRestSound ? linkTo("/editor", { ruleset, fen: start }, { for: "design" }) : null);
  });
  const warnings = warningsOf(design, (path) => BOARD_PATHS.includes(path));
  const help = el("p", { class: "soft" }, "For wounds, facings and who moves first:");
  return el(
    "div",
    { class: "design-pair" },
    el("div", {}, frame, refused, over, warnings),
    el(
      "div",
      { class: "stack" },
      tools,
      textField(design, "start", "FEN", input),
      el("div", { class: "field" }, help, edit),
    ),
  );
}
