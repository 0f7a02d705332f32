// The parts of the page that its first sight does not need.

import { fetchedLater, fetchNewGame } from "../ui/later.js";

export const fetchEditors = fetchedLater(() => import("./editors.js"), "design-editors");
export const fetchSweep = fetchedLater(() => import("./sweep.js"), "design-sweep");

/** Once the page is in use, so that each part opens at once. */
export function fetchAhead() {
  const fetchAll = () => Promise.allSettled([fetchEditors(), fetchNewGame()]);
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, fetchAll, { once: true });
}
