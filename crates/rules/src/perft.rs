//! Counting sequences of legal moves, to check and to time the rules.

use std::hint::black_box;

use multiversion::multiversion;

use crate::{MoveList, Position, Rules, Selection, rules::with_rules};

/// Counts the sequences of `depth` legal moves. The last ply is counted without being played.
///
/// As in chess, the endings that depend on the counter or on repetition are ignored. Each ply takes about
/// 12 KB of stack.
///
/// ```
/// use hpchess_rules::{Ruleset, Variant, perft};
///
/// assert_eq!(perft(Ruleset::builtin(Variant::Hitpoint).start(), 3), 64_334);
/// ```
pub fn perft(position: &Position, depth: u32) -> u64 {
    with_rules!(position, R => count::<R, false>(position, depth))
}

/// The same count as [`perft`], but with every move of the last ply really played and hashed.
pub fn perft_played(position: &Position, depth: u32) -> u64 {
    with_rules!(position, R => count::<R, true>(position, depth))
}

// A portable x86-64 build has no popcount instruction, so a second copy is chosen at run time.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn count<R: Rules, const PLAYED: bool>(position: &Position, depth: u32) -> u64 {
    if depth == 0 {
        return 1;
    }
    let mut moves = MoveList::default();
    moves.fill::<R>(position);

    let mut total = 0;
    macro_rules! sum_over_children {
        ($child:ident => $leaves:expr) => {{
            let mut $child = *position;
            for &mv in &moves {
                $child.return_to(position);
                R::play_unchecked(&mut $child, mv);
                total += $leaves;
            }
        }};
    }
    match depth {
        1 if PLAYED => sum_over_children!(child => {
            black_box(child.key());
            black_box(&child);
            1
        }),
        2 if !PLAYED => sum_over_children!(child => u64::from(R::count_moves(&child, Selection::ALL))),
        _ => sum_over_children!(child => count::<R, PLAYED>(&child, depth - 1)),
    }
    total
}
