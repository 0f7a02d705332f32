//! The weights of the evaluation of any ruleset, in centipawns unless they are shares or powers.

use crate::strategy::tunable::tunable;

tunable! {
    /// What a piece is worth. Its *scope* is the squares that it reaches on a board in play.
    struct Formula {
        /// For being there, for its scope, and for the square of its scope.
        scope: [f64; 3],
        /// The share of the scope that its moves make up. Its attack lines make up the rest.
        moves: f64,
        /// A striker's scope is this times the root of its attack lines', since it hits what is beside them.
        striker: f64,
        /// The shares that are added for shooting, and for being able to turn its lines.
        shooter: f64,
        turner: f64,
        /// For a heal that undoes an average blow.
        healer: f64,
        /// The share that a piece which deals no damage keeps. The rest grows with this power of its damage.
        harmless: f64,
        attack_power: f64,
        /// All of it grows with this power of the blows that it survives.
        stamina_power: f64,
        /// A king's whole life, and the power of its stamina that a wounded one keeps.
        king: f64,
        king_curve: f64,
    }
}

tunable! {
    struct Weights {
        material: Formula,
        tempo: f64,
        /// For the root of the squares that an officer can go to and no enemy pawn can hit.
        mobility: f64,
        /// For the share by which an officer's scope on its square exceeds its average.
        placement: f64,
        /// For each square that a side could hit, times how central it is.
        space: f64,
        /// The share that counts of what an attack would gain, were the victim defended.
        threat: f64,
        /// For each square around the enemy king that an officer could hit, times its punch and the king's frailty.
        pressure: f64,
        /// For a pawn that is one to five ranks from promoting, where that gains a usual queen.
        pawn_advance: [f64; 5],
        /// The share that is added if no enemy pawn can bar its way.
        passed: f64,
        /// For a pawn that stands in the middle, and against one with another of its side ahead.
        pawn_centre: f64,
        doubled: f64,
        /// For each pawn beside or before a frail king, and against its being central, while the enemy has its officers.
        shelter: f64,
        exposure: f64,
        /// For a king's being central once the enemy has none.
        valour: f64,
        /// For a king that is one step from the goal. It falls with the square of the steps.
        goal: f64,
        /// Against having one piece left to lose before the king is bare. It falls with their number.
        bareness: f64,
        /// For the leader, against a king with few officers: for each step nearer to it, and its being off centre.
        hunt: [f64; 2],
    }
}

pub(super) const FITTED: Weights = Weights {
    material: Formula {
        scope: [10.0, 52.0, 1.2],
        moves: 0.35,
        striker: 1.6,
        shooter: 0.25,
        turner: 0.15,
        healer: 120.0,
        harmless: 0.45,
        attack_power: 1.2,
        stamina_power: 0.7,
        king: 1400.0,
        king_curve: 0.45,
    },
    tempo: 14.0,
    mobility: 13.0,
    placement: 30.0,
    space: 2.5,
    threat: 0.2,
    pressure: 3.0,
    pawn_advance: [55.0, 30.0, 14.0, 6.0, 2.0],
    passed: 1.3,
    pawn_centre: 14.0,
    doubled: 12.0,
    shelter: 4.0,
    exposure: 30.0,
    valour: 45.0,
    goal: 500.0,
    bareness: 300.0,
    hunt: [10.0, 70.0],
};
