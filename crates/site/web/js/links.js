// The addresses of pages, and how one page hands a ruleset and a position to another: in the query, so that every
// such link can be shared.

/** @import { Ruleset } from "./types.js" */

const { root, challenges } = document.documentElement.dataset;
/** Whether the site is a folder of files, with workers in place of a server. */
export const isStatic = root !== undefined;
export const hasChallenges = challenges !== undefined;
const ROOT = new URL(root ?? "/", location.href).pathname;

/** @param {string} path As the server has it, such as "/analysis?game=…". On the static site a page is a folder. */
export function pageLink(path) {
  return isStatic ? ROOT + path.slice(1).replace(/^\w+/, "$&/") : path;
}

/** @param {string} id */
export function gameLink(id) {
  return pageLink(isStatic ? `/game?id=${id}` : `/game/${id}`);
}

/**
 * @param {string} page Such as "/analysis".
 * @param {{ruleset: Ruleset, fen?: string}} setup
 * @param {Record<string, string>} [more]
 */
export function linkTo(page, { ruleset, fen }, more = {}) {
  const query = new URLSearchParams(
    ruleset.builtin ? { variant: ruleset.variant } : { ruleset: ruleset.toml },
  );
  if (fen && fen !== ruleset.start) query.set("fen", fen);
  for (const [name, value] of Object.entries(more)) query.set(name, value);
  return pageLink(`${page}?${query}`);
}

/**
 * What a link names, ready for `askRules`, or null if it names no game.
 * @param {URLSearchParams} [query] By default, this page's.
 * @returns {{variant?: string, ruleset?: string, fen?: string} | null}
 */
export function linkedSetup(query = new URLSearchParams(location.search)) {
  const { variant, ruleset, fen } = Object.fromEntries(query);
  return variant || ruleset ? { variant, ruleset, fen } : null;
}

/**
 * The address of a page for passing on to others, which is not this one's under `--public-url` or `--lan`.
 * @param {string} path Such as "/analysis?fen=…", or `location.href`.
 */
export function publicLink(path) {
  const { pathname, search, hash } = new URL(path, location.href);
  const origin = document.querySelector('meta[name="public-origin"]')?.getAttribute("content");
  return (origin ?? location.origin) + pathname + search + hash;
}
