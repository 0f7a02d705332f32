// How presses on squares narrow the offered moves down to one. Nothing here touches the page.

import { kindOf } from "../sides.js";
import { checkOf, forecastOf, helpsEnemy, isCharge, isFromAfar, killsOwnKing } from "./forecast.js";

/** @import { Color, Move, Ruleset, Square } from "../types.js" */
/** @import { Pieces } from "./fen.js" */

/**
 * @typedef {object} Selection
 * @property {Square} [from] The piece in hand.
 * @property {Square} [to] Where it is to stand. The same as `from` while it chooses among all its far targets.
 * @property {Square} [aim] An enemy that was pointed at before a square was chosen.
 * @property {Move[]} [chosen] One move, or several that differ only in their promotion.
 * @property {boolean} [isContrary] Whether the user has asked to hit a friend or heal an enemy.
 * @property {Square[]} [early] What was pressed after `from` while its moves were still awaited.
 */

/** @typedef {{offered: Move[], pieces: Pieces, awaited: Color | null, ruleset: Ruleset}} Offer */

/**
 * @param {Offer} offer
 * @param {Selection} selection
 * @param {Square} square
 * @returns {Selection}
 */
export function afterPress(offer, selection, square) {
  const { from, to, aim, chosen } = selection;
  if (offer.awaited) return pressEarly(offer, selection, square);
  if (chosen) return {};
  const next = aim ? pressAiming(offer, selection, square) : from && pressHolding(offer, selection, square);
  if (next) return next;
  if (square === from && !to && !aim) return {};
  if (offer.offered.some((move) => move.from === square)) return { from: square };
  if (to && from) return { from };
  if (square === aim) return { from };
  return blowsAt(offer, square, from).length > 0 ? { from, aim: square } : {};
}

/**
 * @param {Offer} offer
 * @param {Selection} selection
 * @param {Square} square
 * @returns {Selection | null}
 */
function pressHolding(offer, selection, square) {
  const { from, to } = selection;
  if (to) {
    const picked = lastSteps(offer, selection).filter((move) => (move.target ?? to) === square);
    return picked.length > 0 ? { from, to, chosen: picked } : null;
  }
  const arriving = firstSteps(offer, from).filter(
    (move) => pressedFor(move) === square || castlesWith(move, square),
  );
  if (arriving.length === 0) return null;
  const isObvious = deedsAmong(arriving).length === 1 && !helpsEnemy(arriving[0], offer.pieces);
  return isObvious ? { from, chosen: arriving } : { from, to: square };
}

/**
 * @param {Offer} offer
 * @param {Selection} selection
 * @param {Square} square
 * @returns {Selection | null}
 */
function pressAiming(offer, { from, to, aim }, square) {
  const picked = blowsAt(offer, aim, from).filter((move) =>
    to ? move.to === to && move.from === square : move.to === square,
  );
  if (picked.length === 0) return null;
  const [first] = picked;
  const isOnePiece = picked.every((move) => move.from === first.from);
  return isOnePiece ? { from: first.from, to: first.to, chosen: picked } : { aim, to: square };
}

/**
 * @param {Offer} offer
 * @param {Selection} selection
 * @param {Square} square
 * @returns {Selection}
 */
function pressEarly({ pieces, awaited, ruleset }, { from, early = [] }, square) {
  const [to] = early;
  const piece = pieces.get(from ?? "");
  const kind = piece && kindOf(piece, ruleset);
  const reach = kind?.reach === "orthogonal" ? 1 : 1.5;
  if (to && kind?.style === "strike" && distance(to, square) <= reach) return { from, early: [to, square] };
  if (pieces.get(square)?.color === awaited) return square === from && !to ? {} : { from: square };
  return from && !to ? { from, early: [square] } : {};
}

/**
 * What is left of a selection when other moves are offered.
 * @param {Offer} offer
 * @param {Selection} selection
 * @returns {Selection}
 */
export function surviving(offer, { from, to, aim, chosen, isContrary, early }) {
  if (offer.awaited) return from && offer.pieces.get(from)?.color === offer.awaited ? { from, early } : {};
  const moves = offer.offered.filter((move) => move.from === from);
  if (from && moves.length === 0) return {};
  if (aim)
    return blowsAt(offer, aim, from).some((move) => !to || move.to === to) ? { from, to, aim } : { from };
  if (to && !journeys(offer, from).some((move) => move.to === to)) return { from };
  const still = moves.filter(({ uci }) => chosen?.some((move) => move.uci === uci));
  if (still.length === chosen?.length && needsAnswer(offer, still)) return { from, to, chosen: still };
  const canBeContrary = moves.some((move) => move.to === to && helpsEnemy(move, offer.pieces));
  return chosen ? { from } : { from, to, early, isContrary: isContrary && canBeContrary };
}

/**
 * Whether the board must ask before it plays: which promotion, or whether to kill one's own king.
 * @param {Offer} offer
 * @param {Move[]} chosen
 */
export function needsAnswer({ pieces }, chosen) {
  return chosen.length > 1 || killsOwnKing(chosen[0], pieces);
}

/**
 * How a piece on its new square may finish its move. Each neighbour has one meaning: a friend is healed and an
 * enemy hit, unless the user has asked for the contrary.
 * @param {Offer} offer
 * @param {Selection} selection
 */
export function lastSteps(offer, { from, to, isContrary = false }) {
  return journeys(offer, from).filter(
    (move) => move.to === to && (!move.target || helpsEnemy(move, offer.pieces) === isContrary),
  );
}

/**
 * A piece's moves, less its turns.
 * @param {Offer} offer
 * @param {Square | undefined} from
 */
export function journeys({ offered }, from) {
  return offered.filter((move) => move.from === from && move.kind !== "turn");
}

/**
 * The moves that the next press can begin. A press on a friend is more often meant to pick it up, so it neither shoots
 * it nor heals it to no effect.
 * @param {Offer} offer
 * @param {Square | undefined} from
 */
export function firstSteps(offer, from) {
  const isIdle = (/** @type {Move} */ move) => move.kind === "heal" && forecastOf(move).heals === 0;
  return journeys(offer, from).filter(
    (move) => !isFromAfar(move) || !(helpsEnemy(move, offer.pieces) || isIdle(move)),
  );
}

/**
 * Those of the held piece's first steps that one press plays, and that do more than move it.
 * @param {Offer & {selection: Selection}} state
 */
export function directMoves(state) {
  const deeds = deedsAmong(firstSteps(state, state.selection.from)).map(([move]) => move);
  const isAlone = (/** @type {Move} */ move) =>
    deeds.every((other) => other === move || pressedFor(other) !== pressedFor(move));
  return deeds.filter(
    (move) => (move.target || checkOf(move)) && isAlone(move) && !helpsEnemy(move, state.pieces),
  );
}

/** @param {Move} move The square that is pressed for it, after its piece. */
export function pressedFor(move) {
  return (isFromAfar(move) && move.target) || move.to;
}

/**
 * The selection that offers what `firstSteps` leaves out, or null if that is nothing.
 * @param {Offer} offer
 * @param {Square | undefined} from
 * @returns {Selection | null}
 */
export function farTargets(offer, from) {
  const first = firstSteps(offer, from);
  const rest = journeys(offer, from).filter((move) => !first.includes(move));
  if (rest.length === 0) return null;
  return { from, to: from, isContrary: rest.every((move) => helpsEnemy(move, offer.pieces)) };
}

/**
 * The moves that go to a square beside an enemy and hit it.
 * @param {Offer} offer
 * @param {Square | null | undefined} enemy
 * @param {Square} [from] By default, any piece's.
 */
export function blowsAt({ offered, pieces }, enemy, from) {
  return offered.filter(
    (move) =>
      move.kind === "attack" &&
      move.target === enemy &&
      !isCharge(move) &&
      !isFromAfar(move) &&
      (!from || move.from === from) &&
      !helpsEnemy(move, pieces),
  );
}

/**
 * Groups moves that differ only in their promotion.
 * @param {Move[]} moves
 * @returns {Move[][]}
 */
export function deedsAmong(moves) {
  const deeds = new Map();
  for (const move of moves) {
    const key = [move.kind, move.to, move.target].join();
    deeds.set(key, [...(deeds.get(key) ?? []), move]);
  }
  return [...deeds.values()];
}

/**
 * @param {Square} a
 * @param {Square} b
 */
function distance(a, b) {
  return Math.hypot(a.charCodeAt(0) - b.charCodeAt(0), a.charCodeAt(1) - b.charCodeAt(1));
}

/**
 * @param {Move} move
 * @param {Square} rook
 */
function castlesWith({ kind, from, effects }, rook) {
  const isMoved = effects.some((effect) => effect.type === "moved" && effect.from === rook);
  return kind === "castle" && rook !== from && isMoved;
}
