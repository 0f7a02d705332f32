// How each puzzle went, kept in this browser. Each has a key of its own, so two tabs never overwrite each other's.

/** @import { Puzzle } from "./sets.js" */
import { recall, remember } from "../storage.js";

/** @typedef {"new" | "missed" | "helped" | "solved"} Status */

/** @type {Record<Status, string>} */
export const STATUSES = {
  solved: "Solved first time",
  helped: "Solved with help",
  missed: "Not solved yet",
  new: "New",
};

/** @type {Map<string, Status>} For this visit, when storage is full or turned off. */
const unsaved = new Map();

/**
 * @param {Puzzle} puzzle
 * @returns {Status}
 */
export function statusOf({ id }) {
  const status = unsaved.get(id) ?? recall(`puzzle.${id}`, /** @type {Status} */ ("new"));
  return Object.hasOwn(STATUSES, status) ? status : "new";
}

/** @param {Puzzle} puzzle */
export function isSolved(puzzle) {
  return ["solved", "helped"].includes(statusOf(puzzle));
}

/** @param {Puzzle} puzzle A wrong try, a hint or a look at the solution. */
export function noteHelp(puzzle) {
  if (statusOf(puzzle) === "new") keep(puzzle, "missed");
}

/** @param {Puzzle} puzzle */
export function noteSolved(puzzle) {
  if (!isSolved(puzzle)) keep(puzzle, statusOf(puzzle) === "new" ? "solved" : "helped");
}

/** @param {Puzzle[]} puzzles */
export function forget(puzzles) {
  for (const puzzle of puzzles) keep(puzzle, "new");
}

/**
 * The first new puzzle after this one, going round; else one still to solve; else simply the next.
 * @param {Puzzle[]} puzzles
 * @param {Puzzle} [current]
 */
export function nextOf(puzzles, current) {
  const index = current ? puzzles.indexOf(current) : -1;
  const others = [...puzzles.slice(index + 1), ...puzzles.slice(0, Math.max(index, 0))];
  const first = (/** @type {Status} */ status) => others.find((puzzle) => statusOf(puzzle) === status);
  return first("new") ?? first("missed") ?? others[0] ?? puzzles[0];
}

/**
 * @param {Puzzle} puzzle
 * @param {Status} status
 */
function keep({ id }, status) {
  if (remember(`puzzle.${id}`, status)) unsaved.delete(id);
  else unsaved.set(id, status);
}
