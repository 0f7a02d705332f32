//! What the games' hand-written evaluations have in common: weights that a program can list and vary.

use std::fmt::Debug;

use hpchess_rules::{Bitboard, Numbers, Position};

use super::material::Material;

/// A hand-written evaluation, under one ruleset.
pub(crate) trait Terms: Sized {
    type Weights: Tunable + Debug;

    /// The weights that the engine plays with, as `scripts/fit-weights.sh` prints them.
    const FITTED: Self::Weights;

    fn new(numbers: &Numbers, weights: Self::Weights) -> (Material, Self);

    /// In centipawns, for the side to move.
    fn evaluate(&self, material: &Material, position: &Position) -> f64;
}

#[inline(always)]
pub(super) fn count(squares: Bitboard) -> f64 {
    squares.count().into()
}

/// A table by a pawn's advancement, from the weights for its third to seventh ranks.
pub(super) fn by_advancement([a, b, c, d, e]: [f64; 5]) -> [f64; 8] {
    [0.0, 0.0, a, b, c, d, e, 0.0]
}

pub(crate) trait Tunable {
    /// Visits each number, with its name. `name` is that of the whole.
    fn for_each(&mut self, name: &str, visit: &mut dyn FnMut(&str, &mut f64));
}

impl Tunable for f64 {
    fn for_each(&mut self, name: &str, visit: &mut dyn FnMut(&str, &mut f64)) {
        visit(name, self);
    }
}

impl<const N: usize> Tunable for [f64; N] {
    fn for_each(&mut self, name: &str, visit: &mut dyn FnMut(&str, &mut f64)) {
        for (index, weight) in self.iter_mut().enumerate() {
            visit(&format!("{name}[{index}]"), weight);
        }
    }
}

/// Declares a [`Tunable`] struct, whose fields its game's modules can read.
macro_rules! tunable {
    ($(#[$doc:meta])* struct $name:ident { $($(#[$field_doc:meta])* $field:ident: $type:ty,)* }) => {
        $(#[$doc])*
        #[derive(Debug)]
        pub(crate) struct $name {
            $($(#[$field_doc])* pub(super) $field: $type,)*
        }

        impl $crate::strategy::terms::Tunable for $name {
            fn for_each(&mut self, _: &str, visit: &mut dyn FnMut(&str, &mut f64)) {
                $(self.$field.for_each(stringify!($field), visit);)*
            }
        }
    };
}
pub(super) use tunable;
