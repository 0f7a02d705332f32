//! Hands one game's tokens to its header and its movetext.

use super::{Error, Record, header::Header, lexer::Lexeme, movetext::Movetext, token::Token};
use crate::{GameResult, Ruleset};

/// One game so far. After its first fault it only watches for its end.
pub(super) struct Draft<'a> {
    default_ruleset: Option<&'a Ruleset>,
    first_line: usize,
    header: Header,
    /// The comments before the first move, which may stand among the tags.
    early_comments: Vec<String>,
    movetext: Option<Movetext>,
    past_header: bool,
    /// These two are counted from the tokens alone, so that they go on after a fault.
    plies: usize,
    open_variations: usize,
    closing: Option<(GameResult, usize)>,
    fault: Option<Error>,
}

impl<'a> Draft<'a> {
    pub(super) fn new(first_line: usize, default_ruleset: Option<&'a Ruleset>) -> Draft<'a> {
        Draft {
            default_ruleset,
            first_line,
            header: Header::default(),
            early_comments: Vec::new(),
            movetext: None,
            past_header: false,
            plies: 0,
            open_variations: 0,
            closing: None,
            fault: None,
        }
    }

    pub(super) fn has_result(&self) -> bool {
        self.closing.is_some()
    }

    /// Whether the game could stop here: among its moves, and outside any variation.
    pub(super) fn is_in_main_line(&self) -> bool {
        self.past_header && self.open_variations == 0
    }

    /// Whether a token belongs to the next game, although this one has had no result.
    pub(super) fn is_ended_by(&self, lexeme: &Lexeme) -> bool {
        match &lexeme.token {
            Token::Tag { name, .. } => {
                let could_open = lexeme.after_blank_line
                    || name.eq_ignore_ascii_case("Event") && self.header.has("Variant");
                self.past_header || could_open && self.header.has(name)
            }
            Token::BadTag(_) => self.past_header && lexeme.after_blank_line,
            // After one ply, "1." on the next line could still be a careless number for Black's reply.
            _ => {
                lexeme.opens_numbering
                    && self.is_in_main_line()
                    && self.plies > usize::from(!lexeme.after_blank_line)
            }
        }
    }

    pub(super) fn fail(&mut self, error: Error) {
        self.fault.get_or_insert(error);
    }

    pub(super) fn take(&mut self, Lexeme { token, line, fault, .. }: Lexeme) {
        self.past_header |= !matches!(token, Token::Tag { .. } | Token::BadTag(_) | Token::Comment(_));
        match token {
            Token::Result(result) => self.closing = Some((result, line)),
            Token::Move(_) if self.open_variations == 0 => self.plies += 1,
            Token::Open => self.open_variations += 1,
            Token::Close => self.open_variations = self.open_variations.saturating_sub(1),
            _ => {}
        }
        self.fault = self.fault.take().or(fault);
        if self.fault.is_none() {
            self.fault = self.apply(token, line).err();
        }
    }

    fn apply(&mut self, token: Token, line: usize) -> Result<(), Error> {
        match token {
            Token::Tag { name, value } => self.header.add(name, value, line)?,
            Token::BadTag(text) => {
                return Err(Error::at(line, format!("{text} is not a tag of the form [Name \"value\"]")));
            }
            Token::Comment(text) if !self.past_header => self.early_comments.push(text),
            Token::Comment(text) => self.movetext()?.comment(text),
            Token::Move(word) => self.movetext()?.play(&word, line)?,
            Token::Nag(nag) => self.movetext()?.nag(nag, line)?,
            Token::Open => self.movetext()?.open(line)?,
            Token::Close => self.movetext()?.close(line)?,
            Token::Result(_) => {}
        }
        Ok(())
    }

    fn movetext(&mut self) -> Result<&mut Movetext, Error> {
        match self.movetext {
            Some(ref mut movetext) => Ok(movetext),
            None => {
                let movetext = self.begin_moves()?;
                Ok(self.movetext.insert(movetext))
            }
        }
    }

    fn begin_moves(&mut self) -> Result<Movetext, Error> {
        let mut movetext = Movetext::new(self.header.start(self.default_ruleset, self.first_line)?);
        self.early_comments.drain(..).for_each(|text| movetext.comment(text));
        Ok(movetext)
    }

    pub(super) fn finish(mut self) -> Result<Record, Error> {
        if let Some(error) = self.fault {
            return Err(error);
        }
        let (mut game, main_line) = self.movetext.take().map_or_else(|| self.begin_moves(), Ok)?.finish()?;
        let result = self.header.conclude(&mut game, self.closing)?;
        Ok(Record::from_parts(self.header.into_free_tags(), game, main_line, result))
    }
}
