// Changes to a board's squares, and the fields of the draft that they come to.

import { squareAt } from "./picture.js";

/** @import { Cell } from "./picture.js" */
/** @typedef {"wall" | "goal" | "erase" | string} Tool Any other is a piece's FEN letter. */

/** @type {Cell} */
const EMPTY = { piece: "", isWall: false, isGoal: false };

/**
 * A press puts down what the tool holds, or takes it away if it is there already. A king is moved, not doubled.
 * @param {Cell[][]} cells
 * @param {[row: number, file: number]} place
 * @param {Tool} tool
 * @param {boolean} isMirrored Whether the other side gets the same.
 */
export function pressed(cells, [row, file], tool, isMirrored) {
  const { piece, isWall, isGoal } = cells[row][file];
  const isTaking = { wall: isWall, goal: isGoal }[tool] ?? piece[0] === tool;
  /** @type {(cell: Cell, tool: Tool) => Cell} */
  const changed = (cell, held) => {
    if (held === "erase") return EMPTY;
    if (held === "wall") return isTaking ? { ...cell, isWall: false } : { ...EMPTY, isWall: true };
    if (held === "goal") return { ...cell, isWall: cell.isWall && isTaking, isGoal: !isTaking };
    return { ...cell, isWall: cell.isWall && isTaking, piece: isTaking ? "" : held };
  };
  const otherCase = tool === tool.toLowerCase() ? tool.toUpperCase() : tool.toLowerCase();
  const presses = new Map([[row, tool]]);
  const opposite = cells.length - 1 - row;
  if (isMirrored && opposite !== row) presses.set(opposite, tool.length > 1 ? tool : otherCase);
  const kings = [...presses.values()].filter((held) => /^k$/i.test(held));
  return cells.map((line, y) =>
    line.map((cell, x) => {
      const held = x === file && presses.get(y);
      if (held) return changed(cell, held);
      return kings.includes(cell.piece[0]) ? { ...cell, piece: "" } : cell;
    }),
  );
}

/**
 * Ranks come and go in the middle, and files at the edges, so that the armies keep their places and their kings.
 * @param {Cell[][]} cells
 * @param {{files: number, ranks: number}} size
 * @returns {Cell[][]}
 */
export function resized(cells, { files, ranks }) {
  const rows = fitted(cells, ranks, (index, count) => Math.abs(index - (count - 1) / 2));
  const columns = fitted(transposed(rows), files, (index, count) => {
    // The two edges take turns.
    const edge = count % 2 ? 0 : count - 1;
    return Math.abs(index - edge);
  });
  return transposed(columns);
}

/**
 * @param {Cell[][]} cells
 * @param {string} start The FEN that they were read from, for its other fields.
 */
export function textsOf(cells, start) {
  const squares = (/** @type {"isWall" | "isGoal"} */ flag) =>
    cells.flatMap((line, row) =>
      line.flatMap((cell, file) => (cell[flag] ? squareAt(row, file, cells.length) : [])),
    );
  const rows = cells.map((line) => line.map(({ piece }) => piece || "_").join(""));
  const placement = rows.join("/").replace(/_+/g, (gap) => String(gap.length));
  return {
    board: `${cells[0].length}x${cells.length}`,
    walls: squares("isWall").sort().join(" "),
    "rules.goal": squares("isGoal").sort().join(" "),
    start: start.replace(/^\S*/, () => placement),
  };
}

/**
 * @param {Cell[][]} lines
 * @param {number} wanted
 * @param {(index: number, count: number) => number} remoteness From where lines come and go.
 * @returns {Cell[][]}
 */
function fitted(lines, wanted, remoteness) {
  const count = lines.length;
  if (count === wanted) return lines;
  const nearest = (/** @type {number} */ length, /** @type {(index: number) => number} */ cost) =>
    [...Array(length).keys()].sort(
      (a, b) => cost(a) - cost(b) || remoteness(a, length) - remoteness(b, length),
    )[0];
  if (count < wanted) {
    const empty = lines[0].map(() => EMPTY);
    return fitted(
      lines.toSpliced(
        nearest(count + 1, () => 0),
        0,
        empty,
      ),
      wanted,
      remoteness,
    );
  }
  const holds = (/** @type {number} */ index, /** @type {RegExp} */ pieces) =>
    Number(lines[index].some(({ piece }) => pieces.test(piece)));
  const spare = nearest(count, (index) => holds(index, /./) + holds(index, /^k/i));
  return fitted(lines.toSpliced(spare, 1), wanted, remoteness);
}

/** @param {Cell[][]} lines */
function transposed(lines) {
  return lines[0].map((_, index) => lines.map((line) => line[index]));
}
