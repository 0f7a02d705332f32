//! Who wins the stand.

use std::cmp::Ordering;

use hpchess_rules::{Numbers, Position, Role};

use crate::strategy::king;

/// How the stand ends for the side to move: `Greater` is a win.
///
/// It is exact if kings strike back. A blow then costs both the same, so the king with more HP keeps its lead
/// by passing, and kills first if the other comes near. Only a kill on this very move upsets that.
#[inline(always)]
pub(crate) fn forecast(position: &Position) -> Ordering {
    let us = position.turn();
    let are_neighbours = king(position, us).distance(king(position, !us)) == 1;
    verdict(position.numbers(), [us, !us].map(|color| position.king_hp(color)), are_neighbours)
}

/// The same, from the HP of the king to move and of the other.
#[inline(always)]
pub(crate) fn verdict(numbers: &Numbers, [ours, theirs]: [u8; 2], are_neighbours: bool) -> Ordering {
    if are_neighbours && theirs <= numbers.attack(Role::King) { Ordering::Greater } else { ours.cmp(&theirs) }
}

#[cfg(test)]
mod tests {
    use hpchess_rules::Ruleset;

    use super::*;
    use crate::{Score, endings::Solver};

    const BOARDS: [&str; 6] = [
        "8/8/8/8/8/8/8/Kk6",
        "8/8/8/8/8/8/1K6/k7",
        "8/8/8/8/8/2k5/8/K7",
        "8/8/8/3k4/3K4/8/8/8",
        "8/8/3k4/8/3K4/8/8/8",
        "7k/8/8/8/8/8/8/K7",
    ];

    #[test]
    fn the_forecast_agrees_with_the_solver() {
        for ruleset in ["battle", "battle-tuned"].map(|name| Ruleset::named(name).unwrap()) {
            let (mut solver, full) = (Solver::default(), ruleset.numbers().hp(Role::King));
            for (white, black) in (1..=full).flat_map(|white| (1..=full).map(move |black| (white, black))) {
                for (board, counter) in BOARDS.iter().flat_map(|board| [0, 97, 98, 99].map(|n| (board, n))) {
                    let board =
                        board.replace('K', &format!("K({white})")).replace('k', &format!("k({black})"));
                    let position =
                        Position::from_fen(&format!("{board} w - - {counter} 1"), &ruleset).unwrap();
                    assert!(solver.solve(&ruleset, &position, || true));
                    let truth = solver.worth(&position).score().cmp(&Score::Centipawns(0));
                    assert_eq!(forecast(&position), truth, "{position}");
                }
            }
        }
    }
}
