// The parts of the page that its first sight does not need, each fetched with its styles when it is first wanted.

import { fetchedLater } from "../ui/later.js";

export const fetchDialogs = fetchedLater(() => import("./dialogs.js"), "new-game", "analysis-dialogs");
export const fetchReview = fetchedLater(() => import("./review.js"), "analysis-review");
export const fetchThreats = fetchedLater(() => import("./threats.js"));

/** Once the page is in use, so that each part opens at once, and even if the server has gone by then. */
export function fetchAhead() {
  const fetchAll = () => Promise.allSettled([fetchDialogs(), fetchReview(), fetchThreats()]);
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, fetchAll, { once: true });
}
