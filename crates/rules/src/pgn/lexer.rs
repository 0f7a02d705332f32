//! From lines to tokens.

use std::{io::Read, mem};

use super::{
    Encoding, Error,
    lines::Lines,
    prose, signs, tag,
    token::{Token, is_gap},
    word,
};

/// A token and where it stood.
#[derive(Debug)]
pub(super) struct Lexeme {
    pub(super) token: Token,
    /// Its text, with the space and the move number before it. A comment's has no braces.
    pub(super) written: String,
    pub(super) line: usize,
    pub(super) place: Place,
    /// What was wrong with the token's own text.
    pub(super) fault: Option<Error>,
}

impl Lexeme {
    /// The move number that stands before it.
    pub(super) fn number(&self) -> Option<u32> {
        self.written.split_once('.')?.0.trim().parse().ok()
    }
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
    /// Whether space stands before the next token.
    is_spaced: bool,
    /// Whether moves have come since the last tag.
    pub(super) is_past_tags: bool,
}

impl<R: Read> Lexer<R> {
    pub(super) fn new(input: R, encoding: Encoding) -> Lexer<R> {
        Lexer {
            lines: Lines::new(input, encoding),
            place: Place::default(),
            is_spaced: false,
            is_past_tags: false,
        }
    }

    /// Goes to the start of the next token, and gives the rest of its line.
    pub(super) fn peek(&mut self) -> Option<&str> {
        loop {
            let rest = self.lines.rest();
            let gap = rest.len() - rest.trim_start_matches(is_gap).len();
            self.is_spaced |= gap > 0 || rest.is_empty();
            self.lines.consume(gap);
            if !self.lines.rest().is_empty() {
                return Some(self.lines.rest());
            }
            if !self.lines.advance() {
                return None;
            }
            // An e-mail quotes lines with >.
            let line = self.lines.rest();
            let unquoted = line.trim_start_matches(['>', ' ']);
            if line.starts_with('>') && !unquoted.starts_with('=') {
                self.lines.consume(line.len() - unquoted.len());
            }
            self.place = Place {
                after_blank_line: self.place.after_blank_line || self.lines.rest().trim().is_empty(),
                opens_line: true,
                opens_numbering: prose::opens_numbering(self.lines.rest()),
            };
            if self.lines.rest().trim_start_matches('\u{feff}').starts_with('%') {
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
        let mut written = String::new();
        loop {
            let first = self.peek()?.chars().next()?;
            let (line, place) = (self.lines.number, mem::take(&mut self.place));
            if mem::take(&mut self.is_spaced) {
                written.push(' ');
            }
            let token = match first {
                '{' => Some(self.comment()),
                '[' => Some(self.brackets(place)),
                ';' => Some(self.line_comment()),
                _ => self.word(&mut written),
            };
            let Some(token) = token else {
                self.place = place;
                continue;
            };
            match &token {
                Token::Comment(text) if "{[;".contains(first) => written.extend([" ", text, " "]),
                Token::Tag { .. } | Token::BadTag(_) => self.is_past_tags = false,
                Token::Move(_) | Token::Open | Token::Close | Token::Result(_) => self.is_past_tags = true,
                _ => {}
            }
            return Some(Lexeme { token, written, line, place, fault: self.lines.fault.take() });
        }
    }

    fn word(&mut self, written: &mut String) -> Option<Token> {
        let (token, length) = word::read(self.lines.rest());
        let is_numbered = !written.trim_start().is_empty();
        written.push_str(&self.lines.rest()[..length]);
        self.lines.consume(length);
        match token {
            Some(Token::Move(word)) if !is_numbered && signs::is_zeros(&word) && self.is_at_end_of_game() => {
                Some(Token::LastZeros)
            }
            token => token,
        }
    }

    fn is_at_end_of_game(&mut self) -> bool {
        // A line with nothing but a remark leaves the question open.
        let judge = |line: &str| {
            let line = line.trim_start_matches(|c| is_gap(c) || c == '.');
            let line = [('{', '}'), ('(', ')')]
                .into_iter()
                .find_map(|(open, close)| Some(line.strip_prefix(open)?.split_once(close)?.1))
                .unwrap_or(line);
            let line = Some(line.trim_start()).filter(|line| !line.is_empty() && !line.starts_with(';'))?;
            Some(tag::is_meant(line) || prose::opens_numbering(line) || prose::is_heading(line))
        };
        judge(prose::judged_part(self.lines.rest())).or_else(|| self.lines.look_ahead(judge)).unwrap_or(true)
    }
}
