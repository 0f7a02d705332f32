// The dialog that lists the analyses on the shelf.

/** @import { Desk } from "./desk.js" */
/** @import { Entry } from "./shelf.js" */
import { el } from "../dom.js";
import { button, iconButton, openDialog } from "../ui/buttons.js";
import { counted } from "../words.js";
import { discard, entries, MOST_UNEDITED } from "./shelf.js";
import { fromShelf, switchTo } from "./sources.js";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {Desk} desk */
export function openSaved(desk) {
  const open = async (/** @type {string} */ id) => {
    dialog.close();
    if (id === desk.entry.id) return;
    const work = await fromShelf((entry) => entry.id === id);
    if (!work) throw new Error("that analysis is no longer in this browser");
    switchTo(desk, work);
  };
  const listed = entries().filter(({ id, moves, isEdited }) => moves > 0 || isEdited || id === desk.entry.id);
  const items = listed.map((entry) =>
    item(entry, desk, (id) => open(id).catch((error) => desk.complain(error))),
  );
  const hint = el(
    "p",
    { class: "soft" },
    `This browser keeps the games that you import, all that you change, and the last ${MOST_UNEDITED} other games that you only looked at.`,
  );
  const dialog = openDialog(
    "Saved",
    el("div", { class: "stack" }, hint, el("ul", { class: "picks" }, ...items)),
  );
}

/**
 * @param {Entry} entry
 * @param {Desk} desk
 * @param {(id: string) => void} open
 */
function item({ id, title, opening, moves, seen }, desk, open) {
  const isOpen = id === desk.entry.id;
  const facts = `${counted(moves, "move")} · ${isOpen ? "open now" : WHEN.format(seen)}`;
  const lines = [el("b", {}, title), el("small", {}, opening), el("small", {}, facts)];
  const pick = el("button", { type: "button", class: "pick", "aria-current": isOpen && "true" }, ...lines);
  pick.addEventListener("click", () => open(id));
  const remove = () =>
    discard(id).then(
      () => element.remove(),
      (error) => desk.complain(error),
    );
  const confirm = button("Delete", remove, { kind: "danger" });
  const ask = iconButton("bin", `Delete ${title}`, () => {
    ask.replaceWith(confirm);
    confirm.focus();
  });
  const element = el("li", {}, pick, !isOpen && ask);
  return element;
}
