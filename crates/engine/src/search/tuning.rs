//! The search's constants. Depths are in plies and margins in centipawns.

use crate::score::Value;

/// From this depth, a search starts with a window around the last score.
pub(super) const ASPIRATION_DEPTH: i32 = 4;
pub(super) const ASPIRATION_WINDOW: Value = 25;
/// A timed search ends once it has gone this much deeper than a forced end that it has found.
pub(super) const PROOF_MARGIN: i32 = 4;

/// Up to this depth, a position far above beta is not searched.
pub(super) const REVERSE_FUTILITY_DEPTH: i32 = 6;
/// Up to this depth, a move that cannot gain enough is not searched.
pub(super) const FUTILITY_DEPTH: i32 = 5;
/// Up to this depth, only the first [`late_move_count`] moves are searched, and those that gain much.
pub(super) const LATE_MOVE_DEPTH: i32 = 6;
/// A move that gains this much is never pruned, and is reduced less. Killing a king always gains more.
pub(super) const BIG_GAIN: Value = 60;

pub(super) const NULL_MOVE_DEPTH: i32 = 3;
/// From this depth, a position with no move in the table is searched a ply less deep.
pub(super) const UNKNOWN_NODE_DEPTH: i32 = 4;
pub(super) const REDUCTION_DEPTH: i32 = 3;
/// The history that takes one ply off a reduction.
pub(super) const HISTORY_PER_PLY: i32 = 8192;

/// Quiescence goes no further than this beyond the horizon.
pub(super) const QUIESCENCE_PLIES: u32 = 10;
/// The attacks that it tries at each ply. After these plies, it tries one.
pub(super) const QUIESCENCE_WIDTH: [u32; 5] = [6, 4, 3, 2, 2];
/// What an attack may gain beyond its material.
pub(super) const DELTA_MARGIN: Value = 80;

/// No history strays further from zero.
pub(super) const MAX_HISTORY: i32 = 16_384;
/// In move ordering, the history that a centipawn of gain is worth.
pub(super) const GAIN_ORDER: i32 = 128;
/// In move ordering, the history that the last move to cut off at the same ply is given.
pub(super) const KILLER_ORDER: i32 = 16_384;

/// What a move costs at the root for each time that its position has arisen, where repetition ends nothing.
pub(super) const STALENESS: Value = 12;
pub(super) const MAX_STALE_REPEATS: usize = 8;

pub(super) const fn late_move_count(depth: i32, improving: bool) -> u32 {
    (if improving { 5 + 2 * depth * depth } else { 4 + depth * depth }) as u32
}

pub(super) const fn null_move_reduction(depth: i32) -> i32 {
    3 + depth / 4
}

/// About half a ply, plus `ln(depth) * ln(moves) / 2.2`.
#[inline(always)]
pub(super) fn late_move_reduction(depth: i32, moves: u32) -> i32 {
    let quarter_bits = |n: u32| u64::from(n).pow(4).ilog2() as i32;
    (44 + quarter_bits(depth as u32) * quarter_bits(moves)) / 74
}

pub(super) fn history_bonus(depth: i32) -> i32 {
    (160 * depth - 60).min(1600)
}

pub(super) fn root_reduction(depth: i32, moves: u32) -> i32 {
    (late_move_reduction(depth, moves) - 1).min(depth - REDUCTION_DEPTH).max(0)
}
