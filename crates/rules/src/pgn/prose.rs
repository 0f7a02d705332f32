//! Tells a title or a heading from a line of a game. Where it could be either, it is the game's: a line that is
//! wrongly kept gives an error, but one that is wrongly skipped gives a wrong game.

use super::{
    tag,
    token::{Token, is_gap},
    word,
};
use crate::notation::looks_like_move;

/// A line is judged by this much of its start. One that holds many games is judged again after each.
const JUDGED_BYTES: usize = 500;

/// A line that is mostly words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Prose {
    Plain,
    /// As in "1. d4 repertoire". It is a title only if a whole game follows.
    MentionsMoves,
}

pub(super) fn judged_part(line: &str) -> &str {
    &line[..line.floor_char_boundary(JUDGED_BYTES)]
}

pub(super) fn classify(line: &str) -> Option<Prose> {
    if line.starts_with(['{', ';']) || tag::is_meant(line) {
        return None;
    }
    let judged = judged_part(line);
    let before_comment = judged.split(['{', ';']).next().unwrap_or_default();
    let mut tokens: Vec<(Option<Token>, &str)> = word::all(before_comment).collect();
    // As in "# b4".
    let is_bulleted = matches!(tokens.first(), Some((Some(Token::Filler | Token::Comment(_)), _)));
    tokens.retain(|(token, _)| !matches!(token, Some(Token::Filler | Token::Open | Token::Close)));
    let is_numbered = tokens
        .iter()
        .any(|(token, text)| token.is_none() && text.starts_with(char::is_numeric) && text.contains('.'));
    let ends_in_result = tokens.pop_if(|(token, _)| matches!(token, Some(Token::Result(_)))).is_some();

    let words = tokens.iter().filter_map(|(token, text)| match token {
        Some(Token::Move(_)) => Some(*text),
        Some(Token::Result(_)) if !is_numbered => Some(*text),
        _ => None,
    });
    let (moves, mut others): (Vec<&str>, Vec<&str>) = words.partition(|word| resembles_move(word));
    others.extend(is_bulleted.then_some(""));
    let sure_moves = moves.iter().filter(|word| is_numbered || looks_like_move(word)).count();

    if ends_in_result && (others.is_empty() || is_numbered && !moves.is_empty()) || sure_moves > others.len()
    {
        return None;
    }
    // The line is about to be skipped, so this reads its rest only once.
    let unjudged = if before_comment == judged { &line[judged.len()..] } else { "" };
    let is_plain = moves.is_empty() && !word::all(unjudged).any(|(_, text)| looks_like_move(text));
    Some(if is_plain { Prose::Plain } else { Prose::MentionsMoves })
}

/// Whether a line in the middle of a game's moves could only be a heading for the next game.
pub(super) fn is_heading(line: &str) -> bool {
    // The first word settles nearly every line, and spares reading it twice.
    let is_word = |(token, _): (Option<Token>, &str)| matches!(token, Some(Token::Move(_)));
    let could_open_heading = match word::all(line).find_map(|(token, text)| Some((token?, text))) {
        _ if line.starts_with('[') => false,
        Some((Token::Move(_), text)) => !resembles_move(text),
        Some((Token::Filler | Token::Result(_), _)) => word::all(line).any(is_word),
        // A rule of ===== parts two games, but a lone sign belongs to the move before it.
        Some((Token::Comment(_), text)) => {
            text.len() > 2 && text.starts_with(['=', '*', '~']) || word::all(line).any(is_word)
        }
        _ => false,
    };
    could_open_heading && !line.contains(['{', ';']) && classify(line) == Some(Prose::Plain)
}

/// Whether a line opens with White's first move: `1. e4`, but not `1... e5` or `1. ... e5`.
pub(super) fn opens_numbering(line: &str) -> bool {
    line.trim_start_matches(is_gap)
        .strip_prefix("1.")
        .is_some_and(|rest| !rest.trim_start().starts_with(['.', '…']))
}

/// A move, or a try at one, such as `e9` or `Sf3`.
pub(super) fn resembles_move(word: &str) -> bool {
    looks_like_move(word)
        || word.chars().count() <= 7 && matches!(word.as_bytes(), [.., b'a'..=b'z', b'0'..=b'9'])
}

/// Whether text that follows a result still belongs to its game: a sign, a variation, or the result again.
pub(super) fn trails_result(rest: &str, opens_line: bool) -> bool {
    let mut tokens = word::all(rest).map(|(token, _)| token);
    match tokens.next().flatten() {
        Some(Token::Open) => classify(judged_part(rest)) != Some(Prose::Plain),
        Some(Token::Nag(_) | Token::Result(_)) => !opens_line || tokens.next().is_none(),
        _ => false,
    }
}
