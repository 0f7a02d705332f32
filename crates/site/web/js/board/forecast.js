// What a move would do, read from its effects.

import { kindOf } from "../sides.js";
import { capitalised } from "../words.js";
import { pieceOf } from "./fen.js";

/** @import { Move, Ruleset } from "../types.js" */
/** @import { Pieces } from "./fen.js" */

/**
 * @typedef {object} Forecast
 * @property {number} deals
 * @property {number} heals
 * @property {number} takes What the mover loses to retaliation.
 * @property {number} costs What it loses to fatigue.
 * @property {number} armour How much of the blow the target's armour stops.
 * @property {number} bonus What the blow gains from its angle.
 * @property {"flank" | "rear" | null} angle
 * @property {string | null} victim The letter of the target, if it dies.
 * @property {string | null} casualty The letter of the mover, if it dies.
 */

const TOLLS = /** @type {const} */ ({ attack: "deals", retaliation: "takes", fatigue: "costs" });

/** @param {Move} move */
export function forecastOf({ effects }) {
  const amounts = { deals: 0, heals: 0, takes: 0, costs: 0, armour: 0, bonus: 0 };
  /** @type {Forecast} */
  const forecast = { ...amounts, angle: null, victim: null, casualty: null };
  for (const effect of effects) {
    if (effect.type === "healed") forecast.heals = effect.amount;
    if (effect.type === "removed") forecast[effect.cause === "attack" ? "victim" : "casualty"] = effect.piece;
    if (effect.type !== "damaged") continue;
    const { cause, amount, armour = 0, bonus = 0, angle = null } = effect;
    forecast[TOLLS[cause]] += amount;
    if (cause === "attack") Object.assign(forecast, { armour, bonus, angle });
  }
  return forecast;
}

/** @param {{from: string, to: string, target?: string}} move Whether it is a shot, or a heal from afar. */
export function isFromAfar({ from, to, target }) {
  return Boolean(target) && to === from;
}

/** @param {Move} move Whether it takes its target's square if it kills. */
export function isCharge({ to, target, en_passant = false }) {
  return target === to || en_passant;
}

/** @param {Move} move What it does to the other king, in a game with the rule of check. */
export function checkOf({ san }) {
  return san.endsWith("#") ? "Checkmate" : san.endsWith("+") ? "Check" : "";
}

/**
 * @param {Move} move
 * @param {Pieces} pieces
 */
export function killsOwnKing(move, pieces) {
  const king = pieces.get(move.from)?.color === "white" ? "K" : "k";
  return move.effects.some((effect) => effect.type === "removed" && effect.piece === king);
}

/** @param {{effects?: Move["effects"]}} move Whether it turns a piece whose facing changes nothing. */
export function isPass({ effects = [] }) {
  // A move that an earlier release stored does not say, and there only kings passed.
  return effects.some((effect) => effect.type === "turned" && (effect.pass ?? /k/i.test(effect.piece)));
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
  if (move.kind === "turn") return [`Turn to face ${move.facing}`, checkOf(move)].filter(Boolean);
  const { deals, heals, takes, costs, armour, bonus, angle, victim, casualty } = forecastOf(move);
  const nameOf = (/** @type {string} */ letter) => kindOf(pieceOf(letter, ruleset), ruleset).name;
  const amounts = [
    move.kind === "attack" && `deals ${deals}`,
    move.kind === "heal" && `heals ${heals}`,
    takes > 0 && `takes ${takes}${victim ? " from a dying blow" : ""}`,
    costs > 0 && `costs ${costs}`,
  ];
  const causes = [bonus > 0 && `the ${angle} adds ${bonus}`, armour > 0 && `armour stops ${armour}`];
  const told = ruleset.has_hit_points ? [amounts, causes] : [];
  return [
    deedOf(move, pieces, ruleset),
    ...told.map((parts) => capitalised(parts.filter(Boolean).join(", "))),
    victim && ruleset.has_hit_points ? `The ${nameOf(victim)} dies` : "",
    casualty ? `Your ${nameOf(casualty)} dies` : "",
    checkOf(move),
  ].filter(Boolean);
}

/**
 * @param {Move} move
 * @param {Pieces} pieces
 * @param {Ruleset} ruleset
 */
function deedOf(move, pieces, ruleset) {
  const { kind, from, to, target, en_passant } = move;
  const other = target && pieces.get(target);
  if (!other) return kind === "castle" ? "Castle" : `Move to ${to}`;
  const whose = other.color === pieces.get(from)?.color ? "your own" : "the enemy";
  const blow = isFromAfar(move) ? "Shoot" : ruleset.has_hit_points ? "Hit" : "Take";
  const whom = `${whose} ${kindOf(other, ruleset).name} on ${target}`;
  return `${kind === "heal" ? "Heal" : blow} ${whom}${en_passant ? " en passant" : ""}`;
}
