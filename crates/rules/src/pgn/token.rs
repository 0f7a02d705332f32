//! The pieces that PGN text is made of.

use crate::GameResult;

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

/// Reads `[Name "value"]` from the front of a line, and gives its length too.
pub(super) fn tag(text: &str) -> Option<(String, String, usize)> {
    let inside = text.strip_prefix('[')?.trim_start();
    let (name, rest) = inside.split_at(inside.find(|c| !is_tag_name_char(c))?);
    let quoted = rest.trim_start().strip_prefix('"').filter(|_| !name.is_empty())?;

    let mut value = String::new();
    let mut chars = quoted.chars();
    loop {
        match chars.next()? {
            '\\' if chars.as_str().starts_with(['\\', '"']) => value.extend(chars.next()),
            // People leave quotes unescaped, so only one that the bracket follows ends the value.
            '"' if let Some(after) = chars.as_str().trim_start().strip_prefix(']') => {
                return Some((name.into(), value, text.len() - after.len()));
            }
            c => value.push(c),
        }
    }
}

pub(super) fn is_tag_name_char(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_' || c == '-'
}
