// The pieces' pictures, and the small signs that marks are made of.

import { assetUrl } from "../assets.js";
import { svg } from "../dom.js";
import { kindOf } from "../sides.js";

/** @import { Color, Role, Ruleset } from "../types.js" */

const LETTERS = { pawn: "P", knight: "N", bishop: "B", rook: "R", queen: "Q", king: "K", healer: "H" };
const DRAWN = "archer shield catapult spear sword axe cannon mage dragon elephant camel banner".split(" ");
/** How each figure's file is named, after its colour. */
const FILES = new Map(Object.entries(LETTERS));
for (const name of DRAWN) FILES.set(name, `-${name}`);
export const FIGURES = [...FILES.keys()];

const SIGNS = {
  shield: "M8 .5 14.5 3v5c0 3.5-2.5 6-6.5 7.5C4 14 1.5 11.5 1.5 8V3z",
  flank: "M1 3l5 5-5 5h4l5-5-5-5zm10-2v14h3V1z",
  ring: "M8 1a7 7 0 1 0 0 14A7 7 0 0 0 8 1zm0 2a5 5 0 1 1 0 10A5 5 0 0 1 8 3zm0 2.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5z",
  skull:
    "M8 1C4 1 1.5 3.5 1.5 7c0 2 .9 3.3 2.5 4.1V15h2v-2h1v2h2v-2h1v2h2v-3.9c1.6-.8 2.5-2.1 2.5-4.1C14.5 3.5 12 1 8 1zM5.3 5.8a1.8 1.8 0 1 1 0 3.6 1.8 1.8 0 0 1 0-3.6zm5.4 0a1.8 1.8 0 1 1 0 3.6 1.8 1.8 0 0 1 0-3.6z",
  sword: "M15 1v3.5L8.5 10l1.8 1.8L9 13l-2.2-2-3.6 4L1 12.8l4-3.6L3 7l1.2-1.3L6 7.5 11.5 1z",
  back: "M7 1v3.5c5 0 8 2.5 8 9.5-1.8-3.5-4-4.5-8-4.5V13L.5 7z",
  arrow: "M8 1l7 7.5h-4.5V15h-5V8.5H1z",
  warning: "M8 .5 16 15H0zM7 5.5l.2 5h1.6l.2-5zm0 6v2h2v-2z",
  check: "M1 8.5l2.2-2.2L6 9.1l6.8-6.8L15 4.5l-9 9z",
};

/**
 * @param {Color} color
 * @param {Role} role
 * @param {Ruleset} ruleset
 */
export function pieceImage(color, role, ruleset) {
  const { figure, heal } = kindOf({ color, role }, ruleset);
  const own = role === "queen" && heal !== null ? "healer" : role;
  return figureImage(color, figure) ?? assetUrl(`pieces/${color[0]}${LETTERS[own]}.svg`);
}

/**
 * @param {Color} color
 * @param {string} name Any text.
 * @returns {string | null} Null if the set has no such figure.
 */
export function figureImage(color, name) {
  const file = FILES.get(name.trim().toLowerCase());
  return file ? assetUrl(`pieces/${color[0]}${file}.svg`) : null;
}

/** @param {keyof typeof SIGNS} name */
export function sign(name) {
  const attributes = { class: `sign ${name}`, viewBox: "0 0 16 16", "aria-hidden": "true" };
  return svg("svg", attributes, svg("path", { d: SIGNS[name] }));
}
