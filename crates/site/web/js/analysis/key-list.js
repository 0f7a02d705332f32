// The dialog that lists the page's keys.

import { el } from "../dom.js";
import { openDialog } from "../ui/buttons.js";
import { MARKS } from "./notes.js";

const LISTED = [
  ["← →", "Previous or next move"],
  ["↑ ↓", "Start or end of the line"],
  ["V", "Next variation of this move"],
  ["X", "Leave this variation"],
  ["P", "Promote this variation"],
  ["M", "Make this the main line"],
  ["Delete", "Delete from this move on"],
  ["Z Y", "Undo or redo"],
  ["C", "Comment"],
  ["1 2 3 4 5 6", `Mark as ${MARKS.map(({ glyph }) => glyph).join(", ")}`],
  ["E", "Engine on or off"],
  ["B", "Play the engine's best move"],
  ["T", "Threats on or off"],
  ["F", "Flip the board"],
  ["?", "This list"],
];

export function openKeyList() {
  const rows = LISTED.flatMap(([keys, meaning]) => [
    el("dt", {}, ...keys.split(" ").map((key) => el("kbd", {}, key))),
    el("dd", {}, meaning),
  ]);
  openDialog("Keyboard shortcuts", el("dl", { class: "shortcuts" }, ...rows));
}
