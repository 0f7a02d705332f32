// The same position under another ruleset.

import { letterOf, pieceOf } from "../board/fen.js";
import { rowsOf } from "../board/geometry.js";
import { kindOf } from "../sides.js";
import { draftOf, fenOf, RIGHTS } from "./draft.js";

/** @import { Facing, Ruleset, Square } from "../types.js" */
/** @import { Draft, DraftPiece } from "./draft.js" */
/** @import { Work } from "./editor.js" */
/** @typedef {{letter: string, hp: number | null, facing: Facing | null}} Traits With no HP if the piece is unhurt. */

const USUAL = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 1";

/**
 * Unhurt pieces stay unhurt. A wound or a facing that the other game has no room for is kept among the traits, and
 * comes back in a game that has. A piece with no square there is left out.
 * @param {{work: Work, draft: Draft}} editor
 * @param {Ruleset} to
 */
export function carriedOver({ work, draft }, to) {
  const from = work.ruleset;
  if (isOwnStart(draft, from, to)) return { draft: draftOf(to.start, to), traits: {} };
  const floor = floorOf(to);
  const pieces = new Map();
  /** @type {Record<Square, Traits>} */
  const traits = {};
  for (const [square, piece] of draft.pieces) {
    if (!floor.includes(square)) continue;
    const its = traitsOf(piece, from, work.traits[square]);
    pieces.set(square, { ...piece, ...fitted(its, to) });
    if (its.hp || its.facing) traits[square] = its;
  }
  const gainsRights = !from.castling && fenOf(draft, from) === USUAL;
  return {
    draft: {
      ...draft,
      pieces,
      castling: gainsRights ? RIGHTS : draft.castling,
      enPassant: to.rules.en_passant ? draft.enPassant : "-",
    },
    traits,
  };
}

/** @param {Ruleset} ruleset */
function floorOf(ruleset) {
  return rowsOf(ruleset)
    .flat()
    .filter((square) => !ruleset.walls.includes(square));
}

/**
 * Whether the draft is only its game's start, which would mean nothing on the other's board.
 * @param {Draft} draft
 * @param {Ruleset} from
 * @param {Ruleset} to
 */
function isOwnStart(draft, from, to) {
  return fenOf(draft, from) === from.start && floorOf(from).join() !== floorOf(to).join();
}

/**
 * @param {DraftPiece} piece
 * @param {Ruleset} ruleset
 * @param {Traits} [earlier] Of what stood on its square.
 * @returns {Traits}
 */
function traitsOf({ color, role, hp, facing }, ruleset, earlier) {
  const letter = letterOf(color, role);
  const fresh = pieceOf(letter, ruleset);
  const shown = { letter, hp: hp < fresh.hp ? hp : null, facing: facing === fresh.facing ? null : facing };
  if (earlier?.letter !== letter) return shown;
  return {
    letter,
    hp: fitted(earlier, ruleset).hp === hp ? earlier.hp : shown.hp,
    facing: kindOf(fresh, ruleset).turns ? shown.facing : earlier.facing,
  };
}

/**
 * @param {Traits} traits
 * @param {Ruleset} ruleset
 */
function fitted({ letter, hp, facing }, ruleset) {
  const fresh = pieceOf(letter, ruleset);
  return {
    hp: Math.min(hp ?? fresh.hp, fresh.hp),
    facing: (kindOf(fresh, ruleset).turns && facing) || fresh.facing,
  };
}
