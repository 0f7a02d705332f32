//! Sets of placements of the two kings. One operation on a set works on 4,096 positions.

use std::{
    array,
    ops::{BitAnd, BitOr, Not},
};

use hpchess_rules::{Bitboard, Reach, Square};

use super::symmetry::Symmetry;

/// The sides of an ending: the one that tries to win, and the other.
pub(super) const HUNTER: usize = 0;
pub(super) const PREY: usize = 1;

/// For each square of the hunter's king, those of the prey's.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Kings([Bitboard; 64]);

impl Kings {
    pub(super) const NONE: Kings = Kings([Bitboard::EMPTY; 64]);
    pub(super) const ALL: Kings = Kings([Bitboard::FULL; 64]);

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

    pub(super) fn only([king, prey]: [Square; 2]) -> Kings {
        Kings::having(HUNTER, king.into()) & Kings::having(PREY, prey.into())
    }

    /// Those in which a side's king is on one of these squares.
    pub(super) fn having(side: usize, squares: Bitboard) -> Kings {
        if side == PREY {
            Kings([squares; 64])
        } else {
            Kings::of(|king| everywhere_if(squares.contains(king)))
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.prey_squares().is_empty()
    }

    pub(super) fn remove(&mut self, [king, prey]: [Square; 2]) {
        self.0[king as usize] &= !Bitboard::from(prey);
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

    /// Those that would be in this set if a side's king were put on a square.
    pub(super) fn before_going_to(&self, side: usize, square: Square) -> Kings {
        if side == PREY {
            Kings::of(|king| everywhere_if(self.contains([king, square])))
        } else {
            Kings::having(PREY, self.0[square as usize])
        }
    }

    /// What these become when a side's king is put on a square.
    pub(super) fn after_going_to(&self, side: usize, square: Square) -> Kings {
        let others = if side == PREY {
            Kings(self.0.map(|prey| everywhere_if(!prey.is_empty())))
        } else {
            Kings::having(PREY, self.prey_squares())
        };
        others & Kings::having(side, square.into())
    }

    /// This set with a few `safe` ones more, so that the prey can step or pass into it from each of `needy` that has a way to
    /// safety. It would rather pass, and else step where it has the most safe steps.
    pub(super) fn sheltering(self, needy: &Kings, safe: &Kings) -> Kings {
        let needy = *needy & !self.before_prey_steps();
        let mut sheltered = self | needy & *safe;
        for (king, shelters) in sheltered.0.iter_mut().enumerate() {
            let steps = |from: Square| around(from.into()) & safe.0[king];
            for prey in needy.0[king] & !safe.0[king] {
                if (steps(prey) & *shelters).is_empty() {
                    let roomiest = steps(prey).into_iter().max_by_key(|&to| steps(to).count());
                    *shelters |= roomiest.map_or(Bitboard::EMPTY, Bitboard::from);
                }
            }
        }
        sheltered
    }

    /// Those from which the prey's king can step or pass into this set.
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

    fn prey_squares(&self) -> Bitboard {
        self.0.iter().fold(Bitboard::EMPTY, |all, &prey| all | prey)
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
