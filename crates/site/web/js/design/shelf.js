// This browser's own designs. Each has a key of its own, so that two tabs never overwrite each other's.

import { forget, keysAfter, recall, remember } from "../storage.js";

/** @import { Base } from "../types.js" */
/** @import { Scene } from "./picture.js" */
/** @import { Draft } from "./values.js" */
/** @typedef {{variant: Base, draft: Draft, scene: Scene, summary: string, saved_ms: number}} Saved */
/** @typedef {{step: number, name: string, before: Saved | null, after: Saved | null}} Shelving One change to them. */

const KEY = "design.";
const MOST_NAME_CHARS = 40;

/**
 * @param {string} name
 * @returns {Saved | null}
 */
export function savedAs(name) {
  const saved = recall(KEY + name, /** @type {Saved | null} */ (null));
  return saved?.draft && saved.scene ? saved : null;
}

/** @returns {(Saved & {name: string})[]} The newest first. */
export function savedDesigns() {
  const designs = keysAfter(KEY).flatMap((name) => {
    const saved = savedAs(name);
    return saved ? { ...saved, name } : [];
  });
  return designs.sort((a, b) => b.saved_ms - a.saved_ms);
}

/** @param {string} wanted It gets a number if it is taken. */
export function freeName(wanted) {
  const stem = [...wanted.replace(/-\d+$/, "")].slice(0, MOST_NAME_CHARS - 4).join("");
  let name = wanted;
  for (let number = 2; savedAs(name); number++) name = `${stem}-${number}`;
  return name;
}

/**
 * Makes the change that lies between two neighbouring states of the work, or takes it back. What another tab has
 * since saved under the name is left alone.
 * @param {Shelving} [from]
 * @param {Shelving} [to]
 */
export function followShelving(from, to) {
  const way = (to?.step ?? 0) - (from?.step ?? 0);
  const change = way > 0 ? to : from;
  if (!change || way === 0) return;
  const [expected, wanted] = way > 0 ? [change.before, change.after] : [change.after, change.before];
  if (JSON.stringify(savedAs(change.name)) !== JSON.stringify(expected)) return;
  if (wanted) remember(KEY + change.name, wanted);
  else forget(KEY + change.name);
}
