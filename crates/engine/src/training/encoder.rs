//! Positions as a network sees them.

use hpchess_rules::{Color, Numbers, Position};

use crate::{
    Network,
    network::{
        accumulator::{self, Accumulator},
        inputs::{Family, Features, Grades, View},
    },
    strategy::{code, with_strategy},
};

/// The inputs of a ruleset's networks, in the order of their rows.
pub fn families(numbers: &Numbers) -> Vec<Family> {
    with_strategy!(code(numbers), S => S::PIECES.iter().chain(S::RELATIONS).copied().collect())
}

/// Turns positions under one ruleset into a network's inputs.
#[derive(Debug)]
pub struct Encoder(Grades);

impl Encoder {
    pub fn new(numbers: &Numbers) -> Encoder {
        Encoder(with_strategy!(code(numbers), S => Grades::new::<S>(numbers)))
    }

    /// Replaces `inputs` with those that the side to move sees, and those that the other does.
    pub fn encode(&self, position: &Position, inputs: &mut [Vec<u16>; 2]) {
        with_strategy!(code(position.numbers()), S => encode::<S>(&self.0, position, inputs));
    }
}

#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn encode<N: Features>(grades: &Grades, position: &Position, inputs: &mut [Vec<u16>; 2]) {
    let half = |color| usize::from(color != position.turn());
    for color in Color::ALL {
        let view =
            View::new::<N>(position, color, position.king(color).expect("an unfinished game has both kings"));
        let seen = &mut inputs[half(color)];
        seen.clear();
        for (square, piece) in position.pieces() {
            seen.extend(view.inputs::<N>(grades, square, piece).map(|input| input as u16));
        }
    }
    N::relations(position, |color, input| inputs[half(color)].push((N::PIECE_INPUTS + input) as u16));
}

/// A network's output in centipawns, with no search, for a position that it would be used in.
pub fn glance(network: &Network, position: &Position) -> i32 {
    let weights = &*network.weights;
    with_strategy!(code(network.ruleset().numbers()), S => {
        accumulator::evaluate::<S>(weights, position, &Accumulator::new::<S>(weights, position))
    })
}
