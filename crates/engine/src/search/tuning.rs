//! The search's constants. Depths are in plies, margins in centipawns, and reductions in parts of a [`PLY`].
//! Those of a [`Tuning`] differ between the games: each strategy has its own, as the `tune_search` example prints them.

use crate::score::Value;

/// Declares each tuned constant, with its bounds and the change in it that should just show in a match.
macro_rules! tuning {
    ($($(#[$doc:meta])* $name:ident: $least:literal..=$most:literal by $step:literal,)*) => {
        /// The constants that are tuned by matches.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct Tuning {
            $($(#[$doc])* pub(crate) $name: i32,)*
        }

        impl Tuning {
            /// One for each constant.
            pub const DIALS: &[Dial] =
                &[$(Dial { name: stringify!($name), least: $least, most: $most, step: $step }),*];

            /// The constants, in the order of their [dials](Tuning::DIALS).
            pub fn values_mut(&mut self) -> [&mut i32; Tuning::DIALS.len()] {
                [$(&mut self.$name),*]
            }
        }
    };
}

/// How a tuner may vary a constant.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub struct Dial {
    pub name: &'static str,
    pub least: i32,
    pub most: i32,
    pub step: i32,
}

tuning! {
    /// A search starts with this window around the last score.
    aspiration_window: 5..=200 by 10,
    /// Up to this depth, a position that is above beta by this margin is not searched.
    reverse_futility_depth: 0..=12 by 2,
    reverse_futility_base: 0..=300 by 25,
    reverse_futility_per_ply: 8..=300 by 16,
    /// Up to this depth, a move is not searched if its gain and this margin cannot reach alpha.
    futility_depth: 0..=10 by 2,
    futility_base: 0..=400 by 30,
    futility_per_ply: 8..=300 by 20,
    /// Up to this depth, only the first few moves are searched, and those that gain much. They are counted in
    /// [sixteenths](WHOLE): some, and more with the square of the depth. A hopeful position has more still.
    late_move_depth: 0..=10 by 2,
    early_moves: 16..=240 by 20,
    early_moves_growth: 2..=64 by 5,
    hopeful_moves: 16..=320 by 28,
    hopeful_moves_growth: 2..=96 by 8,
    /// Up to this depth, a move that its game calls idle is not searched. Beyond it, no move is out of sight.
    idle_depth: 0..=12 by 0,
    /// A move that gains this much is never pruned, and is reduced less. Killing a king always gains more.
    big_gain: 15..=100 by 20,
    /// From this depth a null move is tried: reduced by so much, and more for each ply and each pawn above beta.
    null_move_depth: 2..=8 by 1,
    null_move_base: 128..=768 by 96,
    null_move_per_ply: 0..=96 by 14,
    null_move_per_pawn: 0..=192 by 32,
    /// From this depth, a position with no move in the table is searched a ply less deep.
    unknown_node_depth: 2..=10 by 1,
    /// From this depth, late moves are reduced: by so much, and by these sixteenths of [`lateness`].
    reduction_depth: 2..=5 by 1,
    reduction_base: 0..=320 by 48,
    reduction_growth: 4..=80 by 8,
    /// More where the evaluation has fallen, and where a cutoff is expected.
    reduction_if_worse: 0..=320 by 64,
    reduction_if_cutting: 0..=320 by 64,
    /// Less on the principal variation, for a king in peril, for a big gain, and for each 4,096 of history.
    relief_on_pv: 0..=320 by 64,
    relief_in_peril: 0..=320 by 64,
    relief_for_gain: 0..=320 by 64,
    relief_for_history: 0..=192 by 28,
    /// The sixteenths of the usual reduction that a move gets at the root.
    root_reduction: 0..=40 by 5,
    /// The plies that are added when a king is in peril.
    peril_extension: 0..=1 by 0,
    /// The attacks that quiescence tries at first.
    quiescence_width: 1..=6 by 1,
    /// The history that a move earns for each centipawn by which it raises the evaluation, and the most.
    swing_bonus: 0..=60 by 5,
    max_swing_bonus: 200..=8000 by 1000,
    /// For each ply of depth: the history that a move earns by a cutoff, and that those tried before it lose.
    cutoff_bonus: 100..=4000 by 350,
    failure_penalty: 0..=4000 by 350,
    max_cutoff_bonus: 1000..=12000 by 1500,
    /// The sixteenths that count of a move's history.
    history: 0..=48 by 6,
    /// In move ordering, the history that a centipawn of gain is worth.
    gain_order: 8..=256 by 28,
    /// With this history, the last move to cut off at the same ply is tried before the quiet moves are generated.
    trusted_killer: -20000..=30000 by 6000,
    /// The sixteenths that count of a move's [promise](crate::strategy::Strategy::promise).
    promise: 0..=64 by 8,
    /// An attack that is ordered this high is tried before other moves are generated.
    good_attack_order: -10000..=20000 by 4000,
    /// What a correction's entry moves for each four centipawns of error and ply of depth.
    correction_rate: 1..=48 by 4,
    /// The 65,536ths of an entry that count.
    correction: 0..=1500 by 180,
    /// No new depth is begun after this percentage of a move's time: once the best move has long been the same, and
    /// more if it has just changed, if all the work went on other moves, and if the score has fallen by a pawn.
    settled_pace: 15..=100 by 10,
    fickle_pace: 0..=200 by 30,
    doubtful_pace: 0..=200 by 30,
    anxious_pace: 0..=200 by 30,
}

impl Tuning {
    /// A mixture of some tunings, whose shares add up to 1.
    pub(crate) fn blend<const N: usize>(mut tunings: [Tuning; N], shares: [f64; N]) -> Tuning {
        let mut blend = tunings[0];
        let values = tunings.each_mut().map(Tuning::values_mut);
        for (index, value) in blend.values_mut().into_iter().enumerate() {
            *value =
                (0..N).map(|part| shares[part] * f64::from(*values[part][index])).sum::<f64>().round() as i32;
        }
        blend
    }

    #[inline(always)]
    pub(super) fn late_move_reduction(&self, depth: i32, moves: u32) -> i32 {
        self.reduction_base + lateness(depth, moves) * self.reduction_growth / WHOLE
    }
}

/// Reductions are summed in these parts of a ply.
pub(super) const PLY: i32 = 128;
/// Other fractions are in these parts.
pub(super) const WHOLE: i32 = 16;

/// From this depth, a search starts with a narrow window.
pub(super) const ASPIRATION_DEPTH: i32 = 4;
/// A timed search ends once it has gone this much deeper than a forced end that it has found.
pub(super) const PROOF_MARGIN: i32 = 4;

/// With a lead of this much, what is left to find is the quickest win, which margins would hide. The side behind
/// is then never taken to be safe. The side ahead reduces its moves half as much, and from this depth tries them all.
pub(super) const ROUT: Value = 1000;
pub(super) const ROUT_DEPTH: i32 = 3;

/// Quiescence tries one attack only from this far beyond the horizon, and goes no further than this.
pub(super) const NARROW_QUIESCENCE_PLIES: u32 = 5;
pub(super) const QUIESCENCE_PLIES: u32 = 10;

/// No entry of history or correction strays further from zero.
pub(super) const MAX_HISTORY: i32 = 16_384;

/// What a move costs at the root for each time that its position has arisen, where repetition ends nothing.
pub(super) const STALENESS: Value = 12;
pub(super) const MAX_STALE_REPEATS: usize = 8;

/// About `16 * log2(depth) * log2(moves)`.
#[inline(always)]
fn lateness(depth: i32, moves: u32) -> i32 {
    let quarter_bits = |n: u32| u64::from(n).pow(4).ilog2() as i32;
    quarter_bits(depth as u32) * quarter_bits(moves)
}
