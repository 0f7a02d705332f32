// The board between its two palettes.

import { Board } from "../board/board.js";
import { el } from "../dom.js";
import { soundFen } from "./draft.js";
import { KEY_HELP, listenToKeys } from "./keys.js";
import { palette } from "./palette.js";
import { pressSquare } from "./presses.js";

/** @import { Editor } from "./editor.js" */

/**
 * @param {Editor} editor
 * @param {HTMLElement} stage
 */
export function mountBoardArea(editor, stage) {
  const frame = el("div", { class: "editor-board" });
  const board = new Board(frame, {
    ruleset: editor.ruleset,
    onPress(square, event) {
      // The board leaves the focus alone, and a field that kept it would not follow this change.
      if (document.activeElement instanceof HTMLElement && !frame.contains(document.activeElement)) {
        document.activeElement.blur();
      }
      pressSquare(editor, board, square, event);
      return true;
    },
  });
  board.grid.element.setAttribute("aria-description", KEY_HELP.map((line) => line.join(" ")).join(". "));
  listenToKeys(editor, frame);
  stage.append(palette(editor, board, "black"), frame, palette(editor, board, "white"));

  editor.watch(() => {
    const { ruleset, draft, orientation, selected, tool } = editor;
    if (ruleset.toml !== board.state.ruleset.toml) board.setRuleset(ruleset);
    board.orientation = orientation;
    board.show({ fen: soundFen(draft, ruleset) });
    board.select(selected ? { from: selected } : {});
    Object.assign(stage.dataset, { orientation, tool });
    for (const cell of frame.querySelectorAll("[data-square]")) {
      const piece = draft.pieces.get(cell.getAttribute("data-square") ?? "");
      cell.toggleAttribute("data-taken", Boolean(piece));
      cell.toggleAttribute("data-refused", Boolean(piece?.refusedHp));
    }
  });
}
