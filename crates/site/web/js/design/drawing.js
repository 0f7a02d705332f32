// A piece's lines as squares to press, and as a text that the rules can read. They alone read Betza, and tidy it.

/** @import { Line } from "../types.js" */
/** @typedef {{moves: Line[], attacks: Line[]}} Drawing */
/** @typedef {keyof Drawing} Layer */
/** @typedef {"all" | "mirrored" | "one"} Symmetry */
/** @typedef {[right: number, ahead: number]} Offset */

/** The longest leap. The ring beyond it holds the arrows, which stand for slides. */
export const REACH = 3;
export const TO_THE_EDGE = 7;

/** @type {Record<string, string>} By a leap's longer and shorter side. */
const ATOMS = { 10: "W", 20: "D", 30: "H", 11: "F", 22: "A", 33: "G", 21: "N", 31: "C", 32: "Z" };

/** @param {Offset} offset */
export function distanceOf([right, ahead]) {
  return Math.max(Math.abs(right), Math.abs(ahead));
}

/** @param {Offset} offset Whether it is neither straight nor diagonal. */
export function isOblique([right, ahead]) {
  return right !== 0 && ahead !== 0 && Math.abs(right) !== Math.abs(ahead);
}

/**
 * How far the lines go in single steps toward an offset.
 * @param {Line[]} lines
 * @param {Offset} offset
 */
export function slideTo(lines, offset) {
  const [right, ahead] = offset.map(Math.sign);
  return isOblique(offset) ? 0 : rangeOf(lines, [right, ahead]);
}

/**
 * @param {Line[]} lines
 * @param {Offset} offset An arrow's counts as reached by a slide of two squares or more.
 */
export function reaches(lines, offset) {
  const distance = distanceOf(offset);
  return slideTo(lines, offset) >= (distance > REACH ? 2 : distance) || rangeOf(lines, offset) > 0;
}

/**
 * A press gives a square to each layer, or takes it from them if all have it, and likewise its images. Taking a
 * square that a slide passes ends the slide before it.
 * @param {Drawing} drawing
 * @param {Offset} offset
 * @param {{layers: Layer[], symmetry: Symmetry, range: number}} brush `range` is for an arrow.
 * @returns {Drawing}
 */
export function pressed(drawing, offset, { layers, symmetry, range }) {
  const distance = distanceOf(offset);
  const has = (/** @type {Layer} */ layer) =>
    distance > REACH ? slideTo(drawing[layer], offset) === range : reaches(drawing[layer], offset);
  const isTaking = layers.every(has);
  /** @type {(lines: Line[], offset: Offset) => Line[]} */
  const change = (lines, to) => {
    const step = /** @type {Offset} */ (to.map(Math.sign));
    if (distance > REACH) return withRange(lines, step, isTaking ? 0 : range);
    if (!isTaking) return reaches(lines, to) ? lines : withRange(lines, to, 1);
    return withRange(slideTo(lines, to) >= distance ? withRange(lines, step, distance - 1) : lines, to, 0);
  };
  const changed = layers.map((layer) => [layer, imagesOf(offset, symmetry).reduce(change, drawing[layer])]);
  return { ...drawing, ...Object.fromEntries(changed) };
}

/** @param {Drawing} drawing With an atom for each line. */
export function betzaOf({ moves, attacks }) {
  const atoms = (/** @type {Line[]} */ lines, /** @type {string} */ mode) =>
    lines.map(([right, ahead, range]) => {
      const [across, along] = [Math.abs(right), Math.abs(ahead)];
      const way = ahead > 0 ? "f" : ahead < 0 ? "b" : "";
      const aside = right > 0 ? "r" : right < 0 ? "l" : "";
      const directions = way + (isOblique([right, ahead]) ? (across > along ? "s" : way) : aside);
      const atom = ATOMS[`${Math.max(across, along)}${Math.min(across, along)}`];
      return `${mode}${directions}${atom}${range > 1 ? range : ""}`;
    });
  return [...new Set([...atoms(moves, "m"), ...atoms(attacks, "c")])].join("");
}

/**
 * Betza cannot name an oblique leap without its mirror image.
 * @param {Offset} offset
 * @param {Symmetry} symmetry
 * @returns {Offset[]}
 */
function imagesOf(offset, symmetry) {
  if (symmetry === "one" && !isOblique(offset)) return [offset];
  const [x, y] = offset;
  const turned = symmetry === "all" ? [offset, [x, -y], [y, x], [y, -x]] : [offset];
  return turned.flatMap(([right, ahead]) =>
    [1, -1].map((way) => /** @type {Offset} */ ([way * right, ahead])),
  );
}

/**
 * @param {Line[]} lines
 * @param {Offset} offset
 */
function rangeOf(lines, [right, ahead]) {
  return lines.find((line) => line[0] === right && line[1] === ahead)?.[2] ?? 0;
}

/**
 * @param {Line[]} lines
 * @param {Offset} offset
 * @param {number} range 0 takes the line away.
 * @returns {Line[]}
 */
function withRange(lines, [right, ahead], range) {
  const others = lines.filter((line) => line[0] !== right || line[1] !== ahead);
  return range > 0 ? [...others, [right, ahead, range]] : others;
}
