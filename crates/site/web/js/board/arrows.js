// Arrows and rings over the board: the page's, and the user's own.

import { svg } from "../dom.js";
import { isPass } from "./forecast.js";
import { along, angleOf, pointOf, stepOf, toward } from "./geometry.js";

/** @import { Effect, Facing, Square } from "../types.js" */
/** @import { Point, View } from "./geometry.js" */

/**
 * From a square to itself, it is a ring, or with a facing a turn.
 * @typedef {object} Arrow
 * @property {Square} from
 * @property {Square} to
 * @property {Square} [target]
 * @property {Facing} [facing]
 * @property {string} [kind] A heal's target is ringed with dashes.
 * @property {Effect[]} [effects] By these a pass is known, which is named and has no direction.
 * @property {"hint" | "best" | "good" | "threat" | "caution"} tone
 */

/**
 * @param {Arrow} arrow
 * @param {View} view
 */
export function drawArrow({ from, to, target, facing, kind, effects, tone }, view) {
  const [start, end] = [pointOf(from, view), pointOf(to, view)];
  const parts = [];
  if (isPass({ effects })) parts.push(ring(start, 0.46), svg("text", start, "Pass"));
  else if (facing) {
    const step = stepOf(facing, view.orientation);
    parts.push(ring(start, 0.36), shaft(along(start, step, -0.1), along(start, step, 0.62), 0.8));
  } else if (from === to) parts.push(ring(start, 0.46));
  else parts.push(shaft(along(start, toward(start, end), 0.22), end, 1));
  if (target && target !== to) {
    const struck = pointOf(target, view);
    const step = toward(end, struck);
    parts.push(
      shaft(along(end, step, 0.36), along(struck, step, -0.15), 0.7),
      ring(struck, 0.43, kind === "heal"),
    );
  }
  return svg("g", { class: `arrow ${tone}` }, ...parts);
}

/**
 * @param {Point} from
 * @param {Point} to
 * @param {number} weight
 */
function shaft(from, to, weight) {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const [half, barb, neck] = [0.08 * weight, 0.27 * weight, 0.42 * weight - length];
  return svg("path", {
    d: `M${-half} 0V${neck}H${-barb}L0 ${-length}L${barb} ${neck}H${half}V0a${half} ${half} 0 0 1 ${-2 * half} 0`,
    transform: `translate(${from.x} ${from.y}) rotate(${angleOf(toward(from, to))})`,
  });
}

/**
 * @param {Point} centre
 * @param {number} r
 * @param {boolean} [isDashed]
 */
function ring({ x, y }, r, isDashed) {
  return svg("circle", { cx: x, cy: y, r, "stroke-dasharray": isDashed && "0.2 0.1" });
}
