//! From bytes to lines, words and numbers.

use std::{
    io::{self, BufRead, Read},
    ops::RangeInclusive,
};

/// Room for a game of about 100,000 plies.
const MAX_LINE_BYTES: usize = 1 << 20;
const MAX_QUOTED_CHARS: usize = 200;

/// The next line, or why it was skipped. `None` is the end of input.
pub(super) fn read_line(input: &mut impl BufRead) -> io::Result<Option<Result<String, String>>> {
    let mut bytes = Vec::new();
    if input.take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut bytes)? == 0 {
        return Ok(None);
    }
    if bytes.len() > MAX_LINE_BYTES && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n')?;
        return Ok(Some(Err(format!("a line may be at most {} MB", MAX_LINE_BYTES >> 20))));
    }
    Ok(Some(Ok(String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').trim().into())))
}

/// The first word, and the rest with its inner spacing kept.
pub(super) fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

/// What stands before and after the first word that is `keyword`, in any letter case.
pub(super) fn split_at_word<'a>(text: &'a str, keyword: &str) -> (&'a str, &'a str) {
    let mut rest = text;
    while !rest.is_empty() {
        let (word, after) = first_word(rest);
        if word.eq_ignore_ascii_case(keyword) {
            return (text[..text.len() - rest.len()].trim(), after);
        }
        rest = after;
    }
    (text, "")
}

pub(super) fn number(name: &str, text: &str, range: RangeInclusive<i64>) -> Result<i64, String> {
    text.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
        let bounds = match range.into_inner() {
            (i64::MIN, _) => String::new(),
            (least, i64::MAX) => format!(" of {least} or more"),
            (least, most) => format!(" from {least} to {most}"),
        };
        format!("{name} needs a whole number{bounds}, not {}", quoted(text))
    })
}

/// Input as it is echoed in a message.
pub(super) fn quoted(text: &str) -> String {
    match text.char_indices().nth(MAX_QUOTED_CHARS) {
        Some((end, _)) => format!("\"{}...\"", &text[..end]),
        None => format!("\"{text}\""),
    }
}
