//! From lines to tokens.

use std::io::Read;

use super::{
    Error, MAX_GAME_BYTES,
    lines::Lines,
    prose,
    token::{self, Token},
};
use crate::words::quoted;

/// A token and where it stood.
#[derive(Debug)]
pub(super) struct Lexeme {
    pub(super) token: Token,
    pub(super) line: usize,
    pub(super) after_blank_line: bool,
    /// It is the first token of a line that opens with `1.`
    pub(super) opens_numbering: bool,
    /// What was wrong with the token's own text.
    pub(super) fault: Option<Error>,
}

pub(super) struct Lexer<R> {
    pub(super) lines: Lines<R>,
    pub(super) after_blank_line: bool,
    /// Whether no token has been taken from the current line.
    pub(super) at_line_start: bool,
    opens_numbering: bool,
}

impl<R: Read> Lexer<R> {
    pub(super) fn new(input: R) -> Lexer<R> {
        Lexer {
            lines: Lines::new(input),
            after_blank_line: false,
            at_line_start: true,
            opens_numbering: false,
        }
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
            self.after_blank_line |= self.lines.rest().trim().is_empty();
            (self.at_line_start, self.opens_numbering) = (true, prose::opens_numbering(self.lines.rest()));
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
            let (line, after_blank_line) = (self.lines.number, self.after_blank_line);
            let token = match first {
                '{' => Some(self.comment()),
                _ => {
                    let (token, length) = single_line_token(self.lines.rest());
                    self.lines.consume(length);
                    token
                }
            };
            if let Some(token) = token {
                (self.after_blank_line, self.at_line_start) = (false, false);
                let opens_numbering = std::mem::take(&mut self.opens_numbering);
                return Some(Lexeme {
                    token,
                    line,
                    after_blank_line,
                    opens_numbering,
                    fault: self.lines.fault.take(),
                });
            }
        }
    }

    fn comment(&mut self) -> Token {
        let opened_on = self.lines.number;
        self.lines.consume(1);
        let mut text = String::new();
        loop {
            let rest = self.lines.rest();
            let end = rest.find('}');
            if text.len() <= MAX_GAME_BYTES {
                text.extend([&rest[..end.unwrap_or(rest.len())], " "]);
            }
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
    token::tag(line).is_some_and(|(name, _, length)| length == line.len() && opens(&name))
}

/// The token at the front of `text` and its length. A move number has a length but makes no token.
fn single_line_token(text: &str) -> (Option<Token>, usize) {
    let token = match text.as_bytes()[0] {
        b'(' => return (Some(Token::Open), 1),
        b')' => return (Some(Token::Close), 1),
        b';' => Token::Comment(single_spaced(&text[1..])),
        b'[' => match token::tag(text) {
            Some((name, value, length)) => return (Some(Token::Tag { name, value }), length),
            None => Token::BadTag(quoted(text)),
        },
        _ => {
            let ends_word = |&(_, c): &(usize, char)| is_gap(c) || "(){[;$".contains(c);
            let length = text.char_indices().skip(1).find(ends_word).map_or(text.len(), |(at, _)| at);
            return (word_token(&text[..length]), length);
        }
    };
    (Some(token), text.len())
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

/// Files that were joined together have byte-order marks in the middle, and DOS ended them with Ctrl-Z.
fn is_gap(c: char) -> bool {
    c.is_whitespace() || c == '\u{feff}' || c == '\u{1a}'
}

fn single_spaced(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
