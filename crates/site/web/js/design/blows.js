// How many blows each piece needs to kill each other, as the rules count them.

import { pieceImage } from "../board/art.js";
import { el } from "../dom.js";
import { COLORS, opposite, ROLES } from "../sides.js";
import { capitalised } from "../words.js";
import { read } from "./check.js";
import { pieceName } from "./values.js";

/** @import { Color, Role, Ruleset } from "../types.js" */
/** @import { Blows } from "./check.js" */
/** @import { Design } from "./design.js" */

/** @param {Design} design */
export function blowsCard(design) {
  const [tables, key] = [el("div", { class: "stack" }), el("p", { class: "soft" })];
  const header = el("header", {}, el("h2", {}, "Blows to kill"));
  const card = el(
    "section",
    { class: "card design-card design-blows", "aria-label": "Blows to kill" },
    header,
    tables,
    key,
  );
  /** @type {Map<Ruleset, Blows | null>} Each base's, which is null until it has come. */
  const usual = new Map();
  const show = () => {
    const { ruleset, base, reading } = design;
    const { blows } = reading;
    if (!blows) return;
    if (ruleset === base) usual.set(base, blows);
    if (!usual.has(base)) {
      usual.set(base, null);
      read(base.toml).then(
        (answer) => usual.set(base, answer.blows) && show(),
        () => usual.delete(base),
      );
    }
    // In chess every blow kills, which is nothing to compare with.
    const compared = (base.has_hit_points && usual.get(base)) || blows;
    const differ = JSON.stringify(blows.white) !== JSON.stringify(blows.black);
    const sides = COLORS.slice(0, differ ? 2 : 1);
    tables.replaceChildren(...sides.map((color) => table(ruleset, color, blows, compared, differ)));
    key.textContent = `The piece on the left hits the one above, from the front and at full HP.${
      tables.querySelector("small") ? ` Small numbers are those of ${base.title}.` : ""
    }`;
    card.hidden = !ruleset.has_hit_points;
  };
  design.watch(() => design.isPending || show());
  return card;
}

/**
 * @param {Ruleset} ruleset
 * @param {Color} color The attackers'.
 * @param {Blows} blows
 * @param {Blows} usual
 * @param {boolean} isCaptioned
 */
function table(ruleset, color, blows, usual, isCaptioned) {
  /** @type {(role: Role, side: Color, scope: string) => HTMLElement} */
  const heading = (role, side, scope) => {
    const name = pieceName(role, side, ruleset);
    const src = pieceImage(side, role, ruleset);
    return el("th", { scope }, el("img", { class: "piece-tile", src, alt: name, title: name }));
  };
  const row = (/** @type {Role} */ attacker) =>
    el(
      "tr",
      {},
      heading(attacker, color, "row"),
      ...ROLES.map((target) => cell(blows[color][attacker][target], usual[color][attacker][target])),
    );
  const targets = ROLES.map((role) => heading(role, opposite(color), "col"));
  return el(
    "table",
    {},
    isCaptioned && el("caption", {}, `${capitalised(color)} attacks`),
    el("thead", {}, el("tr", {}, el("td"), ...targets)),
    el("tbody", {}, ...ROLES.map(row)),
  );
}

/**
 * @param {number | null} blows Null if no number of them kills.
 * @param {number | null} usual
 */
function cell(blows, usual) {
  const was =
    blows !== usual &&
    el("small", {}, el("span", { class: "visually-hidden" }, ", was "), String(usual ?? "∞"));
  const element = el("td", {}, el("b", {}, String(blows ?? "∞")), was);
  element.style.setProperty("--deadliness", String(blows ? 1 / blows : 0));
  return element;
}
