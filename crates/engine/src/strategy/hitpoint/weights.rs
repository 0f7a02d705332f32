//! The weights of Hit-point Chess's hand-written evaluation, in centipawns unless they are shares.

use crate::strategy::{material::Formula, tunable::tunable};

tunable! {
    struct Weights {
        material: Formula,
        /// What a healer is worth beyond its attack, if it heals as much as an average blow takes.
        healer_worth: f64,
        /// For each friend around such a healer.
        patient: f64,
        /// The share by which a lead grows for each piece that has left the board.
        thinning: f64,
        tempo: f64,
        /// For a pawn on its third to seventh rank.
        pawn_advance: [f64; 5],
        /// For each square that a piece can go to, and attack from.
        space: f64,
        /// For each enemy beside such a square that one blow might kill.
        prey: f64,
        /// For the enemy king's having a door. This and the rest are multiplied by that king's frailty.
        open_door: f64,
        /// For the punch of each piece that can go to a door.
        besieger: f64,
        /// For that of the strongest, since only one can strike at a time: on its own turn, and on the other's.
        strongest: [f64; 2],
        /// For each piece that stands where a door would be.
        intruder: f64,
        /// For an officer's punch, times the steps that it is nearer to that king.
        approach: f64,
    }
}

pub(super) const FITTED: Weights = Weights {
    material: Formula {
        worth: [107.0, 217.0, 213.0, 248.0, 257.0, 1250.0],
        harmless: 0.757,
        attack_power: 2.12,
        stamina_power: 0.741,
        army_powers: [0.088, -0.0978],
        king_powers: [-0.394, 0.663],
        king_curve: 0.452,
        frailty_power: 0.512,
    },
    healer_worth: 159.0,
    patient: 4.39,
    thinning: 0.0342,
    tempo: 14.7,
    pawn_advance: [7.64, 9.62, 20.9, 18.9, 25.3],
    space: 0.97,
    prey: 16.4,
    open_door: 39.9,
    besieger: 32.8,
    strongest: [91.6, 40.0],
    intruder: 28.7,
    approach: 1.45,
};
