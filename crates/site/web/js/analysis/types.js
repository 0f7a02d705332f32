// The shapes of the engine's answers and of a game with its variations.
// docs/programmers/api.md says what they mean.

/** @import { Move, PlayedMove, Ruleset } from "../types.js" */

/**
 * @typedef {{cp: number | null, mate: number | null, chances: number}} Score From White's side.
 * @typedef {{score: Score, moves: Move[]}} Line
 * @typedef {{depth: number, nodes: number, lines: Line[]}} Thought
 * @typedef {"inaccuracy" | "mistake" | "blunder"} Judgement
 * @typedef {{score: Score, judgement: Judgement | null, best: Line}} Verdict
 * @typedef {{comment: string, words: string, evaluation: Score | null}} Remark A review's comment, and its parts.
 */

/**
 * @typedef {object} Notes What is said of a move.
 * @property {string[]} [preface]
 * @property {string[]} [comments]
 * @property {number[]} [nags]
 * @property {number} [clock_ms]
 * @property {Verdict} [verdict]
 * @property {Remark} [remark]
 */

/**
 * A game as /api/pgn/read gives it. This page adds the optional fields when it saves one.
 * @typedef {object} FlatGame
 * @property {Ruleset} ruleset
 * @property {string} fen
 * @property {[string, string][]} tags
 * @property {string} result
 * @property {string | null} reason
 * @property {string[]} comments
 * @property {(PlayedMove & Notes & {parent: number | null, id?: number, other_comments?: string[]})[]} nodes
 * @property {number} [ended_at] The id of the move that the result belongs to.
 * @property {boolean} [reviewing]
 * @property {number} [version]
 */

/** @typedef {{white: string | null, black: string | null, result: string, plies: number} | {error: string}} Listed */

export {};
