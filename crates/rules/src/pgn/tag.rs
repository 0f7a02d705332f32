//! A tag pair's syntax, and the names that mean something to us.

use super::token::is_gap;
use crate::{typography::plain_punctuation, words::same_name};

/// The tags that every PGN game opens with, and what they hold when nothing is known. `Result` follows them.
pub(super) const ROSTER: [(&str, &str); 6] =
    [("Event", "?"), ("Site", "?"), ("Date", "????.??.??"), ("Round", "?"), ("White", "?"), ("Black", "?")];

/// The other tags that many programs write.
const COMMON: [&str; 14] = [
    "Annotator",
    "BlackElo",
    "BlackTitle",
    "ECO",
    "EventDate",
    "Opening",
    "PlyCount",
    "Termination",
    "Time",
    "TimeControl",
    "UTCDate",
    "UTCTime",
    "WhiteElo",
    "WhiteTitle",
];

/// Whether a tag is written from the game, so that it can never disagree with it.
pub(super) fn is_derived(name: &str) -> bool {
    ["Result", "Reason", "Variant", "Ruleset", "SetUp", "FEN"]
        .iter()
        .any(|tag| tag.eq_ignore_ascii_case(name))
}

/// Whether writing a game could add this tag. Such tags do not count toward the limit on tags.
pub(super) fn is_standard(name: &str) -> bool {
    is_derived(name) || ROSTER.iter().any(|(known, _)| known.eq_ignore_ascii_case(name))
}

pub(super) fn is_name_char(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

/// Whether the name tells a tag from other words in brackets.
pub(super) fn is_known(name: &str) -> bool {
    is_standard(name) || COMMON.iter().any(|known| known.eq_ignore_ascii_case(name))
}

/// Reads `[Name "value"]` from the front of a line, and gives its length too.
pub(super) fn parse(text: &str) -> Option<(String, String, usize)> {
    let (name, rest) = split_name(text).filter(|(name, _)| !name.is_empty())?;
    let mut chars = rest.chars();
    let opening = chars.next().filter(|&c| is_quote(c))?;
    let inside = chars.as_str();
    let closes = |c| c == '"' || opening != '"' && is_quote(c);
    let tag = |value: String, after: &str| {
        let after = after.trim_start_matches(is_gap).strip_prefix(']')?;
        Some((name.replace('-', "_"), value, text.len() - after.len()))
    };

    let mut value = String::new();
    // The tag as it reads if its writer knew no escapes, as in `[Site "C:\games\"]`.
    let mut unescaped = None;
    while let Some(c) = chars.next() {
        let after = chars.as_str();
        let is_last = |after: &str| after.trim_start_matches(is_gap).starts_with(']');
        if c == '\\' && after.starts_with(['\\', '"']) {
            if unescaped.is_none() && after.strip_prefix('"').is_some_and(is_last) {
                unescaped = tag(inside[..inside.len() - after.len()].into(), &after[1..]);
            }
            value.extend(chars.next());
        } else if closes(c) && is_last(after) {
            return tag(value, after);
        } else if closes(c) && unescaped.is_some() {
            break;
        } else {
            // People leave quotes unescaped, so only one that the bracket follows ends the value.
            value.push(c);
        }
    }
    unescaped
}

/// Reads a tag that lacks its quotes, one of them, or its closing bracket. `text` is the whole of it.
pub(super) fn parse_loose(text: &str) -> Option<(String, String)> {
    let (name, rest) = split_name(text).filter(|(name, _)| name.starts_with(char::is_alphabetic))?;
    let is_quoted = |text: &str| text.starts_with(is_quote) && text.ends_with(is_quote);
    let value =
        rest.strip_suffix(']').or(Some(rest).filter(|rest| is_quoted(rest)))?.trim_end_matches(is_gap);
    if !text[..text.len() - rest.len()].ends_with(|c| is_gap(c) || c == ':' || c == '=')
        && !value.is_empty()
        && !value.starts_with(is_quote)
    {
        return None;
    }
    // As in `[White Elo "1500"]`.
    let (more, quoted) = value.split_at(value.find(is_quote).unwrap_or(0));
    let (name, value) = match COMMON.iter().find(|known| same_name(known, &format!("{name}{more}"))) {
        Some(known) if !more.is_empty() => (*known, quoted),
        _ => (name, value),
    };
    let bare = value.trim_matches(is_quote);
    let keeps_quotes = bare.contains('"') && !is_quoted(value);
    Some((name.replace('-', "_"), if keeps_quotes { value } else { bare }.into()))
}

/// The length of the brackets that open the text, if they close. Where a quote was left open, they take the
/// whole line, since its `]` may be part of the value.
pub(super) fn bracketed_length(text: &str) -> Option<usize> {
    if split_name(text).is_some_and(|(_, value)| value.starts_with(is_quote)) {
        return text.ends_with(']').then_some(text.len());
    }
    let mut depth = 0;
    let closes = |byte| {
        depth += i32::from(byte == b'[') - i32::from(byte == b']');
        depth == 0
    };
    text.bytes().position(closes).map(|at| at + 1)
}

/// `[Name "value"]`, however mangled, but not a title in brackets.
pub(super) fn is_meant(line: &str) -> bool {
    let Some((name, value)) = split_name(line) else { return false };
    let is_closed = value.split_once(']').is_none_or(|(value, _)| value.trim_end().ends_with(is_quote));
    is_known(name) || value.is_empty() || parse(line).is_some() || value.starts_with(is_quote) && is_closed
}

/// The name after a `[`, and its value onward. Some programs put `-` in a name, though the standard does not.
fn split_name(text: &str) -> Option<(&str, &str)> {
    let inside = text.strip_prefix('[')?.trim_start_matches(is_gap);
    let (name, rest) = inside.split_at(inside.find(|c| !is_name_char(c) && c != '-').unwrap_or(inside.len()));
    let rest = rest.trim_start_matches(is_gap);
    Some((name, rest.strip_prefix([':', '=']).unwrap_or(rest).trim_start_matches(is_gap)))
}

fn is_quote(c: char) -> bool {
    matches!(plain_punctuation(c), '"' | '\'')
}
