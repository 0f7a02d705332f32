// Which finished games may yet lead to a rematch, so that any page can say when one does.

import { forget, recall, remember } from "../storage.js";

const KEY = "rematch-watch";
const WATCH_MS = 3_600_000;

/** @returns {Record<string, number>} When the watch on each game ends. */
function watches() {
  return Object.fromEntries(Object.entries(recall(KEY, {})).filter(([, until]) => until > Date.now()));
}

export function watchedGames() {
  return Object.keys(watches());
}

/** @param {string} id */
export function watch(id) {
  remember(KEY, { ...watches(), [id]: Date.now() + WATCH_MS });
}

/** @param {string} id */
export function unwatch(id) {
  const { [id]: _, ...others } = watches();
  if (Object.keys(others).length > 0) remember(KEY, others);
  else forget(KEY);
}

/** Loads the notice only when it may have something to say. */
export function tellOfRematches() {
  const load = () => watchedGames().length > 0 && import("./rematch-notice.js");
  for (const type of ["pageshow", "storage"]) addEventListener(type, load);
}
