// The verdict on the position, and what can be done with it.

import { el } from "../dom.js";
import { linkTo } from "../links.js";
import { button, openDialog } from "../ui/buttons.js";
import { fetchNewGame } from "../ui/later.js";
import { pictureButtons } from "../ui/pictures.js";
import { aim, linkButton, shareButton, untilMended, verdictLine } from "../ui/workbench.js";
import { blamed, capitalised, explained } from "../words.js";
import { addressOf } from "./address.js";
import { carriedOver } from "./carry-over.js";
import { emptyFen, fenOf } from "./draft.js";
import { fenField } from "./fen-field.js";

/** @import { Ruleset } from "../types.js" */
/** @import { Editor } from "./editor.js" */
/** @import { Judge } from "./judge.js" */

/** @param {Editor} editor */
export function toolbar(editor) {
  const tool = (/** @type {string} */ label, /** @type {string} */ symbol, /** @type {() => void} */ act) =>
    button(label, act, { kind: "quiet", symbol });
  const [undo, redo] = editor.history.buttons.children;
  undo.append("Undo");
  redo.append("Redo");
  return el(
    "div",
    { class: "editor-toolbar card" },
    tool("Start", "restart", () => editor.setFen("Start", editor.ruleset.start)),
    tool("Clear", "close", () => editor.setFen("Clear", emptyFen(editor.ruleset))),
    tool("Flip", "flip", () => editor.flip()),
    editor.history.buttons,
  );
}

/** @param {Judge} judge */
export function verdict(judge) {
  const { element, say } = verdictLine();
  judge.watch(() => {
    const { position, refusal, refusedFields } = judge;
    const faults = [
      refusal && blamed(refusal).reason,
      refusedFields.length > 0 && untilMended(refusedFields),
    ];
    if (faults.some(Boolean)) say("bad", faults.filter(Boolean).join(" "));
    else if (position?.outcome)
      say("warning", `This game is already over. ${explained(position.outcome.text)}`);
    else if (position) say("good", `Ready to play. ${capitalised(position.turn)} is to move.`);
  });
  return element;
}

/**
 * @param {Editor} editor
 * @param {Judge} judge
 * @param {Ruleset | null} designed What the design page sent the user here to make a starting position for.
 */
export function actions(editor, judge, designed) {
  const isForDesign = Boolean(designed);
  /** Whichever game is being looked at, a design gets the position under its own numbers. */
  const designSetup = () => {
    if (!designed || designed.toml === editor.ruleset.toml) return setup();
    const { draft } = carriedOver(editor, designed);
    return {
      ruleset: designed,
      fen: fenOf(designed.castling ? draft : { ...draft, castling: "" }, designed),
    };
  };
  const setup = () => ({ ruleset: editor.ruleset, fen: judge.fen });
  const start = () =>
    fetchNewGame().then(
      ({ openNewGame }) => openNewGame(setup()),
      (error) => openDialog("New game", el("p", { class: "notice error", role: "alert" }, explained(error))),
    );
  const play = button("Play from here", start, {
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
    aim(design, position && linkTo("/design", designSetup()));
  });
  const ways = [play, analyse, shareButton("position", async () => shared(editor, judge))];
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
 * @returns {import("../ui/share-dialog.js").Shared}
 */
function shared(editor, judge) {
  const { position, fen } = judge;
  const scene = { ruleset: editor.ruleset, fen, side: editor.orientation };
  /** @type {import("../embed/address.js").View[]} */
  const views = !position ? [] : position.outcome ? ["position"] : ["position", "play"];
  return {
    advice: "The link holds the whole position. Whoever opens it gets a copy.",
    path: addressOf(editor, judge, null),
    embeds: views.map((show) => ({ show, ...scene })),
  };
}
