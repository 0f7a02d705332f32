// Saving the design in this browser, under its name.

import { el } from "../dom.js";
import { button } from "../ui/buttons.js";
import { oneAtATime } from "../ui/presses.js";
import { sceneOf, thumbnail } from "./picture.js";
import { freeName, savedAs } from "./shelf.js";
import { changesInBrief } from "./summary.js";
import { areAlike } from "./values.js";

/** @import { Design } from "./design.js" */

const NOTE_MS = 10_000;

/** @param {Design} design */
export function saveButton(design) {
  const caption = el("span");
  const note = el("p", { class: "notice design-saved", "aria-live": "polite" });
  /** @type {object | undefined} The work that the note is about. */
  let noted;
  let fading = 0;
  const save = async () => {
    await design.settled();
    note.textContent = saveNow(design);
    noted = design.work;
    clearTimeout(fading);
    fading = setTimeout(() => note.replaceChildren(), NOTE_MS);
  };
  const element = button("", oneAtATime(save), { symbol: "folder" });
  element.append(caption);
  const show = () => {
    const saved = savedAs(design.draft.name?.trim() ?? "");
    const isSaved = saved?.variant === design.work.variant && areAlike(saved.draft, design.draft);
    caption.textContent = isSaved ? "Saved" : "Save";
    element.ariaDisabled = String(isSaved);
    if (design.work !== noted) note.textContent = "";
  };
  design.watch(show);
  addEventListener("storage", show);
  return { element, note };
}

/**
 * A design with faults is saved too, as it was typed.
 * @param {Design} design
 * @returns {string} What came of it.
 */
function saveNow(design) {
  if (design.faults.name) return `Not saved. ${design.faults.name}`;
  const { variant } = design.work;
  const name = design.draft.name?.trim() || freeName(nameFrom(design.draft.title ?? ""));
  const draft = { ...design.draft, name };
  const earlier = savedAs(name);
  if (earlier?.variant === variant && areAlike(earlier.draft, draft)) return "";
  const saved = {
    variant,
    draft,
    scene: thumbnail(sceneOf(design), design.ruleset, design.base.start),
    summary: changesInBrief(design),
    saved_ms: Date.now(),
  };
  design.shelve(`Save ${name}`, name, saved, draft);
  if (savedAs(name)?.saved_ms !== saved.saved_ms)
    return "Not saved: this browser's storage is full or turned off. Export the design instead.";
  return earlier
    ? `Saved over the earlier ${name}. Undo brings that back.`
    : `Saved as ${name}, in the gallery.`;
}

/** @param {string} title */
function nameFrom(title) {
  const words = title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  // One word might be a game's own name.
  return [...(words.length > 1 ? words : ["my", words[0] ?? "design"]).join("-")].slice(0, 36).join("");
}
