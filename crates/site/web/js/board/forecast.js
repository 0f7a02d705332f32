// What a move would do, read from its effects.

import { capitalised } from "../words.js";
import { pieceOf } from "./fen.js";

/** @import { Move, Ruleset } from "../types.js" */
/** @import { Pieces } from "./fen.js" */

/**
 * @typedef {object} Forecast
 * @property {number} deals
 * @property {number} heals
 * @property {number} takes What the mover loses, to retaliation or fatigue.
 * @property {string | null} victim The letter of the target, if it dies.
 * @property {string | null} casualty The letter of the mover, if it dies.
 */

/** @param {Move} move */
export function forecastOf({ effects }) {
  /** @type {Forecast} */
  const forecast = { deals: 0, heals: 0, takes: 0, victim: null, casualty: null };
  for (const effect of effects) {
    if (effect.type === "healed") forecast.heals = effect.amount;
    if (effect.type === "damaged") forecast[effect.cause === "attack" ? "deals" : "takes"] = effect.amount;
    if (effect.type === "removed") forecast[effect.cause === "attack" ? "victim" : "casualty"] = effect.piece;
  }
  return forecast;
}

/**
 * @param {Move} move
 * @param {Pieces} pieces
 */
export function killsOwnKing(move, pieces) {
  const king = pieces.get(move.from)?.color === "white" ? "K" : "k";
  return move.effects.some((effect) => effect.type === "removed" && effect.piece === king);
}

/** @param {{effects?: Move["effects"]}} move Whether it turns a king, which changes nothing. */
export function isPass({ effects = [] }) {
  return effects.some(({ type, piece }) => type === "turned" && /k/i.test(piece));
}

/**
 * Whether it hits a friend or heals an enemy.
 * @param {Move} move
 * @param {Pieces} pieces
 */
export function helpsEnemy({ kind, from, target }, pieces) {
  if (!target) return false;
  return (pieces.get(from)?.color === pieces.get(target)?.color) === (kind === "attack");
}

/**
 * @param {Move} move
 * @param {Pieces} pieces
 * @param {Ruleset} ruleset
 * @returns {string[]} What the move is, and then each thing that comes of it.
 */
export function forecastInWords(move, pieces, ruleset) {
  if (move.kind === "turn") return [`Turn to face ${move.facing}`];
  const { deals, heals, takes, victim, casualty } = forecastOf(move);
  const nameOf = (/** @type {string} */ letter) => ruleset.pieces[pieceOf(letter, ruleset).role].name;
  const amounts = [
    move.kind === "attack" && `deals ${deals}`,
    move.kind === "heal" && `heals ${heals}`,
    takes > 0 && (move.kind === "attack" ? `takes ${takes}` : `costs ${takes}`),
  ];
  return [
    deedOf(move, pieces, ruleset),
    capitalised(amounts.filter(Boolean).join(", ")),
    victim ? `The ${nameOf(victim)} dies` : "",
    casualty ? `Your ${nameOf(casualty)} dies` : "",
  ].filter(Boolean);
}

/**
 * @param {Move} move
 * @param {Pieces} pieces
 * @param {Ruleset} ruleset
 */
function deedOf({ kind, from, to, target }, pieces, ruleset) {
  const other = target && pieces.get(target);
  if (!other) return kind === "castle" ? "Castle" : `Move to ${to}`;
  const whose = other.color === pieces.get(from)?.color ? "your own" : "the enemy";
  return `${kind === "heal" ? "Heal" : "Hit"} ${whose} ${ruleset.pieces[other.role].name} on ${target}`;
}
