//! A tag pair's syntax, and the names that mean something to us.

/// The tags that every PGN game opens with, and what they hold when nothing is known. `Result` follows them.
pub(super) const ROSTER: [(&str, &str); 6] =
    [("Event", "?"), ("Site", "?"), ("Date", "????.??.??"), ("Round", "?"), ("White", "?"), ("Black", "?")];

/// What a word processor makes of `"`.
const CURLY_QUOTES: [char; 3] = ['“', '”', '„'];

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

/// Reads `[Name "value"]` from the front of a line, and gives its length too.
pub(super) fn parse(text: &str) -> Option<(String, String, usize)> {
    let (name, rest) = split_name(text).filter(|(name, _)| !name.is_empty())?;
    let mut chars = rest.chars();
    let opening = chars.next().filter(|&c| is_quote(c))?;

    let mut value = String::new();
    loop {
        match chars.next()? {
            '\\' if chars.as_str().starts_with(['\\', '"']) => value.extend(chars.next()),
            // People leave quotes unescaped, so only one that the bracket follows ends the value.
            c if (c == '"' || opening != '"' && is_quote(c))
                && let Some(after) = chars.as_str().trim_start().strip_prefix(']') =>
            {
                return Some((name.replace('-', "_"), value, text.len() - after.len()));
            }
            c => value.push(c),
        }
    }
}

/// Whether the text stops between two of a tag's four parts, so that the next line may hold the rest.
pub(super) fn is_unfinished(text: &str) -> bool {
    split_name(text).is_some_and(|(_, value)| {
        value.is_empty() || value.strip_prefix(is_quote).is_some_and(|rest| rest.ends_with(is_quote))
    })
}

/// `[Name "value"]`, however mangled, but not a title in brackets.
pub(super) fn is_meant(line: &str) -> bool {
    let is_any_quote = |c| is_quote(c) || matches!(c, '\'' | '‘' | '’');
    let Some((name, value)) = split_name(line) else { return false };
    let is_closed = value.split_once(']').is_none_or(|(value, _)| value.trim_end().ends_with(is_any_quote));
    is_standard(name)
        || value.is_empty()
        || parse(line).is_some()
        || value.starts_with(is_any_quote) && is_closed
}

/// The name after a `[`, and what follows it. Some programs put `-` in a name, though the standard does not.
fn split_name(text: &str) -> Option<(&str, &str)> {
    let inside = text.strip_prefix('[')?.trim_start();
    let (name, rest) = inside.split_at(inside.find(|c| !is_name_char(c) && c != '-').unwrap_or(inside.len()));
    Some((name, rest.trim_start()))
}

fn is_quote(c: char) -> bool {
    c == '"' || CURLY_QUOTES.contains(&c)
}
