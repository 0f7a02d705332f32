//! Positions and moves as text, for programs and for people.

mod epd;
mod explain;
mod fen;
mod move_error;
mod move_text;
mod narrate;
mod resolve;
mod san;
mod titled;

pub use fen::FenError;
pub(crate) use fen::refuse;
pub use move_error::{MoveError, MoveErrorKind};

/// What may trail a move without changing it.
pub(crate) const MARKS: [char; 4] = ['+', '#', '!', '?'];

/// Whether a word has the shape of a move under some ruleset.
pub(crate) fn looks_like_move(word: &str) -> bool {
    move_text::MoveText::parse(word).is_some()
}
