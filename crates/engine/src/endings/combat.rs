//! What the solvers of BattleChess need of its rules, for pieces that are in no one position.

use std::cmp::Ordering;

use hpchess_rules::{Bitboard, Direction, Numbers, Role, Square};

use super::king_set::Kings;
use crate::strategy::stand;

/// The HP of a striker and its victim after a blow, and the retaliation of a victim that lives.
pub(super) fn blow(numbers: &Numbers, striker: (Role, u8), victim: (Role, u8)) -> [u8; 2] {
    let left = victim.1.saturating_sub(numbers.attack(striker.0));
    let retaliation = if left > 0 { numbers.attack(victim.0) } else { 0 };
    [striker.1.saturating_sub(retaliation), left]
}

/// The squares that a piece crosses. A leap crosses none.
pub(super) fn between(from: Square, to: Square) -> Bitboard {
    let (files, ranks) = (from.file().abs_diff(to.file()), from.rank().abs_diff(to.rank()));
    let is_line = files == 0 || ranks == 0 || files == ranks;
    let steps = if is_line { i32::from(files.max(ranks)) } else { 1 };
    let step = (to as i32 - from as i32) / steps;
    (1..steps).map(|count| Square::ALL[(from as i32 + count * step) as usize]).collect()
}

/// The empty squares that a pawn can step to.
pub(super) fn pawn_steps(square: Square, facing: Direction, occupied: Bitboard) -> Bitboard {
    let ahead = Bitboard::from(square).shift(facing) & !occupied;
    let is_at_home = square.rank() == if facing == Direction::North { 1 } else { 6 };
    if is_at_home { ahead | ahead.shift(facing) & !occupied } else { ahead }
}

/// Where a side has won, once a king has died or nothing else is left. The kings' HP are by side.
pub(super) fn won_at_last(numbers: &Numbers, kings: [u8; 2], winner: usize, turn: usize) -> Kings {
    if kings.contains(&0) {
        return Kings::all_if(kings[winner] > 0);
    }
    let wanted = if turn == winner { Ordering::Greater } else { Ordering::Less };
    let hp = [kings[turn], kings[1 - turn]];
    let wins = |are_neighbours| Kings::all_if(stand::verdict(numbers, hp, are_neighbours) == wanted);
    Kings::side_by_side() & wins(true) | !Kings::side_by_side() & wins(false)
}
