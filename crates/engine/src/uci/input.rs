//! From bytes to lines, words and numbers.

use std::{
    io::{self, BufRead, Read},
    ops::RangeInclusive,
};

/// Room for a game of about 100,000 plies.
const MAX_LINE_BYTES: usize = 1 << 20;
const MAX_QUOTED_CHARS: usize = 200;

/// The next line, or why it was skipped. `None` is the end of input. A line ends at an LF or a CR.
pub(super) fn read_line(input: &mut impl BufRead) -> io::Result<Option<Result<String, String>>> {
    let mut bytes = input.bytes().peekable();
    if bytes.peek().is_none() {
        return Ok(None);
    }
    let mut line = Vec::new();
    for byte in bytes {
        match byte? {
            b'\n' | b'\r' => break,
            byte if line.len() <= MAX_LINE_BYTES => line.push(byte),
            _ => {}
        }
    }
    if line.len() > MAX_LINE_BYTES {
        return Ok(Some(Err(format!("a line may be at most {} MB", MAX_LINE_BYTES >> 20))));
    }
    Ok(Some(Ok(String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').trim().into())))
}

/// The first word, and the rest with its inner spacing kept.
pub(super) fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

/// What stands before and after the first word that is `keyword`, in any letter case.
pub(super) fn split_at_word<'a>(text: &'a str, keyword: &str) -> (&'a str, &'a str) {
    let (before, rest) = split_before(text, &[keyword]);
    (before, first_word(rest).1)
}

/// What stands before the first word that is one of `keywords`, and the rest from that word on.
pub(super) fn split_before<'a>(text: &'a str, keywords: &[&str]) -> (&'a str, &'a str) {
    let mut rest = text;
    while !rest.is_empty() {
        let (word, after) = first_word(rest);
        if keywords.iter().any(|keyword| word.eq_ignore_ascii_case(keyword)) {
            break;
        }
        rest = after;
    }
    (text[..text.len() - rest.len()].trim(), rest)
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
