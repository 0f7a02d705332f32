//! The weights of Hit-point Chess's hand-written evaluation, in centipawns unless they are shares.

use crate::strategy::{material::Formula, terms::tunable};

tunable! {
    struct Weights {
        material: Formula,
        /// What a healer is worth beyond its attack, if it heals as much as an average blow takes.
        healer_worth: f64,
        /// For each step that such a healer is nearer to its own king.
        nursing: f64,
        /// For each friend around it.
        patient: f64,
        /// The share by which a lead grows for each piece that has left the board.
        thinning: f64,
        tempo: f64,
        /// For a pawn on its third to seventh rank.
        pawn_advance: [f64; 5],
        /// For each square that some piece can go to with an attack, were there a target.
        space: f64,
        /// For each enemy beside such a square that one blow might kill.
        prey: f64,
        /// For each step that the king is from the middle, where it can be got at from all sides.
        seclusion: f64,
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
        worth: [107.0, 223.0, 211.0, 247.0, 280.0, 1510.0],
        harmless: 0.702,
        attack_power: 1.75,
        stamina_power: 0.676,
        army_powers: [0.174, -0.109],
        king_powers: [-0.416, 0.506],
        king_curve: 0.474,
        frailty_power: 0.595,
    },
    healer_worth: 174.0,
    nursing: -0.929,
    patient: 4.35,
    thinning: 0.0283,
    tempo: 12.7,
    pawn_advance: [2.99, 4.61, 14.6, 15.7, 26.3],
    space: 1.44,
    prey: 17.7,
    seclusion: 9.28,
    open_door: 42.1,
    besieger: 47.7,
    strongest: [92.4, 33.1],
    intruder: 21.6,
    approach: 1.37,
};
