// A design's changes, in words.

import { listed } from "../ui/workbench.js";
import { counted } from "../words.js";
import { isCaption, textOf } from "./values.js";

/** @import { Design } from "./design.js" */

const MOST_LISTED = 6;
/** @type {Record<string, string>} */
const SWITCHED = { true: "on", false: "off" };

/** @param {Design} design The paths of the keys in which its accepted ruleset differs from the base. */
function changedPaths({ ruleset, fields }) {
  return Object.keys(fields).filter((path) => path in ruleset.changes && !isCaption(fields[path]));
}

/** @param {Design} design Such as "BattleChess with 2 changes". */
export function changesCounted(design) {
  const { length } = changedPaths(design);
  return `${design.base.title}${length > 0 ? ` with ${counted(length, "change")}` : ""}`;
}

/** @param {Design} design Such as "BattleChess with king HP 20", unless there are too many to list. */
export function changesInBrief(design) {
  const paths = changedPaths(design);
  if (paths.length === 0 || paths.length > MOST_LISTED) return changesCounted(design);
  const changes = paths.map((path) => {
    if (path === "start") return "a start of its own";
    const label = design.labelOf(path).replace(/^The /, "");
    const text = textOf(design.ruleset.changes[path]);
    const value = design.fields[path].type === "switch" ? SWITCHED[text] : text || "none";
    return `${label.replace(/^.(?![A-Z])/, (letter) => letter.toLowerCase())} ${value}`;
  });
  return `${design.base.title} with ${listed(changes)}`;
}
