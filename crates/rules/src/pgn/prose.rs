//! Tells a title or a heading from a line of a game. Where it could be either, it is the game's: a line that is
//! wrongly kept gives an error, but one that is wrongly skipped gives a wrong game.

use super::{
    tag,
    token::{self, without_move_number},
};
use crate::notation::{MARKS, looks_like_move};

/// A line is judged by this much of its start. One that holds many games is judged again after each.
const JUDGED_BYTES: usize = 500;

/// A line that is mostly words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Prose {
    Plain,
    /// As in "1. d4 repertoire". It is a title only if a whole game follows.
    MentionsMoves,
}

pub(super) fn classify(line: &str) -> Option<Prose> {
    if line.starts_with(['{', ';']) || tag::is_meant(line) {
        return None;
    }
    let judged = &line[..line.floor_char_boundary(JUDGED_BYTES)];
    let before_comment = judged.split(['{', ';']).next().unwrap_or_default();
    let words: Vec<&str> = words(before_comment).collect();
    let is_numbered =
        words.iter().any(|word| word.starts_with(|c: char| c.is_ascii_digit()) && word.contains('.'));
    let ends_in_result = words.last().is_some_and(|word| token::result(word).is_some());

    let is_mark = |word: &str| {
        word.is_empty()
            || word.starts_with('$')
            || token::suffix_nag(word).is_some()
            || is_numbered && token::result(word).is_some()
    };
    let rest =
        words[..words.len() - usize::from(ends_in_result)].iter().map(|word| without_move_number(word));
    let (moves, others): (Vec<&str>, Vec<&str>) =
        rest.filter(|word| !is_mark(word)).partition(|word| resembles_move(word));
    let sure_moves = moves.iter().filter(|word| is_numbered || looks_like_move(word)).count();

    if ends_in_result && (others.is_empty() || is_numbered && !moves.is_empty()) || sure_moves > others.len()
    {
        return None;
    }
    // The line is about to be skipped, so this reads its rest only once.
    let unjudged = if before_comment == judged { &line[judged.len()..] } else { "" };
    let is_plain = moves.is_empty() && !self::words(unjudged).any(looks_like_move);
    Some(if is_plain { Prose::Plain } else { Prose::MentionsMoves })
}

/// Whether a line in the middle of a game's moves could only be a heading for the next game.
pub(super) fn is_heading(line: &str) -> bool {
    // The first word settles nearly every line, and spares reading it twice.
    let first_word = line.split_whitespace().map(without_move_number).find(|word| !word.is_empty());
    first_word.is_some_and(|word| !resembles_move(word) && !word.starts_with(['$', '!', '?', '(', ')']))
        && !line.contains(['{', ';'])
        && classify(line) == Some(Prose::Plain)
}

/// Whether a line opens with White's first move: `1. e4`, but not `1... e5` or `1. ... e5`.
pub(super) fn opens_numbering(line: &str) -> bool {
    line.trim_start().strip_prefix("1.").is_some_and(|rest| !rest.trim_start().starts_with(['.', '…']))
}

/// A move, or a try at one, such as `e9` or `Sf3`.
pub(super) fn resembles_move(word: &str) -> bool {
    let core = word.trim_end_matches(MARKS);
    looks_like_move(word)
        || core.chars().count() <= 7 && matches!(core.as_bytes(), [.., b'a'..=b'z', b'0'..=b'9'])
}

/// A line's words, as the lexer would part them.
fn words(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        text = text.trim_start_matches(|c| token::is_gap(c) || c == '(' || c == ')');
        let word;
        (word, text) = text.split_at(token::word_length(text));
        Some(word).filter(|word| !word.is_empty())
    })
}
