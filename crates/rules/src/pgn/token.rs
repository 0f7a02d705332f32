//! The pieces that PGN text is made of.

use crate::{GameResult, notation::MARKS};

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
    Result(GameResult),
}

const SUFFIXES: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];

/// The NAG that a suffix such as `!?` stands for.
pub(super) fn suffix_nag(suffix: &str) -> Option<u8> {
    (1..).zip(SUFFIXES).find(|&(_, known)| known == suffix).map(|(nag, _)| nag)
}

/// Reads a result, also as word processors set it.
pub(super) fn result(word: &str) -> Option<GameResult> {
    if !word.starts_with(['0', '1', '*', '½']) || word.ends_with('.') {
        return None;
    }
    word.replace(['–', '—'], "-").replace('½', "1/2").parse().ok()
}

/// What is left of a word once a move number such as `12.`, `12...` or `...` is taken off its front.
pub(super) fn without_move_number(word: &str) -> &str {
    let after_digits = word.trim_start_matches(|c: char| c.is_ascii_digit());
    let after_dots = after_digits.trim_start_matches(['.', '…']);
    if after_dots.is_empty() || after_dots.len() < after_digits.len() { after_dots } else { word }
}

/// The length of the word at the front of `text`. As in the standard, the next word needs no space before it
/// after a NAG or a suffix, or if it is a `*`.
pub(super) fn word_length(text: &str) -> usize {
    let is_nag = text.starts_with('$') && text[1..].starts_with(|c: char| c.is_ascii_digit());
    let mut in_suffix = text.starts_with(['!', '?']);
    let ends_word = |&(_, c): &(usize, char)| {
        in_suffix |= matches!(c, '!' | '?');
        is_gap(c)
            || "(){[;$".contains(c)
            || c == '*' && !text.starts_with('*')
            || is_nag && !c.is_ascii_digit()
            || in_suffix && !MARKS.contains(&c)
    };
    text.char_indices().skip(1).find(ends_word).map_or(text.len(), |(at, _)| at)
}

/// Files that were joined together have byte-order marks in the middle, and DOS ended them with Ctrl-Z.
pub(super) fn is_gap(c: char) -> bool {
    c.is_whitespace() || c == '\u{feff}' || c == '\u{1a}'
}

/// The words of a comment. PGN has no place for a control character, so one counts as a space.
pub(super) fn comment_words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty())
}
