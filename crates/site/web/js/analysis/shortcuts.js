// The page's keys.

/** @import { Desk } from "./desk.js" */
/** @import { Panel } from "./panel.js" */
import { onKeys } from "../ui/keys.js";
import { fetchDialogs } from "./later.js";
import { MARKS } from "./notes.js";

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
    z: () => desk.history.undo(),
    y: () => desk.history.redo(),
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
    "?": () => openShortcuts(desk),
  });
}

/** @param {Desk} desk */
export function openShortcuts(desk) {
  fetchDialogs().then(
    ({ openKeyList }) => openKeyList(),
    (error) => desk.complain(error),
  );
}
