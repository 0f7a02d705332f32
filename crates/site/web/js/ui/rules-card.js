// A ruleset in brief: the few rules that a newcomer needs, and its pieces.

/** @import { Ruleset } from "../types.js" */
import { pieceImage } from "../board/art.js";
import { el } from "../dom.js";
import { linkTo } from "../links.js";
import { ROLES } from "../sides.js";
import { capitalised, rulesetTitle } from "../words.js";
import { openDialog } from "./buttons.js";

/**
 * @param {Ruleset} ruleset
 * @param {{withMoves?: boolean}} [options] Whether the table says how each piece moves.
 */
export function rulesCard(ruleset, { withMoves = false } = {}) {
  const headings = ["Piece", "HP", "Attack"].map((name) => el("th", { scope: "col" }, name));
  const rows = ROLES.map((role) => {
    const { name, hp, attack, moves } = ruleset.pieces[role];
    const figure = el("img", { class: "figure", src: pieceImage("white", role, ruleset), alt: "" });
    const words = el("span", {}, capitalised(name), withMoves && el("small", {}, capitalised(moves)));
    const piece = el("th", { scope: "row" }, el("div", {}, figure, words));
    return el("tr", {}, piece, el("td", {}, String(hp)), el("td", {}, String(attack)));
  });
  return el(
    "div",
    { class: "rules-card" },
    el("ul", {}, ...ruleset.primer.map((rule) => el("li", {}, rule))),
    el("table", {}, el("thead", {}, el("tr", {}, ...headings)), el("tbody", {}, ...rows)),
    el(
      "p",
      { class: "rules-links" },
      // In a new tab, since a clock may be running in this one.
      el("a", { href: linkTo("/rules", { ruleset }), target: "_blank" }, "Full rules"),
      el("a", { href: `/learn?variant=${ruleset.variant}`, target: "_blank" }, "Lessons"),
    ),
  );
}

/** @param {Ruleset} ruleset */
export function openRules(ruleset) {
  return openDialog(rulesetTitle(ruleset), rulesCard(ruleset, { withMoves: true }));
}
