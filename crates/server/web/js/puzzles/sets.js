// Sets of puzzles: the shipped one of each game, and a file of the user's own. docs/puzzles.md has the format.

/** @import { Ruleset } from "../types.js" */
import { askRules } from "../api.js";
import { recall, remember } from "../storage.js";

/**
 * @typedef {{id: string, fen: string, last_move: string, solution: string[], themes: string[]}} Puzzle
 * @typedef {{name: string, ruleset: Ruleset, puzzles: Puzzle[]}} PuzzleSet Named by its game, or `OWN`.
 */

export const OWN = "file";
export const GAMES = { hitpoint: "Hit-point", battle: "BattleChess" };
export const MAX_FILE_BYTES = 4 * 1024 * 1024;
const FORMAT = 1;

let ownText = recall("puzzles.file", "");

export const hasOwnSet = () => ownText !== "";

/** @param {string} name */
export async function loadSet(name) {
  if (name === OWN) return readSet(name, ownText);
  const response = await fetch(`/assets/puzzles/${name}.json`).catch(() => null);
  if (!response?.ok) throw new Error("the puzzles cannot be fetched from the server");
  return readSet(name, await response.text());
}

/**
 * Makes a file the user's own set, unless it is refused.
 * @param {string} text
 */
export async function keepOwnSet(text) {
  await readSet(OWN, text);
  ownText = text;
  remember("puzzles.file", text);
}

/**
 * @param {PuzzleSet} set
 * @param {Puzzle} puzzle
 */
export function addressOf({ name }, { id }) {
  return `/puzzles?${new URLSearchParams({ ...(name === OWN ? { set: OWN } : { variant: name }), id })}`;
}

/** @param {Puzzle} puzzle */
export function movesOf({ solution }) {
  return Math.ceil(solution.length / 2);
}

/**
 * @param {string} name
 * @param {string} text
 * @returns {Promise<PuzzleSet>}
 */
async function readSet(name, text) {
  let file;
  try {
    file = JSON.parse(text);
  } catch (error) {
    throw new Error(`that is not a puzzle file: ${error instanceof Error ? error.message : error}`);
  }
  if (!file?.format || typeof file.ruleset !== "string" || !Array.isArray(file.puzzles)) {
    throw new Error("that is not a puzzle file, which has a format, a ruleset and a list of puzzles");
  }
  if (file.format !== FORMAT) throw new Error(`that file is in format ${file.format}, not ${FORMAT}`);
  if (file.puzzles.length === 0) throw new Error("that file holds no puzzle");
  const bad = file.puzzles.findIndex((/** @type {unknown} */ puzzle) => !isPuzzle(puzzle));
  if (bad >= 0) throw new Error(`puzzle ${bad + 1} of that file lacks its id, position, moves or themes`);
  return { name, ruleset: (await askRules({ ruleset: file.ruleset })).ruleset, puzzles: file.puzzles };
}

/** @param {any} puzzle */
function isPuzzle(puzzle) {
  const { id, fen, last_move, solution, themes } = puzzle ?? {};
  if (!Array.isArray(solution) || !Array.isArray(themes) || ![3, 5, 7].includes(solution.length))
    return false;
  return [id, fen, last_move, ...solution, ...themes].every((text) => typeof text === "string");
}
