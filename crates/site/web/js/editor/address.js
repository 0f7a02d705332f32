// The editor's work as an address, and back.

import { askRules } from "../api.js";
import { linkedSetup, linkTo } from "../links.js";

/** @import { Ruleset } from "../types.js" */
/** @import { Editor, Work } from "./editor.js" */
/** @import { Judge } from "./judge.js" */

/**
 * @param {Editor} editor
 * @param {Judge} judge
 * @param {Ruleset | null} design The one that the position is for.
 */
export function addressOf({ ruleset, orientation }, { fen }, design) {
  const more = {
    ...(orientation === "black" && { side: "black" }),
    ...(design && { for: "design" }),
    ...(design && design.toml !== ruleset.toml && { design: design.toml }),
  };
  return linkTo("/editor", { ruleset, fen }, more);
}

/**
 * @param {URLSearchParams} query
 * @returns {Promise<Work | null>} Null if it names no game.
 */
export async function linkedWork(query) {
  const setup = linkedSetup(query);
  return setup && workOf((await askRules({ ...setup, fen: undefined })).ruleset, query);
}

/**
 * @param {Ruleset} ruleset
 * @param {URLSearchParams} query
 * @returns {Work}
 */
export function workOf(ruleset, query) {
  const fen = query.get("fen")?.trim();
  const own = ruleset.builtin || ruleset.preset ? null : ruleset;
  return { ruleset, own, fen: fen || ruleset.start, isTyped: Boolean(fen), traits: {} };
}

/**
 * @param {URLSearchParams} query
 * @param {Ruleset} ruleset The one that the query opens.
 * @returns {Promise<Ruleset | null>} The design that the position is for.
 */
export async function linkedDesign(query, ruleset) {
  if (query.get("for") !== "design") return null;
  const toml = query.get("design");
  return toml ? (await askRules({ ruleset: toml })).ruleset : ruleset;
}
