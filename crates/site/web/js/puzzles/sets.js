// Sets of puzzles: the shipped one of each game, and a file of the user's own.
// docs/programmers/files.md has the format.

import { askRules, request } from "../api.js";
import { assetUrl } from "../assets.js";
/** @import { Ruleset } from "../types.js" */
import { pageLink } from "../links.js";
import { recall, remember } from "../storage.js";

/**
 * @typedef {{id: string, fen: string, last_move: string, solution: string[], themes: string[]}} Puzzle
 * @typedef {{name: string, ruleset: Ruleset, puzzles: Puzzle[], warning?: string}} PuzzleSet Named by its game,
 *   or `OWN`.
 */

export const OWN = "file";
export const GAMES = { hitpoint: "Hit-point", battle: "BattleChess" };
export const MAX_FILE_BYTES = 4 * 1024 * 1024;
const FORMAT = 1;

const keptText = recall("puzzles.file", "");
/** @type {PuzzleSet | undefined} */
let ownSet;

export const hasOwnSet = () => ownSet !== undefined || keptText !== "";

/**
 * @param {string} name
 * @returns {Promise<PuzzleSet>}
 */
export async function loadSet(name) {
  if (name === OWN) {
    ownSet ??= await readKeptSet();
    return ownSet;
  }
  const response = await fetch(assetUrl(`puzzles/${name}.json`)).catch(() => null);
  if (!response?.ok) throw new Error("the puzzles cannot be fetched");
  const { ruleset, puzzles } = await response.json();
  return { name, ruleset: (await askRules({ ruleset })).ruleset, puzzles };
}

/**
 * Makes a file the user's own set, but only if every puzzle of it can be played.
 * @param {string} text
 */
export async function keepOwnSet(text) {
  const { ruleset, puzzles, flaw } = await readFile(text);
  if (flaw) throw new Error(`that file was not opened, because of ${flaw}`);
  const isKept = remember("puzzles.file", text);
  const warning = isKept ? "" : "this browser cannot keep the file, so open it again at your next visit";
  ownSet = { name: OWN, ruleset, puzzles, warning };
}

/**
 * @param {PuzzleSet} set
 * @param {Puzzle} puzzle
 */
export function addressOf({ name }, { id }) {
  return pageLink(
    `/puzzles?${new URLSearchParams({ ...(name === OWN ? { set: OWN } : { variant: name }), id })}`,
  );
}

/** @param {Puzzle} puzzle */
export function movesOf({ solution }) {
  return Math.ceil(solution.length / 2);
}

/** An earlier release may have kept a file unchecked, and its sound puzzles still open. */
async function readKeptSet() {
  const { ruleset, puzzles, flaw } = await readFile(keptText);
  if (puzzles.length === 0) throw new Error(`your file cannot be played, because of ${flaw}`);
  return {
    name: OWN,
    ruleset,
    puzzles,
    warning: flaw && `part of your file is left out, because of ${flaw}`,
  };
}

/**
 * @param {string} text
 * @returns The puzzles that can be played, and the first flaw among the rest.
 */
async function readFile(text) {
  const file = parsed(text);
  const { ruleset } = await askRules({ ruleset: file.ruleset });
  const lines = file.puzzles.map(({ fen, last_move, solution }) => ({ fen, last_move, solution }));
  /** @type {{flaws: (string | null)[]}} */
  const { flaws } = await request("/puzzles/check", { body: { ruleset: file.ruleset, puzzles: lines } });
  const numbers = new Map();
  for (const [index, { id }] of file.puzzles.entries()) {
    if (numbers.has(id)) flaws[index] ??= `it has the id of puzzle ${numbers.get(id)}`;
    else numbers.set(id, index + 1);
  }
  const first = flaws.findIndex(Boolean);
  const puzzles = file.puzzles.filter((_, index) => !flaws[index]);
  return { ruleset, puzzles, flaw: first < 0 ? "" : `puzzle ${first + 1}: ${flaws[first]}` };
}

/**
 * @param {string} text
 * @returns {{ruleset: string, puzzles: Puzzle[]}}
 */
function parsed(text) {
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
  return file;
}

/** @param {any} puzzle */
function isPuzzle(puzzle) {
  const { id, fen, last_move, solution, themes } = puzzle ?? {};
  if (!Array.isArray(solution) || !Array.isArray(themes)) return false;
  return [id, fen, last_move, ...solution, ...themes].every((text) => typeof text === "string");
}
