//! The weights of BattleChess's hand-written evaluation, in centipawns unless they are shares.

use crate::strategy::{material::Formula, terms::tunable};

tunable! {
    struct Weights {
        material: Formula,
        /// The share by which a lead grows for each piece that has left the board.
        thinning: f64,
        tempo: f64,
        /// For a pawn on its third to seventh rank, where the best promotion is to a usual queen.
        pawn_advance: [f64; 5],
        /// The share that is added if no enemy pawn can bar its way.
        passed: f64,
        /// From knight to queen: for its punch, times the root of the squares that it reaches and no enemy pawn does.
        mobility: [f64; 4],
        /// For each square that a pawn or an officer reaches.
        space: f64,
        /// For each such square that holds a friend.
        backing: f64,
        /// The share that counts of what an attack would gain: on another piece, and on the king.
        threat: [f64; 2],
        /// For each rank that the king has advanced. It is a fighting piece.
        king_advance: f64,
        /// Against that, times its frailty, for each enemy officer up to a middlegame's number.
        exposure: f64,
        /// For each square around the enemy king that an officer reaches, times its punch and the king's frailty.
        pressure: f64,
    }
}

pub(super) const FITTED: Weights = Weights {
    material: Formula {
        worth: [85.7, 147.0, 162.0, 236.0, 363.0, 2110.0],
        harmless: 0.73,
        attack_power: 2.74,
        stamina_power: 0.812,
        army_powers: [-0.145, 0.0159],
        king_powers: [-0.252, 0.153],
        king_curve: 0.335,
        frailty_power: 0.216,
    },
    thinning: 0.00615,
    tempo: 14.0,
    pawn_advance: [4.2, 14.5, 27.0, 46.2, 58.3],
    passed: 1.25,
    mobility: [6.08, 3.88, 9.26, 2.26],
    space: 3.49,
    backing: 4.62,
    threat: [0.336, 0.166],
    king_advance: -3.04,
    exposure: -5.09,
    pressure: 5.87,
};
