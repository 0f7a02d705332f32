//! Hands one game's tokens to its header and its movetext.

use super::{
    Error, Record,
    header::Header,
    lexer::{Lexeme, Place},
    limits::NoteBytes,
    movetext::Movetext,
    prose,
    token::Token,
};
use crate::{GameResult, Ruleset, words::quoted};

/// One game so far. After its first fault it only watches for its end.
pub(super) struct GameParser<'a> {
    default_ruleset: Option<&'a Ruleset>,
    first_line: usize,
    header: Header,
    /// The comments before the first move, which may stand among the tags.
    early_comments: Vec<String>,
    early_bytes: NoteBytes,
    movetext: Option<Movetext>,
    part: Part,
    /// These two are counted from the tokens alone, so that they go on after a fault.
    plies: usize,
    open_variations: usize,
    /// The last token was a result inside a variation. If that never closes, the game ended there.
    after_inner_result: bool,
    closing: Option<(GameResult, usize)>,
    fault: Option<Error>,
}

#[derive(PartialEq)]
enum Part {
    Tags,
    /// Words that are nothing like moves have followed the tags. This is the fault if more tags follow them.
    Stray(Error),
    Moves,
}

impl<'a> GameParser<'a> {
    pub(super) fn new(first_line: usize, default_ruleset: Option<&'a Ruleset>) -> GameParser<'a> {
        GameParser {
            default_ruleset,
            first_line,
            header: Header::default(),
            early_comments: Vec::new(),
            early_bytes: NoteBytes::default(),
            movetext: None,
            part: Part::Tags,
            plies: 0,
            open_variations: 0,
            after_inner_result: false,
            closing: None,
            fault: None,
        }
    }

    pub(super) fn has_tags(&self) -> bool {
        self.header.has_known_tag()
    }

    pub(super) fn has_result(&self) -> bool {
        self.closing.is_some()
    }

    pub(super) fn is_in_variation(&self) -> bool {
        self.open_variations > 0
    }

    /// Whether the game could stop here: among its moves, and outside any variation.
    pub(super) fn is_in_main_line(&self) -> bool {
        self.part == Part::Moves && self.open_variations == 0
    }

    /// Whether a token belongs to the next game, although this one has had no result.
    pub(super) fn is_ended_by(&self, Lexeme { token, place, .. }: &Lexeme) -> bool {
        let after_gap = place.after_blank_line;
        match token {
            Token::Tag { name, .. } => {
                let could_open =
                    after_gap || name.eq_ignore_ascii_case("Event") && self.header.has("Variant");
                self.part == Part::Moves
                    || self.part != Part::Tags && after_gap
                    || could_open && self.header.has(name)
            }
            Token::BadTag(_) => self.part != Part::Tags && after_gap,
            _ if self.after_inner_result => place.opens_numbering,
            // After one ply, "1." on the next line could still be a careless number for Black's reply.
            _ => place.opens_numbering && self.is_in_main_line() && self.plies > usize::from(!after_gap),
        }
    }

    pub(super) fn fail(&mut self, error: Error) {
        self.fault.get_or_insert(error);
    }

    /// The stream was not read to the game's end, which matters more than any fault so far.
    pub(super) fn cut_short(&mut self, error: Error) {
        self.fault = Some(error);
    }

    /// Takes a comment that stood between games.
    pub(super) fn take_comment(&mut self, text: String, line: usize) {
        let (token, written) = (Token::Comment(text), String::new());
        self.take(Lexeme { token, written, line, place: Place::default(), fault: None });
    }

    pub(super) fn take(&mut self, Lexeme { token, written, line, fault, .. }: Lexeme) {
        let token = if token == Token::LastZeros { self.read_zeros() } else { token };
        self.change_part(&token, line);
        if matches!(token, Token::Result(_)) && self.fault.is_some() && !self.has_tags() {
            // This may be no PGN at all, whose parentheses would never close.
            self.open_variations = 0;
        }
        self.after_inner_result = self.is_in_variation() && matches!(token, Token::Result(_));
        match token {
            Token::Result(result) if !self.is_in_variation() => self.close(result, line),
            Token::Move(_) if self.is_in_main_line() => self.plies += 1,
            Token::Open => self.open_variations += 1,
            Token::Close => self.open_variations = self.open_variations.saturating_sub(1),
            _ => {}
        }
        self.fault = self.fault.take().or(fault);
        if self.fault.is_none() {
            self.fault = self.apply(token, &written, line).err();
        }
    }

    /// A last `0-0` is the result if the `Result` tag says so or, where that is silent, if it cannot be castling.
    fn read_zeros(&self) -> Token {
        let can_castle = self.movetext.as_ref().is_some_and(|movetext| movetext.allows("0-0"));
        if !self.is_in_variation() && self.header.says_zeros().unwrap_or(!can_castle) {
            Token::Result(GameResult::Undecided)
        } else {
            Token::Move("0-0".into())
        }
    }

    fn close(&mut self, result: GameResult, line: usize) {
        match self.closing {
            None | Some((GameResult::Undecided, _)) => self.closing = Some((result, line)),
            Some((first, _)) if result != first && result != GameResult::Undecided => {
                self.fail(Error::at(line, format!("the result {result} contradicts the {first} before it")));
            }
            Some(_) => {}
        }
    }

    /// Words among the tags must not cut a game in two: its second half could pass for a game of its own.
    fn change_part(&mut self, token: &Token, line: usize) {
        match (token, &self.part) {
            (_, Part::Moves) | (Token::Comment(_) | Token::BadTag(_) | Token::Filler, _) => {}
            (Token::Tag { .. }, _) => {
                if let Part::Stray(error) = std::mem::replace(&mut self.part, Part::Tags) {
                    self.fault = Some(error);
                }
            }
            (Token::Move(word), _) if prose::resembles_move(word) => self.part = Part::Moves,
            (Token::Result(_), _) => self.part = Part::Moves,
            (_, Part::Stray(_)) => {}
            (_, Part::Tags) => {
                let what = if let Token::Move(word) = token { quoted(word) } else { "other text".into() };
                let error =
                    || Error::at(line, format!("{what} stands among the tags: put a comment in {{ }}"));
                self.part = Part::Stray(self.fault.clone().unwrap_or_else(error));
            }
        }
    }

    fn apply(&mut self, token: Token, written: &str, line: usize) -> Result<(), Error> {
        match token {
            Token::Tag { name, value } => self.header.add(name, value, line)?,
            Token::BadTag(text) => {
                return Err(Error::at(line, format!("{text} is not a tag of the form [Name \"value\"]")));
            }
            Token::Comment(text) if text.is_empty() => {}
            Token::Comment(text) if self.part == Part::Tags => {
                self.early_bytes.add_comment(&text, line)?;
                self.early_comments.push(text);
            }
            Token::Filler if self.part == Part::Tags => {}
            Token::Result(_) if !self.is_in_variation() => {}
            token => self.movetext()?.take(token, written, line)?,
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
        self.early_comments.drain(..).try_for_each(|text| movetext.comment(text, self.first_line))?;
        Ok(movetext)
    }

    pub(super) fn finish(mut self) -> Result<Record, Error> {
        if let Some(error) = self.fault {
            return Err(error);
        }
        let (mut game, main_line, mut note_bytes) =
            self.movetext.take().map_or_else(|| self.begin_moves(), Ok)?.finish()?;
        let result = self.header.conclude(&mut game, self.closing)?;
        let record = Record::from_parts(self.header.into_free_tags(), game, main_line, result);
        note_bytes.add(record.tags().map(|(name, value)| name.len() + value.len()).sum(), self.first_line)?;
        Ok(record)
    }
}
