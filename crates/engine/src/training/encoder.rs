//! Positions as a network sees them.

use hpchess_rules::{Color, Numbers, Position, Variant};

use crate::{
    Network,
    network::{
        accumulator::{self, Accumulator},
        inputs::{Family, Features, Grades, Inputs, View},
    },
    strategy::with_strategy,
};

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
fn encode<N: Features>(grades: &Grades, position: &Position, inputs: &mut [Vec<u16>; 2]) {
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

/// A network's output in centipawns, with no search, for a position that it would be used in.
pub fn glance(network: &Network, position: &Position) -> i32 {
    let (weights, seen) = (&*network.weights, &mut [Inputs::new(), Inputs::new()]);
    with_strategy!(network.ruleset().variant(), S => {
        accumulator::evaluate::<S>(weights, position, &Accumulator::new::<S>(weights, position), seen)
    })
}
