//! The pieces that PGN text is made of.

use crate::{GameResult, typography::is_invisible};

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Token {
    Tag {
        name: String,
        value: String,
    },
    /// Something that opens like a tag and is none.
    BadTag(String),
    Comment(String),
    Open,
    Close,
    Nag(u8),
    /// Whatever stands where a move would.
    Move(String),
    /// What chess programs write for a side that does not move.
    NullMove,
    /// A `0-0` that nothing of its game follows: castling, or the result when neither player scores.
    LastZeros,
    Result(GameResult),
    /// Punctuation that says nothing, such as a comma or a sign of check.
    Filler,
}

/// Files that were joined together have byte-order marks in the middle, and DOS ended them with Ctrl-Z.
#[inline]
pub(super) fn is_gap(c: char) -> bool {
    !c.is_ascii_graphic() && (c.is_whitespace() || is_invisible(c) || c == '\u{1a}')
}

/// The words of a comment. PGN has no place for a control character, so one counts as a space.
pub(super) fn comment_words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty())
}

pub(super) fn single_spaced(text: &str) -> String {
    comment_words(text).collect::<Vec<_>>().join(" ")
}
