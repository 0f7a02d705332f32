//! Finds where each game begins and ends, and hands its tokens to the header and the movetext.

use std::{fmt, io::Read, iter::FusedIterator};

use super::{
    Error, MAX_GAME_BYTES, Record,
    header::Header,
    lexer::{Lexeme, Lexer},
    movetext::Movetext,
    token::{Token, is_prose},
};
use crate::{GameResult, Ruleset, words::quoted};

/// Reads the games of a PGN stream one at a time, in memory that does not grow with the stream.
///
/// The text is UTF-8, or UTF-16 with a byte-order mark, and the reader buffers it. A bad game is one `Err`,
/// and reading goes on with the next.
///
/// ```
/// use hpchess_rules::{Ruleset, Variant, pgn::Reader};
///
/// let file = "1. e4 e5 2. Ke3 *\n1. d4 *";
/// let mut reader = Reader::new(file.as_bytes()).with_default_ruleset(Ruleset::builtin(Variant::Battle));
/// assert!(reader.next().unwrap().unwrap_err().to_string().starts_with("game 1, line 1, move 2. Ke3: the king"));
/// assert!(reader.next().unwrap().is_ok());
/// assert!(reader.next().is_none());
/// ```
pub struct Reader<R> {
    lexer: Lexer<R>,
    /// The token that showed the last game to be over, by belonging to this one.
    held_back: Option<Lexeme>,
    default_ruleset: Option<Ruleset>,
    games: usize,
}

impl<R: Read> Reader<R> {
    /// A reader at the start of a stream.
    pub fn new(input: R) -> Reader<R> {
        Reader { lexer: Lexer::new(input), held_back: None, default_ruleset: None, games: 0 }
    }

    /// Sets the ruleset for games that have no `Variant` or `Ruleset` tag. A game's own tags always win.
    #[must_use]
    pub fn with_default_ruleset(self, ruleset: Ruleset) -> Reader<R> {
        Reader { default_ruleset: Some(ruleset), ..self }
    }

    /// The first token of the next game. Titles are passed over, but not text that no game follows.
    fn first_lexeme(&mut self) -> Result<Option<Lexeme>, Error> {
        if let Some(lexeme) = self.held_back.take() {
            return Ok(Some(lexeme));
        }
        let mut stray_text = None;
        while let Some(line) = self.lexer.peek().filter(|line| is_prose(line)) {
            let message = format!("{} is neither a tag nor a move, and no game follows it", quoted(line));
            stray_text.get_or_insert(Error::at(self.lexer.lines.number, message));
            self.lexer.skip_line();
        }
        match self.lexer.next() {
            Some(lexeme) => Ok(Some(lexeme)),
            None => self.lexer.lines.fault.take().or(stray_text).map_or(Ok(None), Err),
        }
    }

    fn read_game(&mut self, first: Lexeme) -> Result<Record, Error> {
        let start = self.lexer.lines.offset;
        let mut draft = Draft::new(first.line, self.default_ruleset.as_ref());
        let mut next = Some(first);
        while let Some(lexeme) = next {
            if draft.is_ended_by(&lexeme) {
                self.held_back = Some(lexeme);
                return draft.finish();
            }
            if self.lexer.lines.offset - start > MAX_GAME_BYTES {
                draft.fail(Error::at(
                    lexeme.line,
                    format!("a game may have at most {} MB of text", MAX_GAME_BYTES >> 20),
                ));
            }
            draft.take(lexeme);
            if draft.closing.is_some() && !self.lexer.peek().is_some_and(|rest| rest.starts_with(['{', ';']))
            {
                return draft.finish();
            }
            next = self.lexer.next();
        }
        self.lexer.lines.fault.take().map_or_else(|| draft.finish(), Err)
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Record, Error>;

    fn next(&mut self) -> Option<Result<Record, Error>> {
        let record = self.first_lexeme().transpose()?.and_then(|first| self.read_game(first));
        self.games += 1;
        Some(record.map_err(|error| error.in_game(self.games)))
    }
}

impl<R: Read> FusedIterator for Reader<R> {}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("games", &self.games).finish_non_exhaustive()
    }
}

/// One game so far. After its first fault it only watches for its end.
struct Draft<'a> {
    default_ruleset: Option<&'a Ruleset>,
    first_line: usize,
    header: Header,
    /// The comments before the first move, which may stand among the tags.
    early_comments: Vec<String>,
    movetext: Option<Movetext>,
    past_header: bool,
    closing: Option<(GameResult, usize)>,
    fault: Option<Error>,
}

impl<'a> Draft<'a> {
    fn new(first_line: usize, default_ruleset: Option<&'a Ruleset>) -> Draft<'a> {
        Draft {
            default_ruleset,
            first_line,
            header: Header::default(),
            early_comments: Vec::new(),
            movetext: None,
            past_header: false,
            closing: None,
            fault: None,
        }
    }

    /// Whether a token belongs to the next game, although this one has had no result.
    fn is_ended_by(&self, lexeme: &Lexeme) -> bool {
        match &lexeme.token {
            Token::Tag { name, .. } => self.past_header || lexeme.after_blank_line && self.header.has(name),
            Token::BadTag(_) => self.past_header && lexeme.after_blank_line,
            _ => false,
        }
    }

    fn fail(&mut self, error: Error) {
        self.fault.get_or_insert(error);
    }

    fn take(&mut self, Lexeme { token, line, fault, .. }: Lexeme) {
        self.past_header |= !matches!(token, Token::Tag { .. } | Token::BadTag(_) | Token::Comment(_));
        if let Token::Result(result) = token {
            self.closing = Some((result, line));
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

    fn finish(mut self) -> Result<Record, Error> {
        if let Some(error) = self.fault {
            return Err(error);
        }
        let (mut game, main_line) = self.movetext.take().map_or_else(|| self.begin_moves(), Ok)?.finish()?;
        let result = self.header.conclude(&mut game, self.closing)?;
        Ok(Record::from_parts(self.header.into_free_tags(), game, main_line, result))
    }
}
