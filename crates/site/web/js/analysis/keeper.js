// Saves the work on the desk as it changes, and ties it to this tab's place in the history.

/** @import { Desk } from "./desk.js" */
/** @import { Entry } from "./shelf.js" */
import { entries, list, store } from "./shelf.js";

/** A larger tree is not saved at every keystroke. */
const LARGE_TREE = 1000;
const LARGE_TREE_DELAY_MS = 600;
const OPENING_PLIES = 6;

/**
 * @param {string | null} source
 * @param {Entry["orientation"]} [orientation]
 * @returns {Entry}
 */
export function newEntry(source, orientation = "white") {
  const blank = { title: "", opening: "", moves: 0, isEdited: false, revision: 0, seen: 0, at: 0 };
  return { id: newId(), source, orientation, ...blank };
}

function newId() {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

/** @param {Desk} desk */
export function keep(desk) {
  let timer = 0;
  let hasWarned = false;

  const isOutdated = () =>
    entries().some(({ id, revision }) => id === desk.entry.id && revision !== desk.entry.revision);

  function save() {
    clearTimeout(timer);
    timer = 0;
    const { entry, study } = desk;
    // Another tab has changed the same analysis. Both versions stay.
    if (isOutdated()) entry.id = newId();
    if (history.state?.analysis !== entry.id) history.replaceState({ analysis: entry.id }, "");
    const game = study.flatten();
    const first = study.mainLine.slice(0, OPENING_PLIES);
    const opening = first.map((node, ply) => (ply && node.mover === "black" ? node.move?.san : node.name));
    Object.assign(entry, { title: study.title, opening: opening.join(" "), moves: game.nodes.length });
    entry.revision++;
    const { revision } = entry;
    store(placed(), game)
      .catch(warn)
      .then(() => timer || revision !== entry.revision || removeEventListener("beforeunload", hold));
  }

  /** @param {Event} event A large tree cannot be written once its page has gone, so the browser asks first. */
  function hold(event) {
    flush();
    event.preventDefault();
  }

  function placed() {
    const place = { seen: Date.now(), orientation: desk.board.orientation };
    return Object.assign(desk.entry, place, desk.isRetrying ? {} : { at: desk.node.id });
  }

  function warn() {
    if (!hasWarned) desk.complain("this browser cannot save your work, so export it before you leave");
    hasWarned = true;
  }

  const flush = () => timer && save();
  const notePlace = () => isOutdated() || list(placed());
  desk.on(["open"], () => {
    history.replaceState({ analysis: desk.entry.id }, "");
    if (!entries().some(({ id }) => id === desk.entry.id)) save();
  });
  desk.on(["edit"], () => {
    desk.entry.isEdited = true;
    if (desk.entry.moves < LARGE_TREE) return save();
    timer ||= setTimeout(save, LARGE_TREE_DELAY_MS);
    addEventListener("beforeunload", hold);
  });
  desk.on(["step", "flip"], notePlace);
  desk.on(["close", "visibility"], flush);
}
