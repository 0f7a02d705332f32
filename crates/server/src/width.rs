//! A designer's pieces may have thousands of moves, and an answer lists each with its effects. That takes too long
//! for the threads that all connections share.

use hpchess_rules::Game;

use crate::limits;

pub fn is_wide(game: &Game) -> bool {
    game.ruleset().numbers().specialised().is_none()
        && game.position().legal_moves().len() > limits::WIDE_MOVES
}

/// Writes out a game's position where that must not be refused or queued, as after a move.
pub fn write_now<T>(game: &Game, write: impl FnOnce() -> T) -> T {
    if is_wide(game) { tokio::task::block_in_place(write) } else { write() }
}
