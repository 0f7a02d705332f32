//! The search's constants. Depths are in plies and margins in centipawns. Those that differ between the games are
//! in each strategy's [`Style`](crate::strategy::Style).

use crate::score::Value;

/// From this depth, a search starts with a window around the last score.
pub(super) const ASPIRATION_DEPTH: i32 = 4;
pub(super) const ASPIRATION_WINDOW: Value = 25;
/// A timed search ends once it has gone this much deeper than a forced end that it has found.
pub(super) const PROOF_MARGIN: i32 = 4;

/// Up to this depth, a position that is below beta by this much a ply gets only a quiescence search.
pub(super) const RAZOR_DEPTH: i32 = 3;
pub(super) const RAZOR_MARGIN: Value = 250;
/// Up to this depth, a position far above beta is not searched.
pub(super) const REVERSE_FUTILITY_DEPTH: i32 = 6;
/// Up to this depth, a move that cannot gain enough is not searched.
pub(super) const FUTILITY_DEPTH: i32 = 5;
/// Up to this depth, only the first few moves are searched, and those that gain much.
pub(super) const LATE_MOVE_DEPTH: i32 = 6;
/// Up to this depth, a move that its game calls idle is not searched. Beyond it, no move is out of sight.
pub(super) const IDLE_DEPTH: i32 = 12;
/// A move that gains this much is never pruned, and is reduced less. Killing a king always gains more.
pub(super) const BIG_GAIN: Value = 60;

/// With a lead of this much, what is left to find is the quickest win, which margins would hide. The side behind
/// is then never taken to be safe, and from this depth the side ahead tries every move.
pub(super) const ROUT: Value = 1000;
pub(super) const ROUT_DEPTH: i32 = 3;

pub(super) const NULL_MOVE_DEPTH: i32 = 4;
/// From this depth, a position with no move in the table is searched a ply less deep.
pub(super) const UNKNOWN_NODE_DEPTH: i32 = 4;
pub(super) const REDUCTION_DEPTH: i32 = 3;
/// Reductions are summed in these parts of a ply.
pub(super) const PLY: i32 = 128;
/// The history that takes one ply off a reduction.
pub(super) const HISTORY_PER_PLY: i32 = 8192;

/// Quiescence goes no further than this beyond the horizon.
pub(super) const QUIESCENCE_PLIES: u32 = 10;

/// No entry of history or correction strays further from zero.
pub(super) const MAX_HISTORY: i32 = 16_384;
/// The history that a move earns for each centipawn by which it raises the evaluation, and the most.
pub(super) const SWING_BONUS: i32 = 10;
pub(super) const MAX_SWING_BONUS: i32 = 2500;
/// In move ordering, the history that the last move to cut off at the same ply is given.
pub(super) const KILLER_ORDER: i32 = 8000;
/// What a correction's entry moves for each centipawn of error and ply of depth.
pub(super) const CORRECTION_RATE: i32 = 2;
/// The entry that corrects by a centipawn.
pub(super) const CORRECTION_UNITS: i32 = 220;

/// What a move costs at the root for each time that its position has arisen, where repetition ends nothing.
pub(super) const STALENESS: Value = 12;
pub(super) const MAX_STALE_REPEATS: usize = 8;

/// The attacks that quiescence tries, this many plies beyond the horizon.
pub(super) const fn quiescence_width(plies: u32) -> u32 {
    if plies < 5 { 2 } else { 1 }
}

pub(super) const fn null_move_reduction(depth: i32) -> i32 {
    3 + depth / 4
}

/// In parts of a [`PLY`]: about 0.6 plies, plus `ln(depth) * ln(moves) / 2.2`.
#[inline(always)]
pub(super) fn late_move_reduction(depth: i32, moves: u32) -> i32 {
    let quarter_bits = |n: u32| u64::from(n).pow(4).ilog2() as i32;
    76 + quarter_bits(depth as u32) * quarter_bits(moves) * 7 / 4
}

pub(super) fn root_reduction(depth: i32, moves: u32) -> i32 {
    (late_move_reduction(depth, moves) / PLY).min(depth - 1)
}

pub(super) fn cutoff_bonus(depth: i32) -> i32 {
    (800 * depth).min(4000)
}
