// The verdict on the position, its FEN, and what can be done with it.

import { el } from "../dom.js";
import { CODE, field, setValue } from "../forms.js";
import { linkTo } from "../links.js";
import { openNewGame } from "../new-game/dialog.js";
import { button } from "../ui/buttons.js";
import { pictureButtons } from "../ui/pictures.js";
import { aim, linkButton, MAX_FEN_CHARS, shareButton, verdictLine } from "../ui/workbench.js";
import { capitalised, explained } from "../words.js";
import { EMPTY } from "./draft.js";

/** @import { Editor } from "./editor.js" */
/** @import { Judge } from "./judge.js" */

/** @param {Editor} editor */
export function toolbar(editor) {
  const tool = (/** @type {string} */ label, /** @type {string} */ symbol, /** @type {() => void} */ act) =>
    button(label, act, { kind: "quiet", symbol });
  const undo = tool("Undo", "takeback", () => editor.undo());
  const redo = tool("Redo", "redo", () => editor.redo());
  editor.watch(() => {
    undo.disabled = editor.past.length === 0;
    redo.disabled = editor.future.length === 0;
  });
  return el(
    "div",
    { class: "editor-toolbar card" },
    tool("Start", "restart", () => editor.set({ fen: editor.ruleset.start })),
    tool("Clear", "close", () => editor.set({ fen: EMPTY })),
    tool("Flip", "flip", () => editor.flip()),
    undo,
    redo,
  );
}

/** @param {Judge} judge */
export function verdict(judge) {
  const { element, say } = verdictLine();
  judge.watch(() => {
    const { position, refusal } = judge;
    if (refusal) say("bad", explained(refusal));
    else if (position?.outcome)
      say("warning", `This game is already over. ${explained(position.outcome.text)}`);
    else if (position) say("good", `Ready to play. ${capitalised(position.turn)} is to move.`);
  });
  return element;
}

/**
 * @param {Editor} editor
 * @param {Judge} judge
 * @param {boolean} isForDesign Whether the design page sent the user here for a starting position.
 */
export function actions(editor, judge, isForDesign) {
  const setup = () => ({ ruleset: editor.ruleset, fen: judge.fen });
  const play = button("Play from here", () => openNewGame(setup()), {
    kind: isForDesign ? "wide" : "wide primary",
  });
  const analyse = linkButton("Analyse", "engine");
  const design = linkButton(isForDesign ? "Use in my design" : "Design a ruleset from here");
  design.classList.add("wide", isForDesign ? "primary" : "quiet");
  const pictures = el(
    "fieldset",
    { class: "field" },
    el("legend", {}, "Picture"),
    pictureButtons(() => ({ ...setup(), ply: 0, orientation: editor.orientation })),
  );
  judge.watch(() => {
    const { position } = judge;
    play.disabled = !position || Boolean(position.outcome);
    pictures.disabled = !position;
    aim(analyse, position && linkTo("/analysis", setup()));
    aim(design, position && linkTo("/design", setup()));
  });
  const ways = [play, analyse, shareButton("position")];
  const buttons = el(
    "div",
    { class: "action-grid" },
    ...(isForDesign ? [design, ...ways] : [...ways, design]),
  );
  return el(
    "section",
    { class: "editor-actions card stack", "aria-label": "Use the position" },
    buttons,
    fenField(editor, judge),
    pictures,
  );
}

/**
 * @param {Editor} editor
 * @param {Judge} judge
 */
function fenField(editor, judge) {
  const input = el("textarea", { ...CODE, rows: 3, maxlength: MAX_FEN_CHARS });
  const show = () => {
    if (judge.isCurrent && document.activeElement !== input) setValue(input, judge.fen);
  };
  judge.watch(show);
  input.addEventListener("blur", show);
  input.addEventListener("input", () => input.value.trim() && editor.set({ fen: input.value.trim() }, input));
  input.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    setValue(input, judge.fen);
  });
  return field("FEN", input);
}
