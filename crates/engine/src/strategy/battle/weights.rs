//! The weights of BattleChess's hand-written evaluation, in centipawns unless they are shares.

use crate::strategy::{material::Formula, tunable::tunable};

tunable! {
    struct Weights {
        material: Formula,
        tempo: f64,
        /// For a pawn on its third to seventh rank, where the best promotion is to a usual queen.
        pawn_advance: [f64; 5],
        /// The share that is added if no enemy pawn can bar its way.
        passed: f64,
        /// From knight to queen: for its punch, times the root of the squares that it reaches and no enemy pawn does.
        mobility: [f64; 4],
        /// For each square that a pawn or an officer reaches.
        space: f64,
        /// The share that counts of what an attack would gain: on another piece, and on the king.
        threat: [f64; 2],
        /// For each rank that the king has advanced, times the enemy's officers up to a middlegame's number.
        /// It is a fighting piece.
        valour: f64,
        /// Against each such rank, times its frailty.
        exposure: f64,
        /// For each square around the enemy king that an officer reaches, times its punch and the king's frailty.
        pressure: f64,
    }
}

pub(super) const FITTED: Weights = Weights {
    material: Formula {
        worth: [116.0, 165.0, 185.0, 280.0, 475.0, 1850.0],
        harmless: 0.425,
        attack_power: 1.6,
        stamina_power: 0.841,
        army_powers: [0.0867, -0.128],
        king_powers: [-0.335, 0.257],
        king_curve: 0.428,
        frailty_power: 0.795,
    },
    tempo: 14.9,
    pawn_advance: [5.31, 15.3, 25.9, 44.8, 59.2],
    passed: 1.38,
    mobility: [6.53, 3.09, 12.1, 1.8],
    space: 2.26,
    threat: [0.323, 0.211],
    valour: 3.47,
    exposure: 1.53,
    pressure: 6.62,
};
