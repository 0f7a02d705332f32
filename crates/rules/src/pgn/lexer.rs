//! From lines to tokens.

use std::{borrow::Cow, io::Read, mem};

use super::{
    Encoding, Error,
    lines::Lines,
    prose, tag,
    token::{self, Token, is_gap},
};
use crate::words::quoted;

/// A token and where it stood.
#[derive(Debug)]
pub(super) struct Lexeme {
    pub(super) token: Token,
    pub(super) line: usize,
    pub(super) place: Place,
    /// What was wrong with the token's own text.
    pub(super) fault: Option<Error>,
}

/// What a token's place in the layout hints at.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Place {
    pub(super) after_blank_line: bool,
    /// No token stands before it on its line.
    pub(super) opens_line: bool,
    /// It is the first token of a line that opens with `1.`
    pub(super) opens_numbering: bool,
}

pub(super) struct Lexer<R> {
    pub(super) lines: Lines<R>,
    /// That of the next token.
    pub(super) place: Place,
}

impl<R: Read> Lexer<R> {
    pub(super) fn new(input: R, encoding: Encoding) -> Lexer<R> {
        Lexer { lines: Lines::new(input, encoding), place: Place::default() }
    }

    /// Goes to the start of the next token, and gives the rest of its line.
    pub(super) fn peek(&mut self) -> Option<&str> {
        loop {
            let rest = self.lines.rest();
            let gap = rest.len() - rest.trim_start_matches(is_gap).len();
            self.lines.consume(gap);
            if !self.lines.rest().is_empty() {
                return Some(self.lines.rest());
            }
            if !self.lines.advance() {
                return None;
            }
            self.place = Place {
                after_blank_line: self.place.after_blank_line || self.lines.rest().trim().is_empty(),
                opens_line: true,
                opens_numbering: prose::opens_numbering(self.lines.rest()),
            };
            if self.lines.rest().starts_with('%') {
                self.skip_line();
            }
        }
    }

    /// Passes over the rest of a line, whatever its bytes were.
    pub(super) fn skip_line(&mut self) {
        self.lines.consume(self.lines.rest().len());
        self.lines.fault = None;
    }

    pub(super) fn next(&mut self) -> Option<Lexeme> {
        loop {
            let first = self.peek()?.chars().next()?;
            let (line, place) = (self.lines.number, mem::take(&mut self.place));
            let token = match first {
                '{' => Some(self.comment()),
                '[' => Some(self.tag()),
                _ => {
                    let (token, length) = single_line_token(self.lines.rest());
                    self.lines.consume(length);
                    token
                }
            };
            match token {
                Some(token) => return Some(Lexeme { token, line, place, fault: self.lines.fault.take() }),
                None => self.place = place,
            }
        }
    }

    fn tag(&mut self) -> Token {
        let mut text = String::new();
        // Each of a tag's four parts may have a line of its own.
        for _ in 0..4 {
            let (before, rest) = (text.len(), self.lines.rest());
            let joined = if before == 0 { Cow::from(rest) } else { Cow::from(text.clone() + rest) };
            if let Some((name, value, length)) = tag::parse(&joined) {
                self.lines.consume(length - before);
                self.place = Place::default();
                return Token::Tag { name, value };
            }
            let is_unfinished = tag::is_unfinished(&joined);
            if before == 0 || is_unfinished {
                text = joined.into_owned() + " ";
                self.lines.consume(self.lines.rest().len());
            }
            if !is_unfinished || self.peek().is_none_or(|rest| rest.starts_with('[')) {
                break;
            }
        }
        Token::BadTag(quoted(text.trim_end()))
    }

    fn comment(&mut self) -> Token {
        let opened_on = self.lines.number;
        self.lines.consume(1);
        let mut text = String::new();
        loop {
            let rest = self.lines.rest();
            let end = rest.find('}');
            text.extend([&rest[..end.unwrap_or(rest.len())], " "]);
            if let Some(end) = end {
                self.lines.consume(end + 1);
                break;
            }
            let after_blank_line = rest.trim().is_empty();
            if !self.lines.advance() || opens_game(self.lines.rest().trim(), after_blank_line) {
                self.lines.fault = Some(Error::at(opened_on, "the comment that opens here has no closing }"));
                break;
            }
        }
        Token::Comment(single_spaced(&text))
    }
}

/// A comment that was left open must not swallow the games after it.
fn opens_game(line: &str, after_blank_line: bool) -> bool {
    let opens = |name: &str| {
        after_blank_line || ["Event", "Variant"].iter().any(|tag| tag.eq_ignore_ascii_case(name))
    };
    tag::parse(line).is_some_and(|(name, _, length)| length == line.len() && opens(&name))
}

/// The token at the front of `text` and its length. A move number has a length but makes no token.
fn single_line_token(text: &str) -> (Option<Token>, usize) {
    match text.as_bytes()[0] {
        b'(' => (Some(Token::Open), 1),
        b')' => (Some(Token::Close), 1),
        b';' => (Some(Token::Comment(single_spaced(&text[1..]))), text.len()),
        _ => {
            let length = token::word_length(text);
            (word_token(&text[..length]), length)
        }
    }
}

fn word_token(word: &str) -> Option<Token> {
    let word = Some(token::without_move_number(word)).filter(|word| !word.is_empty())?;
    let nag = word.strip_prefix('$').map_or_else(|| token::suffix_nag(word), |digits| digits.parse().ok());
    Some(
        nag.map(Token::Nag)
            .or_else(|| token::result(word).map(Token::Result))
            .unwrap_or_else(|| Token::Move(word.into())),
    )
}

fn single_spaced(text: &str) -> String {
    token::comment_words(text).collect::<Vec<_>>().join(" ")
}
