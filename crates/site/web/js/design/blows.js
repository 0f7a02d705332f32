// How many blows each piece needs to kill each other.

import { pieceImage } from "../board/art.js";
import { el } from "../dom.js";
import { ROLES } from "../sides.js";
import { capitalised } from "../words.js";

/** @import { Role, Ruleset } from "../types.js" */
/** @import { Design } from "./design.js" */

/** @param {Design} design */
export function blowsCard(design) {
  const table = el("table");
  const key = el("p", { class: "soft" });
  /** @type {Ruleset | undefined} */
  let shown;
  design.watch(() => {
    const { ruleset, base } = design;
    if (ruleset === shown) return;
    shown = ruleset;
    const targets = ROLES.map((role) => heading(ruleset, role, "col"));
    const row = (/** @type {Role} */ attacker) =>
      el(
        "tr",
        {},
        heading(ruleset, attacker, "row"),
        ...ROLES.map((target) => cell(ruleset, base, attacker, target)),
      );
    table.replaceChildren(
      el("thead", {}, el("tr", {}, el("td"), ...targets)),
      el("tbody", {}, ...ROLES.map(row)),
    );
    key.textContent = `The piece on the left hits the one above, from full HP.${
      table.querySelector("small") ? ` Small numbers are those of ${base.title}.` : ""
    }`;
  });
  const header = el("header", {}, el("h2", {}, "Blows to kill"));
  return el(
    "section",
    { class: "card design-card design-blows", "aria-label": "Blows to kill" },
    header,
    table,
    key,
  );
}

/**
 * @param {Ruleset} ruleset
 * @param {Role} role
 * @param {"row" | "col"} scope
 */
function heading(ruleset, role, scope) {
  const name = capitalised(ruleset.pieces[role].name);
  const src = pieceImage(scope === "row" ? "white" : "black", role, ruleset);
  return el("th", { scope }, el("img", { class: "piece-tile", src, alt: name, title: name }));
}

/**
 * @param {Ruleset} ruleset
 * @param {Ruleset} base
 * @param {Role} attacker
 * @param {Role} target
 */
function cell(ruleset, base, attacker, target) {
  const [blows, usual] = [ruleset, base].map(({ pieces }) =>
    Math.ceil(pieces[target].hp / pieces[attacker].attack),
  );
  const was =
    blows !== usual && el("small", {}, el("span", { class: "visually-hidden" }, ", was "), String(usual));
  const element = el("td", {}, el("b", {}, Number.isFinite(blows) ? String(blows) : "∞"), was);
  element.style.setProperty("--deadliness", String(1 / blows));
  return element;
}
