// The page's undo history. A step holds a whole study, so opening other work is undone like any other change.

/** @import { Desk } from "./desk.js" */
/** @import { Entry } from "./shelf.js" */
import { UndoHistory } from "../ui/undo.js";
import { Study } from "./study.js";

/** @param {Desk} desk */
export function historyOf(desk) {
  /** @type {Record<string, Entry>} Outside the steps, since an entry's revision must never go back. */
  const entries = {};
  return new UndoHistory({
    current() {
      entries[desk.entry.id] = desk.entry;
      return { id: desk.entry.id, game: desk.study.flatten(), at: desk.node.id };
    },
    restore({ id, game, at }) {
      const isEdit = entries[id] === desk.entry;
      desk.open(new Study(game), Object.assign(entries[id], { at }));
      if (isEdit) desk.tell("edit");
    },
  });
}
