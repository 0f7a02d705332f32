// The parts of the page that its first sight does not need, each fetched with its styles when it is first wanted.

import { el } from "../dom.js";

export const fetchDialogs = part(() => import("./dialogs.js"), "new-game", "analysis-dialogs");
export const fetchReview = part(() => import("./review.js"), "analysis-review");
export const fetchThreats = part(() => import("./threats.js"));

/** Once the page is in use, so that each part opens at once, and even if the server has gone by then. */
export function fetchAhead() {
  const fetchAll = () => Promise.allSettled([fetchDialogs(), fetchReview(), fetchThreats()]);
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, fetchAll, { once: true });
}

/**
 * @template Module
 * @param {() => Promise<Module>} fetchModule
 * @param {string[]} styles Names in `css`.
 */
function part(fetchModule, ...styles) {
  /** @type {Promise<Module> | undefined} */
  let fetched;
  return () => {
    fetched ??= Promise.all([fetchModule(), ...styles.map(addStyles)]).then(
      ([module]) => module,
      () => Promise.reject(new Error("part of this page could not be fetched: reload it")),
    );
    return fetched;
  };
}

/** @param {string} name */
function addStyles(name) {
  const link = el("link", {
    rel: "stylesheet",
    href: new URL(`../../css/${name}.css`, import.meta.url).href,
  });
  document.head.append(link);
  return new Promise((onload, onerror) => Object.assign(link, { onload, onerror }));
}
