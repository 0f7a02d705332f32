// A ruleset in brief: the few rules that a newcomer needs, and its pieces.

/** @import { Color, Kind, Role, Ruleset } from "../types.js" */
import { pieceImage } from "../board/art.js";
import { kindInWords } from "../board/speech.js";
import { el } from "../dom.js";
import { linkTo, pageLink } from "../links.js";
import { COLORS, kindOf, kindsOf, ROLES } from "../sides.js";
import { capitalised, rulesetTitle } from "../words.js";
import { openDialog } from "./buttons.js";
import { credit } from "./credit.js";

/** The keys that can change without making a game's lessons teach the wrong moves. */
const NUMBERS_AND_LABELS =
  /^(name|start|title|author|link|description)$|\.(hp|attack)$|^rules\.(heal|fatigue|retaliation|\w+_moves)$/;

/**
 * @param {Ruleset} ruleset
 * @param {{withMoves?: boolean}} [options] Whether the table says how each piece moves.
 */
export function rulesCard(ruleset, { withMoves = false } = {}) {
  /** @type {[string, "hp" | "attack" | "armour"][]} */
  const columns = ruleset.has_hit_points
    ? [
        ["HP", "hp"],
        ["Attack", "attack"],
      ]
    : [];
  if (kindsOf(ruleset).some(({ armour }) => armour > 0)) columns.push(["Armour", "armour"]);
  const headings = ["Piece", ...columns.map(([name]) => name)].map((name) =>
    el("th", { scope: "col" }, name),
  );
  const rows = ROLES.flatMap((role) => {
    const sides = sidesFor(role, ruleset);
    return sides.map((color) => {
      const kind = kindOf({ color, role }, ruleset);
      const figure = el("img", { class: "figure", src: pieceImage(color, role, ruleset), alt: "" });
      const name = capitalised(sides.length > 1 ? `${color} ${kind.name}` : kind.name);
      const words = el("span", {}, name, withMoves && el("small", {}, kindInWords(kind)));
      const piece = el("th", { scope: "row" }, el("div", {}, figure, words));
      return el("tr", {}, piece, ...columns.map(([, key]) => el("td", {}, String(kind[key]))));
    });
  });
  const hasLessons =
    ruleset.variant !== "chess" && Object.keys(ruleset.changes).every((key) => NUMBERS_AND_LABELS.test(key));
  return el(
    "div",
    { class: "rules-card" },
    credit(ruleset),
    el("ul", {}, ...ruleset.primer.map((rule) => el("li", {}, rule))),
    el("table", {}, el("thead", {}, el("tr", {}, ...headings)), el("tbody", {}, ...rows)),
    el(
      "p",
      { class: "rules-links" },
      // In a new tab, since a clock may be running in this one.
      el("a", { href: linkTo("/rules", { ruleset }), target: "_blank" }, "Full rules"),
      hasLessons &&
        el("a", { href: pageLink(`/learn?variant=${ruleset.variant}`), target: "_blank" }, "Lessons"),
    ),
  );
}

/** @param {Ruleset} ruleset */
export function openRules(ruleset) {
  return openDialog(rulesetTitle(ruleset), rulesCard(ruleset, { withMoves: true }));
}

/**
 * White's piece stands for both, unless they differ.
 * @param {Role} role
 * @param {Ruleset} ruleset
 * @returns {Color[]}
 */
function sidesFor(role, { pieces, black_pieces }) {
  // Their lines are listed in different orders, and the words say the same.
  const text = (/** @type {Kind} */ kind) => JSON.stringify({ ...kind, lines: null });
  return text(pieces[role]) === text(black_pieces[role]) ? ["white"] : COLORS;
}
