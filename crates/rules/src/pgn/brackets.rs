//! What square brackets hold: a tag, however loosely written, or a remark among the moves.

use std::io::Read;

use super::{
    lexer::{Lexer, Place},
    tag,
    token::{Token, is_gap, single_spaced},
};
use crate::words::quoted;

impl<R: Read> Lexer<R> {
    /// A tag or, among the moves, a comment such as `[%clk 0:05:00]` or `[1. d4 is better]`.
    pub(super) fn brackets(&mut self, place: Place) -> Token {
        let text = self.take_brackets();
        let strict = tag::parse(&text).map(|(name, value, _)| (name, value));
        let is_strict = strict.is_some();
        let Some((name, value)) = strict.or_else(|| tag::parse_loose(&text)) else {
            return if text.ends_with(']') {
                Token::Comment(single_spaced(&text))
            } else {
                Token::BadTag(quoted(&text))
            };
        };
        // A tag ends the game before it, so `[White is better]` must not pass for one.
        let is_tag = !self.is_past_tags
            || tag::is_derived(&name)
            || is_strict && (place.opens_line || tag::is_standard(&name))
            || (is_strict || tag::is_known(&name)) && self.is_before_tag();
        if is_tag { Token::Tag { name, value } } else { Token::Comment(single_spaced(&text)) }
    }

    fn is_before_tag(&mut self) -> bool {
        match self.lines.rest().trim_start() {
            "" => self.lines.look_ahead(|line| Some(tag::is_meant(line))) == Some(true),
            rest => rest.starts_with('[') && !rest.starts_with("[%"),
        }
    }

    /// The text through the closing bracket, which may be a few lines on. With none, the rest of the line.
    fn take_brackets(&mut self) -> String {
        /// Enough for each of a tag's four parts to have a line of its own.
        const MOST_LINES: usize = 4;
        let length =
            |text: &str| tag::parse(text).map(|(.., length)| length).or_else(|| tag::bracketed_length(text));
        let rest = self.lines.rest();
        let (end, mut text) = (length(rest), String::new());
        text.push_str(&rest[..end.unwrap_or(rest.len())]);
        self.lines.consume(text.len());
        if end.is_some() {
            return text;
        }

        let (mut joined, mut lines) = (text.clone(), 1);
        let closed = self.lines.look_ahead(|line| {
            if lines == MOST_LINES || line.starts_with('[') {
                return Some(None);
            }
            let start = joined.len() + 1;
            joined.extend([" ", line]);
            lines += 1;
            length(&joined).map(|end| Some((end, end.checked_sub(start)?)))
        });
        let Some((end, on_last_line)) = closed.flatten() else { return text };
        while lines > 1 && self.lines.advance() {
            let rest = self.lines.rest();
            let gap = rest.len() - rest.trim_start_matches(is_gap).len();
            lines -= usize::from(gap < rest.len());
            self.lines.consume(gap);
        }
        self.lines.consume(on_last_line.min(self.lines.rest().len()));
        joined.truncate(end);
        joined
    }
}
