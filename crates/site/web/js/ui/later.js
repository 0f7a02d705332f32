// A part of a page that its first sight does not need.

import { assetUrl } from "../assets.js";
import { el } from "../dom.js";

/**
 * @template Module
 * @param {() => Promise<Module>} fetchModule
 * @param {string[]} styles Names in `css`.
 * @returns {() => Promise<Module>} Fetches it with its styles, when first called.
 */
export function fetchedLater(fetchModule, ...styles) {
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
  const link = el("link", { rel: "stylesheet", href: assetUrl(`css/${name}.css`) });
  document.head.append(link);
  return new Promise((onload, onerror) => Object.assign(link, { onload, onerror }));
}

export const fetchNewGame = fetchedLater(() => import("../new-game/dialog.js"));
