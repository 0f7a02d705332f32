//! From bytes to lines, words and numbers.

use std::{
    io::{self, BufRead},
    ops::RangeInclusive,
};

/// Room for a game of about 100,000 plies.
const MAX_LINE_BYTES: usize = 1 << 20;
/// Input that goes on for this long without a command is not UCI, and may never end.
const MAX_IDLE_LINES: usize = 10_000;
const MAX_IDLE_BYTES: usize = 16 << 20;
const MAX_QUOTED_CHARS: usize = 200;

pub(super) struct Lines<R> {
    input: R,
    /// Since the last command.
    idle_lines: usize,
    idle_bytes: usize,
}

pub(super) struct Line {
    /// Only its beginning, if it has a fault.
    pub(super) text: String,
    pub(super) fault: Option<String>,
}

impl<R: BufRead> Lines<R> {
    pub(super) fn new(input: R) -> Lines<R> {
        Lines { input, idle_lines: 0, idle_bytes: 0 }
    }

    /// Notes that the last line held a command.
    pub(super) fn made_sense(&mut self) {
        (self.idle_lines, self.idle_bytes) = (0, 0);
    }

    /// `None` is the end of input. A line ends at an LF or a CR.
    pub(super) fn read(&mut self) -> io::Result<Option<Line>> {
        self.idle_lines += 1;
        let mut line = Vec::new();
        loop {
            self.check_idleness()?;
            let buffer = match self.input.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Ok([]) if line.is_empty() => return Ok(None),
                buffer => buffer?,
            };
            let (length, end) = (buffer.len(), line_end(buffer));
            if line.len() <= MAX_LINE_BYTES {
                line.extend(&buffer[..end.unwrap_or(length)]);
            }
            let taken = end.map_or(length, |end| end + 1);
            self.input.consume(taken);
            self.idle_bytes += taken;
            if end.is_some() || length == 0 {
                break;
            }
        }
        let fault = (line.len() > MAX_LINE_BYTES)
            .then(|| format!("a line may be at most {} MB", MAX_LINE_BYTES >> 20));
        let text = String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').trim().into();
        Ok(Some(Line { text, fault }))
    }

    fn check_idleness(&self) -> io::Result<()> {
        let much = match (self.idle_lines > MAX_IDLE_LINES, self.idle_bytes > MAX_IDLE_BYTES) {
            (false, false) => return Ok(()),
            (true, _) => format!("{MAX_IDLE_LINES} lines"),
            (_, true) => format!("{} MB", MAX_IDLE_BYTES >> 20),
        };
        Err(io::Error::new(
            io::ErrorKind::InvalidData,
            format!("the input is not UCI: {much} held no command"),
        ))
    }
}

fn line_end(bytes: &[u8]) -> Option<usize> {
    bytes.iter().position(|byte| matches!(byte, b'\n' | b'\r'))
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
