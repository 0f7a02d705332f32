// A small picture of a start. It is drawn from the texts, so it shows even a board that the rules refuse.

import { figureImage } from "../board/art.js";
import { letterOf } from "../board/fen.js";
import { el } from "../dom.js";
import { COLORS, kindOf, ROLES } from "../sides.js";
import { itemsOf } from "./values.js";

/** @import { Color, Role, Ruleset, Square } from "../types.js" */
/** @import { Design } from "./design.js" */
/**
 * @typedef {object} Scene
 * @property {number} files
 * @property {number} ranks
 * @property {Square[]} walls
 * @property {Square[]} goal
 * @property {string} start
 * @property {Record<string, string>} figures By FEN letter.
 * @property {string[]} [facing] The letters of the pieces that are shown facing ahead.
 */
/** @typedef {{piece: string, isWall: boolean, isGoal: boolean}} Cell `piece` is as in FEN, note and all, or empty. */

const CLOSE_UP = "1n1/P1r/QK1";

/** @type {Map<string, {color: Color, role: Role}>} By FEN letter. */
export const PIECES = new Map(
  COLORS.flatMap((color) => ROLES.map((role) => [letterOf(color, role), { color, role }])),
);

/**
 * @param {Ruleset} ruleset
 * @returns {Scene}
 */
export function startScene(ruleset) {
  const { files, ranks, walls, goal, start } = ruleset;
  const figures = [...PIECES].map(([letter, piece]) => [letter, kindOf(piece, ruleset).figure]);
  return { files, ranks, walls, goal, start, figures: Object.fromEntries(figures) };
}

/**
 * Usual starts look alike when small, so a few of the pieces are shown close up, with their HP and facings.
 * @param {Scene} scene
 * @param {Ruleset} ruleset
 * @param {string} usualStart
 * @returns {Scene}
 */
export function thumbnail(scene, ruleset, usualStart) {
  const placements = [scene.start, usualStart].map((fen) => fen.split(" ")[0]);
  if (placements[0] !== placements[1] || scene.walls.length + scene.goal.length > 0) return scene;
  const kinds = new Map([...PIECES].map(([letter, piece]) => [letter, kindOf(piece, ruleset)]));
  const noted = (/** @type {string} */ letter) =>
    ruleset.has_hit_points ? `${letter}(${kinds.get(letter)?.hp})` : letter;
  const facing = [...kinds].flatMap(([letter, { faces }]) => (faces ? letter : []));
  return { ...scene, files: 3, ranks: 3, start: CLOSE_UP.replace(/[a-z]/gi, noted), facing };
}

/**
 * @param {Design} design
 * @returns {Scene}
 */
export function sceneOf(design) {
  const [, files = 8, ranks = 8] = design.textOf("board").match(/^\s*([4-8])\s*x\s*([4-8])\s*$/i) ?? [];
  const squares = (/** @type {string} */ path) => itemsOf(design.textOf(path).toLowerCase());
  return {
    ...startScene(design.ruleset),
    files: Number(files),
    ranks: Number(ranks),
    walls: squares("walls"),
    goal: squares("rules.goal"),
    start: design.textOf("start").trim() || design.base.start,
  };
}

/**
 * @param {number} row From the top.
 * @param {number} file
 * @param {number} ranks
 */
export function squareAt(row, file, ranks) {
  return "abcdefgh"[file] + (ranks - row);
}

/**
 * @param {Scene} scene
 * @returns {Cell[][]} From the top.
 */
export function cellsOf({ files, ranks, walls, goal, start }) {
  const rows = start.split(/\s/)[0].split("/");
  return Array.from({ length: ranks }, (_, row) => {
    const tokens = rows[row]?.match(/\d|[pnbrqk](?:\([^)]*\))?/gi) ?? [];
    const pieces = tokens.flatMap((token) => (/^\d/.test(token) ? Array(Number(token)).fill("") : token));
    return Array.from({ length: files }, (_, file) => {
      const square = squareAt(row, file, ranks);
      return { piece: pieces[file] ?? "", isWall: walls.includes(square), isGoal: goal.includes(square) };
    });
  });
}

/**
 * @param {string} letter
 * @param {Scene} scene
 */
export function imageOf(letter, { figures }) {
  const { color, role } = PIECES.get(letter) ?? { color: "white", role: "pawn" };
  return figureImage(color, figures[letter]) ?? figureImage(color, role);
}

/**
 * @template {HTMLElement} T
 * @param {T} element
 * @param {Cell} cell
 * @param {Square} square
 * @param {Scene} scene
 */
export function paint(element, { piece, isWall, isGoal }, square, scene) {
  const isDark = (square.charCodeAt(0) + Number(square[1])) % 2 === 0;
  const classes = { cell: true, dark: isDark, wall: isWall, goal: isGoal };
  for (const [name, isOn] of Object.entries(classes)) element.classList.toggle(name, isOn);
  const src = piece && imageOf(piece[0], scene);
  element.style.setProperty("--piece", src ? `url("${src}")` : "none");
  element.dataset.faces = (scene.facing?.includes(piece[0]) && PIECES.get(piece[0])?.color) || "";
  element.dataset.note = piece.slice(2, -1).slice(0, 4);
  return element;
}

/** @param {Scene} scene */
export function picture(scene) {
  const cells = cellsOf(scene).flatMap((cells, row) =>
    cells.map((cell, file) => paint(el("span"), cell, squareAt(row, file, scene.ranks), scene)),
  );
  return shaped(el("span", { class: "start-picture" }, ...cells), scene);
}

/**
 * @template {HTMLElement} T
 * @param {T} element
 * @param {{files: number, ranks: number}} size
 */
export function shaped(element, { files, ranks }) {
  element.style.setProperty("--files", String(files));
  element.style.setProperty("--share", String(files / Math.max(files, ranks)));
  return element;
}
