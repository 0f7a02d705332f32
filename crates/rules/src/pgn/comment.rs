//! Finds where a comment ends.

use std::io::Read;

use super::{
    Error,
    lexer::Lexer,
    tag,
    token::{Token, single_spaced},
};

impl<R: Read> Lexer<R> {
    pub(super) fn line_comment(&mut self) -> Token {
        let text = single_spaced(&self.lines.rest()[1..]);
        self.lines.consume(self.lines.rest().len());
        Token::Comment(text)
    }

    pub(super) fn comment(&mut self) -> Token {
        let opened_on = self.lines.number;
        self.lines.consume(1);
        let (mut text, mut inner_braces) = (String::new(), 0);
        let mut is_known_to_close = false;
        loop {
            let rest = self.lines.rest();
            let end = rest.find('}');
            let part = &rest[..end.unwrap_or(rest.len())];
            inner_braces += part.matches('{').count();
            text.push_str(part);
            if let Some(end) = end {
                self.lines.consume(end + 1);
                // Braces do not nest in the standard, but people write `{a {b} c}`.
                if inner_braces == 0 || !self.closes_next() {
                    break;
                }
                text.push('}');
                inner_braces -= 1;
                continue;
            }
            text.push(' ');
            let after_blank_line = rest.trim().is_empty();
            let mut is_open = !self.lines.advance();
            if !is_open && !is_known_to_close && opens_game(self.lines.rest().trim(), after_blank_line) {
                is_known_to_close = self.closes_later();
                is_open = !is_known_to_close;
            }
            if is_open {
                self.lines.fault = Some(Error::at(opened_on, "the comment that opens here has no closing }"));
                break;
            }
        }
        Token::Comment(single_spaced(&text))
    }

    /// Whether a `}` comes before anything that could open another comment or a tag.
    fn closes_next(&mut self) -> bool {
        self.foresee(|line| line.chars().find(|&c| "}{;[".contains(c)).map(|c| c == '}'))
    }

    /// Whether one of the next few braces is a `}` too many.
    fn closes_later(&mut self) -> bool {
        const MOST_BRACES: usize = 32;
        let (mut depth, mut seen) = (0, 0);
        self.foresee(|line| {
            line.matches(['{', '}']).find_map(|brace| {
                depth += if brace == "{" { 1 } else { -1 };
                seen += 1;
                (depth < 0 || seen == MOST_BRACES).then_some(depth < 0)
            })
        })
    }

    fn foresee(&mut self, mut judge: impl FnMut(&str) -> Option<bool>) -> bool {
        judge(self.lines.rest()).or_else(|| self.lines.look_ahead(judge)) == Some(true)
    }
}

/// A comment that was left open must not swallow the games after it.
fn opens_game(line: &str, after_blank_line: bool) -> bool {
    let opens = |name: &str| {
        after_blank_line || ["Event", "Variant"].iter().any(|tag| tag.eq_ignore_ascii_case(name))
    };
    tag::parse(line).is_some_and(|(name, _, length)| length == line.len() && opens(&name))
}
