//! What the lab needs to train an evaluation. It is no part of the public interface, and may change in any version.

use hpchess_rules::{Color, Move, Numbers, Position, Variant};

pub use crate::network::{
    CENTIPAWNS, HIDDEN, INPUT_SCALE, MAX_OUTPUT_WEIGHT, OUTPUT_SCALE, flatten,
    inputs::{Family, Kinship},
    write,
};
use crate::{
    Request,
    network::inputs::{Grades, Inputs, Senses, View},
    strategy::{
        MAX_ARMY, Strategy,
        terms::{Terms, Tunable},
        with_strategy,
    },
};

/// A search that begins no depth past half these nodes, and keeps what earlier searches learnt. That is worth
/// more for each node than a plain limit, and a whole game still repeats.
pub fn effort(nodes: u64) -> Request {
    Request { effort: Some(nodes), ..Request::default() }
}

/// The inputs of a game's networks, in the order of their rows.
pub fn families(variant: Variant) -> Vec<Family> {
    with_strategy!(variant, S => S::PIECES.iter().chain(S::RELATIONS).copied().collect())
}

/// Turns positions under one ruleset into a network's inputs.
#[derive(Debug)]
pub struct Encoder(Grades);

impl Encoder {
    pub fn new(numbers: &Numbers) -> Encoder {
        Encoder(with_strategy!(numbers.variant(), S => Grades::new::<S>(numbers)))
    }

    /// Replaces `inputs` with those that the side to move sees, and those that the other does.
    pub fn encode(&self, position: &Position, inputs: &mut [Vec<u16>; 2]) {
        with_strategy!(position.variant(), S => encode::<S>(&self.0, position, inputs));
    }
}

#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn encode<N: Senses>(grades: &Grades, position: &Position, inputs: &mut [Vec<u16>; 2]) {
    let half = |color| usize::from(color != position.turn());
    for color in Color::ALL {
        let view = View::new(color, position.king(color).expect("an unfinished game has both kings"));
        let seen = &mut inputs[half(color)];
        seen.clear();
        for (square, piece) in position.pieces() {
            seen.extend(view.inputs::<N>(grades, square, piece).map(|input| input as u16));
        }
    }
    let mut relations = [Inputs::new(), Inputs::new()];
    N::relations(position, &mut relations);
    for (color, seen) in Color::ALL.into_iter().zip(&relations) {
        inputs[half(color)].extend(seen.as_slice().iter().map(|input| N::PIECE_INPUTS as u16 + input));
    }
}

/// Tells which positions an evaluation can learn from.
pub struct Sieve(Box<Test>);

type Test = dyn Fn(&Position, Move) -> bool + Send + Sync;

impl Sieve {
    pub fn new(numbers: &Numbers) -> Sieve {
        fn of<S: Strategy>(strategy: S) -> Sieve {
            Sieve(Box::new(move |position, best| {
                Color::ALL.iter().all(|&color| position.by_color(color).count() as usize <= MAX_ARMY)
                    && !strategy.is_king_in_peril(position)
                    && strategy.is_settled(position, best)
            }))
        }
        with_strategy!(numbers.variant(), S => of(S::new(numbers)))
    }

    /// Whether the position's worth shows without a fight being played out first, given its best move.
    pub fn passes(&self, position: &Position, best: Move) -> bool {
        self.0(position, best)
    }
}

impl std::fmt::Debug for Sieve {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Sieve")
    }
}

/// The names and values of the weights that a game's hand-written evaluation plays with.
pub fn weights(variant: Variant) -> Vec<(String, f64)> {
    let mut list = Vec::new();
    with_strategy!(variant, S => {
        let mut weights = <S as Strategy>::Terms::FITTED;
        weights.for_each("", &mut |name, value| list.push((name.to_owned(), *value)));
    });
    list
}

/// Other values for those [`weights`], as the source code that would give them.
pub fn weights_source(variant: Variant, values: &[f64]) -> String {
    with_strategy!(variant, S => format!("{:?}", weights_from::<<S as Strategy>::Terms>(values)))
}

/// What the hand-written evaluation makes of some positions under one ruleset, with other values for its [`weights`].
pub fn evaluate(numbers: &Numbers, values: &[f64], positions: &[Position]) -> Vec<f64> {
    with_strategy!(numbers.variant(), S => evaluate_all::<<S as Strategy>::Terms>(numbers, values, positions))
}

#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn evaluate_all<T: Terms>(numbers: &Numbers, values: &[f64], positions: &[Position]) -> Vec<f64> {
    let (material, terms) = T::new(numbers, weights_from::<T>(values));
    let mut scores = Vec::with_capacity(positions.len());
    for position in positions {
        scores.push(terms.evaluate(&material, position));
    }
    scores
}

fn weights_from<T: Terms>(values: &[f64]) -> T::Weights {
    let (mut weights, mut values) = (T::FITTED, values.iter());
    weights.for_each("", &mut |_, weight| *weight = *values.next().expect("each weight has a value"));
    weights
}
