// A small picture of where a kind of piece moves and attacks, on an empty board.

import { svg } from "../dom.js";

/** @import { Kind, Line } from "../types.js" */

/** The longest leap, in squares. */
const RADIUS = 3;

/**
 * A dot is a move and a ring an attack. A line that runs off the picture goes further.
 * @param {Pick<Kind, "lines">} kind
 * @param {string} image The figure's address.
 * @param {number} [angle] Which way is ahead, in degrees clockwise from the top.
 */
export function patternOf({ lines }, image, angle = 0) {
  const [corner, side] = [-RADIUS - 0.5, 2 * RADIUS + 1];
  const dark = Array.from({ length: side * side }, (_, index) =>
    index % 2 ? "" : `M${corner + (index % side)} ${corner + Math.floor(index / side)}h1v1h-1z`,
  );
  const moves = lines.moves.flatMap((line) => marksOf(line, { r: 0.2, fill: "#1c5c28" }));
  const ring = { r: 0.35, fill: "none", stroke: "#b3201a", "stroke-width": 0.13 };
  const attacks = lines.attacks.flatMap((line) => marksOf(line, ring));
  return svg(
    "svg",
    { class: "pattern", viewBox: `${corner} ${corner} ${side} ${side}`, "aria-hidden": "true" },
    svg("rect", { x: corner, y: corner, width: side, height: side, fill: "#f5ead3" }),
    svg("path", { d: dark.join(""), fill: "#e0c9a4" }),
    svg("g", { transform: `rotate(${angle})` }, ...attacks, ...moves),
    svg("image", { href: image, x: -0.65, y: -0.7, width: 1.3, height: 1.3 }),
  );
}

/**
 * @param {Line} line
 * @param {{r: number, fill: string, stroke?: string}} look
 */
function marksOf([right, ahead, range], look) {
  const steps = Array.from({ length: Math.min(range, RADIUS) }, (_, index) => index + 1);
  const spots = steps.map((step) => svg("circle", { cx: right * step, cy: -ahead * step, ...look }));
  if (range <= RADIUS) return spots;
  const d = `M${right} ${-ahead}l${right * RADIUS} ${-ahead * RADIUS}`;
  return [svg("path", { d, stroke: look.stroke ?? look.fill, "stroke-width": 0.08 }), ...spots];
}
