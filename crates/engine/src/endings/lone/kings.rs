//! Sets of placements of the two kings. One operation on a set works on 4,096 positions.

use std::{
    array,
    ops::{BitAnd, BitOr, Not},
};

use hpchess_rules::{Bitboard, Reach, Square};

use crate::endings::symmetry::Symmetry;

/// For each square of the hunter's king, those of the bare king.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Kings([Bitboard; 64]);

impl Kings {
    pub(super) const NONE: Kings = Kings([Bitboard::EMPTY; 64]);

    pub(super) fn of(prey: impl Fn(Square) -> Bitboard) -> Kings {
        Kings(array::from_fn(|king| prey(Square::ALL[king])))
    }

    pub(super) fn all_if(holds: bool) -> Kings {
        Kings([everywhere_if(holds); 64])
    }

    pub(super) fn apart() -> Kings {
        Kings::of(|king| !Bitboard::from(king))
    }

    pub(super) fn side_by_side() -> Kings {
        Kings::of(|king| around(king.into()))
    }

    pub(super) fn contains(&self, [king, prey]: [Square; 2]) -> bool {
        self.0[king as usize].contains(prey)
    }

    /// Those in which neither king is on any of these squares.
    pub(super) fn avoiding(mut self, squares: Bitboard) -> Kings {
        self.0.iter_mut().for_each(|prey| *prey &= !squares);
        squares.into_iter().for_each(|king| self.0[king as usize] = Bitboard::EMPTY);
        self
    }

    /// Those that would be in this set if the bare king were put on a square.
    pub(super) fn with_prey_on(&self, square: Square) -> Kings {
        Kings::of(|king| everywhere_if(self.contains([king, square])))
    }

    /// Those from which the bare king can step or pass into this set.
    pub(super) fn before_prey_steps(&self) -> Kings {
        Kings(self.0.map(|prey| prey | around(prey)))
    }

    /// The same for the hunter's king.
    pub(super) fn before_king_steps(&self) -> Kings {
        let along_rank = Kings::of(|king| {
            let at = king as usize;
            self.0[at - usize::from(king.file() > 0)] | self.0[at] | self.0[at + usize::from(king.file() < 7)]
        });
        Kings::of(|king| {
            let (at, rows) = (king as usize, &along_rank.0);
            rows[at - 8 * usize::from(king.rank() > 0)]
                | rows[at]
                | rows[at + 8 * usize::from(king.rank() < 7)]
        })
    }

    /// Those whose images are in this set.
    pub(super) fn before(&self, symmetry: Symmetry) -> Kings {
        if symmetry == Symmetry::NONE {
            return *self;
        }
        let mut kings = Kings::of(|king| self.0[symmetry.of(king) as usize]);
        symmetry.undo(&mut kings.0);
        kings
    }
}

pub(super) fn around(squares: Bitboard) -> Bitboard {
    Reach::Both.around(squares)
}

fn everywhere_if(holds: bool) -> Bitboard {
    if holds { Bitboard::FULL } else { Bitboard::EMPTY }
}

impl BitOr for Kings {
    type Output = Kings;

    fn bitor(self, other: Kings) -> Kings {
        Kings(array::from_fn(|king| self.0[king] | other.0[king]))
    }
}

impl BitAnd for Kings {
    type Output = Kings;

    fn bitand(self, other: Kings) -> Kings {
        Kings(array::from_fn(|king| self.0[king] & other.0[king]))
    }
}

impl Not for Kings {
    type Output = Kings;

    fn not(self) -> Kings {
        Kings(array::from_fn(|king| !self.0[king]))
    }
}
