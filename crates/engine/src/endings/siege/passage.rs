//! Where the kings must stand for a move to be possible, and where they stand after it.

use hpchess_rules::{Bitboard, Square};

use crate::endings::{
    combat::between,
    king_set::{HUNTER, Kings, around},
};

#[derive(Clone, Copy)]
pub(super) enum Passage {
    /// An officer's step or turn, which needs these squares clear of kings.
    Manoeuvre(Bitboard),
    /// The same for a move that cannot be undone: a pawn's step, or a blow between two units.
    Advance(Bitboard),
    /// A side's unit strikes the other king, past its own.
    AtKing { side: usize, from: Square, reach: Bitboard },
    /// A side's king strikes a unit, and takes the square of one that it kills.
    ByKing { side: usize, target: Square, kills: bool },
    /// One king strikes the other.
    Duel,
}

impl Passage {
    /// Those from which the move leads into a set.
    #[inline(always)]
    pub(super) fn before(self, kings: &Kings) -> Kings {
        match self {
            Passage::ByKing { side, target, kills: true } => {
                self.allowed(kings.before_going_to(side, target))
            }
            _ => self.allowed(*kings),
        }
    }

    /// Those that the move leads to from a set.
    #[inline(always)]
    pub(super) fn after(self, kings: &Kings) -> Kings {
        match self {
            Passage::ByKing { side, target, kills: true } => {
                self.allowed(*kings).after_going_to(side, target)
            }
            _ => self.allowed(*kings),
        }
    }

    #[inline(always)]
    fn allowed(self, kings: Kings) -> Kings {
        match self {
            Passage::Manoeuvre(way) | Passage::Advance(way) => kings.avoiding(way),
            Passage::AtKing { side, from, reach } => {
                let mut in_reach = kings & Kings::having(1 - side, reach);
                for victim in reach {
                    for own in between(from, victim) {
                        in_reach.remove(if side == HUNTER { [own, victim] } else { [victim, own] });
                    }
                }
                in_reach
            }
            Passage::ByKing { side, target, .. } => kings & Kings::having(side, around(target.into())),
            Passage::Duel => kings & Kings::side_by_side(),
        }
    }
}
