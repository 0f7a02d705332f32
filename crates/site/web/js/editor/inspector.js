// The chosen piece's HP and facing.

import { pieceImage, sign } from "../board/art.js";
import { canTurn } from "../board/fen.js";
import { kindInWords } from "../board/speech.js";
import { el } from "../dom.js";
import { kindOf } from "../sides.js";
import { iconButton } from "../ui/buttons.js";
import { numberField } from "../ui/number-field.js";
import { problemAt } from "../ui/workbench.js";
import { capitalised } from "../words.js";
import { hpFault, withHp } from "./draft.js";
import { facingOf } from "./keys.js";

/** @import { Piece } from "../board/fen.js" */
/** @import { DraftPiece } from "./draft.js" */
/** @import { Editor } from "./editor.js" */

/** @type {Record<string, string>} */
const ADVICE = {
  move: "Drag pieces on, about and off the board.",
  erase: "Press a piece to remove it. The arrow goes back to moving pieces.",
  place: "Press squares to place this piece. The arrow goes back to moving pieces.",
};

/** @param {Editor} editor */
export function inspector(editor) {
  const advice = el("p", { class: "soft" });
  const image = el("img", { class: "piece-tile", alt: "" });
  const title = el("h2");
  const about = el("small", { class: "soft" });
  const remove = iconButton(
    "bin",
    "Remove this piece",
    () => editor.selected && editor.remove(editor.selected),
  );
  const [hp, facing] = [hpRow(editor), facingRow(editor)];
  const details = el(
    "div",
    {},
    el("header", {}, image, title, remove),
    hp.element,
    hp.problem,
    facing.element,
    about,
  );

  editor.watch(() => {
    const { selected, ruleset, tool } = editor;
    const piece = editor.draft.pieces.get(selected ?? "");
    const traits = [ruleset.has_hit_points && "HP", ruleset.has_facing && "facing"]
      .filter(Boolean)
      .join(" and ");
    const ending = tool === "move" && traits ? ` Choose one to set its ${traits}.` : "";
    advice.textContent = (ADVICE[tool] ?? ADVICE.place) + ending;
    advice.hidden = Boolean(piece);
    details.hidden = !piece;
    if (!piece) return;
    image.src = pieceImage(piece.color, piece.role, ruleset);
    title.textContent = `${capitalised(piece.color)} ${kindOf(piece, ruleset).name} on ${selected}`;
    about.textContent = kindInWords(kindOf(piece, ruleset));
    hp.element.hidden = !ruleset.has_hit_points && !piece.refusedHp;
    hp.show(piece);
    facing.show(piece);
  });
  return el("section", { class: "editor-inspector card", "aria-label": "Chosen piece" }, advice, details);
}

/** @param {Editor} editor */
function hpRow(editor) {
  const onInput = (/** @type {string} */ text) => editor.selected && editor.typeHp(editor.selected, text);
  const slider = el("input", { type: "range", min: 1, "aria-label": "HP slider" });
  slider.addEventListener("input", () => onInput(slider.value));
  const { element, input } = numberField("HP", () => ({ min: 1, max: Number(slider.max) }), onInput);
  const problem = problemAt(input);
  let shown = editor.selected;
  return {
    element: el("div", { class: "inspector-row" }, el("span", {}, "HP"), slider, element),
    problem: problem.element,
    show(/** @type {DraftPiece} */ piece) {
      const { ruleset, selected } = editor;
      slider.max = input.placeholder = String(kindOf(piece, ruleset).hp);
      slider.value = String(piece.hp);
      // What was typed stays for as long as it says what the piece has.
      const typed = withHp(piece, input.value, ruleset);
      if (selected !== shown || typed.hp !== piece.hp || typed.refusedHp !== piece.refusedHp) {
        input.value = piece.refusedHp ?? String(piece.hp);
      }
      shown = selected;
      problem.say(hpFault(piece, ruleset));
    },
  };
}

/** @param {Editor} editor */
function facingRow(editor) {
  const arrows = ["ArrowLeft", "ArrowUp", "ArrowDown", "ArrowRight"].map((arrow) => {
    const button = el("button", { type: "button", class: "button", "data-arrow": arrow }, sign("arrow"));
    const facing = () => facingOf(arrow, editor.orientation) ?? "north";
    button.addEventListener("click", () => editor.selected && editor.turn(editor.selected, facing()));
    return { button, facing };
  });
  const buttons = el("div", { class: "inspector-facings" }, ...arrows.map(({ button }) => button));
  const element = el("div", { class: "inspector-row" }, el("span", {}, "Facing"), buttons);
  return {
    element,
    show(/** @type {Piece} */ piece) {
      element.hidden = !canTurn(piece, editor.ruleset);
      for (const { button, facing } of arrows) {
        button.title = button.ariaLabel = `Face ${facing()}`;
        button.ariaPressed = String(facing() === piece.facing);
      }
    },
  };
}
