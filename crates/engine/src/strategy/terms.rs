//! What the games' hand-written evaluations have in common.

use std::fmt::Debug;

use hpchess_rules::{Bitboard, Numbers, Position};

use super::tunable::Tunable;

/// A hand-written evaluation, under one ruleset.
pub(crate) trait Terms: Sized {
    type Weights: Tunable + Debug;
    /// What pieces are worth.
    type Material;

    /// The weights that the engine plays with, as `scripts/fit-weights.py` prints them.
    const FITTED: Self::Weights;

    fn new(numbers: &Numbers, weights: Self::Weights) -> (Self::Material, Self);

    /// In centipawns, for the side to move.
    fn evaluate(&self, material: &Self::Material, position: &Position) -> f64;
}

#[inline(always)]
pub(super) fn count(squares: Bitboard) -> f64 {
    squares.count().into()
}

/// A table by a pawn's advancement, from the weights for its third to seventh ranks.
pub(super) fn by_advancement([a, b, c, d, e]: [f64; 5]) -> [f64; 8] {
    [0.0, 0.0, a, b, c, d, e, 0.0]
}
