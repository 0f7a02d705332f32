//! Help for reading names and for quoting them back in messages.

use crate::typography::{is_invisible, is_joiner, plain};

pub(crate) const NOT_UTF8: &str = "the text is not UTF-8: save the file in that encoding";

/// Text that names no [`Square`](crate::Square), [`Variant`](crate::Variant), [`Reason`](crate::Reason) or
/// the like.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{found} is not {expected}{hint}")]
pub struct UnknownName {
    found: String,
    expected: &'static str,
    hint: String,
}

impl UnknownName {
    pub(crate) fn new(found: &str, expected: &'static str) -> UnknownName {
        UnknownName { found: quoted(found), expected, hint: String::new() }
    }

    pub(crate) fn with_hint(self, hint: Option<String>) -> UnknownName {
        UnknownName { hint: hint.unwrap_or_default(), ..self }
    }
}

/// Quotes a user's text for a message: short, on one line, and with nothing that a terminal would obey.
pub fn quoted(text: &str) -> String {
    const SHOWN: usize = 40;
    let mut shown = String::from('"');
    for c in text.chars().take(SHOWN) {
        match c {
            '"' | '\'' | '\\' => shown.push(c),
            _ if is_in_word(c) && !is_invisible(c) => shown.push(c),
            _ => shown.extend(c.escape_debug()),
        }
    }
    if text.chars().nth(SHOWN).is_some() {
        shown.push('…');
    }
    shown + "\""
}

/// Whether a word of some script can hold the character: a letter, a digit, or a mark such as an accent.
pub(crate) fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || is_joiner(c) || unicode_ident::is_xid_continue(c) && !is_invisible(c)
}

/// Whether two names agree once letter case, typography, spaces, `-` and `_` are set aside.
pub(crate) fn same_name(a: &str, b: &str) -> bool {
    fn letters(text: &str) -> impl Iterator<Item = u8> {
        text.bytes().filter(|byte| !b" \t-_".contains(byte)).map(|byte| byte.to_ascii_lowercase())
    }
    letters(&plain(a)).eq(letters(&plain(b)))
}

/// A noun with "a" or "an" before it.
pub fn a(noun: &str) -> String {
    format!("{} {noun}", if noun.starts_with(|c| "aeiouAEIOU".contains(c)) { "an" } else { "a" })
}

/// ": did you mean X?", if one of the known words is a slip or two from what was typed.
pub fn did_you_mean(typed: &str, known: &[&str]) -> Option<String> {
    let typed: String = plain(typed).to_lowercase().chars().take(40).collect();
    let slips = |word: &str| strsim::osa_distance(&typed, word);
    let nearest = known.iter().min_by_key(|word| slips(word))?;
    (slips(nearest) <= (nearest.len() / 3).max(1)).then(|| format!(": did you mean {nearest}?"))
}

/// Lists choices as "a, b or c".
pub(crate) fn either(choices: &[impl AsRef<str>]) -> String {
    let choices: Vec<&str> = choices.iter().map(AsRef::as_ref).collect();
    match choices.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} or {last}", rest.join(", ")),
        _ => choices.concat(),
    }
}
