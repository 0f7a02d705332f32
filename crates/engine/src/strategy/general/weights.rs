//! The weights of the evaluation of any ruleset, in centipawns unless they are shares or powers. A piece's *scope* is the
//! squares that it reaches on a board in play, and its *punch* is its damage over the average.

use super::phased::Phased;
use crate::strategy::tunable::tunable;

tunable! {
    /// What a piece is worth.
    struct Formula {
        /// For being there, for its scope, and for the square of its scope.
        scope: [f64; 3],
        /// For being a pawn, on a board of eight ranks.
        pawn: f64,
        /// The share of the scope that its moves make up. Its attack lines make up the rest.
        moves: f64,
        /// A striker's scope is this times the root of its attack lines', since it hits what is beside them.
        striker: f64,
        /// The shares that are added for shooting, for being able to turn its lines, for sliding, and for keeping to
        /// squares of one colour.
        shooter: f64,
        turner: f64,
        slider: f64,
        bound: f64,
        /// For a heal that undoes an average blow.
        healer: f64,
        /// The share that a piece which deals no damage keeps. The rest grows with this power of its punch.
        harmless: f64,
        attack_power: f64,
        /// All of it grows with this power of the blows that it survives, over the average.
        stamina_power: f64,
        /// A king's whole life, how that grows with the blows that the army and the king survive, and the power of its
        /// stamina that a wounded one keeps.
        king: f64,
        king_powers: [f64; 2],
        king_curve: f64,
        /// Danger to a king weighs more by this power of its stamina, inverted.
        frailty_power: f64,
    }
}

tunable! {
    struct PawnWeights {
        /// For any pawn, and for its being near the middle file.
        any: Phased,
        centre: Phased,
        /// For one that is one to five ranks from promoting to a usual queen, and more if no enemy pawn can bar its way.
        advance: [Phased; 5],
        passed: [Phased; 5],
        /// For such a pawn, times its nearness to promoting: if its next square is taken or could be hit, and for each
        /// step from there to its own king and to the enemy's.
        blocked: Phased,
        watched: Phased,
        escort: [Phased; 2],
        /// For one with another of its side ahead, none on the files beside it, one that guards it, and one abreast.
        doubled: Phased,
        isolated: Phased,
        guarded: Phased,
        abreast: Phased,
    }
}

tunable! {
    /// Where there are two, the second counts for as far as the officer is heavier than most.
    struct OfficerWeights {
        /// For the root of the squares that it can go to and no enemy pawn can hit, and more if it slides.
        mobility: [Phased; 2],
        sliding_mobility: Phased,
        /// For the share by which its scope on its square exceeds its average.
        scope: Phased,
        /// For its being central, for its advance, and for its being on the first rank.
        centre: [Phased; 2],
        advance: [Phased; 2],
        at_home: [Phased; 2],
        /// For one that slides ahead, with no pawn of its side on its file.
        open_file: Phased,
        /// For one that a pawn guards in the enemy's half.
        outpost: Phased,
        /// For having both colours of a kind that keeps to one.
        pair: Phased,
        /// For each step that it is nearer to its own king.
        guard: Phased,
        /// For each friend that a healer reaches, times its heal in blows.
        patient: f64,
    }
}

tunable! {
    /// Where there are two, the first is for the side to move.
    struct FightWeights {
        /// For each square that a side could hit, and more for one in the middle.
        space: [Phased; 2],
        /// The share that counts of what an attack would gain, on another piece and on the king.
        threat: [f64; 2],
        king_threat: [f64; 2],
        /// For each attack that would gain, and each piece that could be hit and has no guard.
        menace: [f64; 2],
        loose: Phased,
        /// For each enemy that a striker could hit, and one blow might kill.
        prey: [f64; 2],
    }
}

tunable! {
    /// Danger to the enemy king. All are multiplied by its frailty.
    struct SiegeWeights {
        /// For each square around it that an officer could hit, times its punch; and again for each such officer.
        pressure: [Phased; 2],
        /// For each such square that only the king guards, and each that it could flee to.
        weakness: Phased,
        flight: Phased,
        /// For the punch of each kind of officer that could go to an unguarded square and aim at it from there.
        aim: Phased,
        /// For an officer's punch, times the steps that it is nearer.
        approach: Phased,
        /// For each piece that stands beside it.
        intruder: f64,
        /// For its having a *door*, an empty square from which a striker hits it; for the punch of each striker that can
        /// go to one; and for that of the strongest, on its own turn and on the other's.
        open_door: f64,
        besieger: f64,
        strongest: [f64; 2],
    }
}

tunable! {
    struct KingWeights {
        /// Times its frailty: for each pawn before it, each file there with no pawn of its side, its being near the
        /// middle file, and its advance.
        shelter: Phased,
        open_file: Phased,
        exposure: [Phased; 2],
        /// For its being central, and its advance.
        valour: [Phased; 2],
        /// For its surviving more of the other king's blows than that does of its, so that it
        /// can drive the other about; and for having more HP.
        duel: [Phased; 2],
        /// For a right to castle.
        castling: f64,
        /// For being one to four steps from the goal.
        goal: [Phased; 4],
        /// For having one piece left to lose before it is bare. It falls with their number.
        bareness: f64,
    }
}

tunable! {
    struct Weights {
        material: Formula,
        tempo: Phased,
        /// The share by which a lead has grown once the officers are gone.
        thinning: f64,
        /// The share that is lost of a lead with no pawn, and little more than an officer.
        barren: f64,
        pawn: PawnWeights,
        officer: OfficerWeights,
        fight: FightWeights,
        siege: SiegeWeights,
        king: KingWeights,
    }
}
