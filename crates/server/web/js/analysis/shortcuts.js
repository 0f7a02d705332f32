// The page's keys, and the dialog that lists them.

/** @import { Desk } from "./desk.js" */
/** @import { Panel } from "./panel.js" */
import { el } from "../dom.js";
import { openDialog } from "../ui/buttons.js";
import { onKeys } from "../ui/keys.js";
import { MARKS } from "./notes.js";

const LISTED = [
  ["← →", "Previous or next move"],
  ["↑ ↓", "Start or end of the line"],
  ["V", "Next variation of this move"],
  ["X", "Leave this variation"],
  ["P", "Promote this variation"],
  ["M", "Make this the main line"],
  ["Delete", "Delete from this move on"],
  ["Z", "Undo the deletion"],
  ["C", "Comment"],
  ["1 2 3 4 5 6", `Mark as ${MARKS.map(({ glyph }) => glyph).join("  ")}`],
  ["E", "Engine on or off"],
  ["B", "Play the engine's best move"],
  ["T", "Threats on or off"],
  ["F", "Flip the board"],
  ["?", "This list"],
];

/**
 * @param {Desk} desk
 * @param {Panel} panel
 */
export function listenToShortcuts(desk, panel) {
  const { editing, engine } = panel;
  /** @type {Record<string, () => void>} */
  const onTree = {
    v() {
      const siblings = desk.node.parent?.children;
      if (siblings) desk.goTo(siblings[(siblings.indexOf(desk.node) + 1) % siblings.length]);
    },
    x: () => desk.goTo(desk.node.branch?.parent ?? desk.node),
    p: () => editing.promote(),
    m: () => editing.promote({ toMainLine: true }),
    Delete: () => editing.remove(),
    Backspace: () => editing.remove(),
    z: () => editing.undo(),
    c: () => panel.setCommenting(true),
    e: () => engine.toggle(),
    b: () => engine.playBest(),
    ...Object.fromEntries(MARKS.map(({ nag }, index) => [index + 1, () => editing.mark(nag)])),
  };
  const guarded = Object.entries(onTree).map(([key, act]) => [key, () => desk.isRetrying || act()]);
  onKeys({
    ...Object.fromEntries(guarded),
    t: () => panel.toggleThreats(),
    f: () => desk.flip(),
    "?": openShortcuts,
  });
}

export function openShortcuts() {
  const rows = LISTED.flatMap(([keys, meaning]) => [
    el("dt", {}, ...keys.split(" ").map((key) => el("kbd", {}, key))),
    el("dd", {}, meaning),
  ]);
  openDialog("Keyboard shortcuts", el("dl", { class: "shortcuts" }, ...rows));
}
