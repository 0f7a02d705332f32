//! Finds where each game begins and ends.

use std::{fmt, io::Read, iter::FusedIterator};

use super::{
    Encoding, Error, Record,
    game_parser::GameParser,
    lexer::{Lexeme, Lexer},
    limits::{MAX_BYTES_BETWEEN_GAMES, MAX_JUNK_GAMES},
    prose::{self, Prose},
    token::Token,
};
use crate::{Ruleset, words::quoted};

/// Reads the games of a PGN stream one at a time, in memory that does not grow with the stream.
///
/// The text is UTF-8, or UTF-16 with a byte-order mark, and the reader buffers it. A bad game is one `Err`,
/// and reading goes on with the next. Input that shows no sign of ending is one last `Err`: a line or a game of over
/// 8 MB, 2 MB of text between two games, or 100 bad games in a row that have no tag.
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
    /// What was read in finding the end of the last game.
    ahead: Option<Interlude>,
    default_ruleset: Option<Ruleset>,
    games: usize,
    /// How many of the latest games were bad and had no tag.
    junk_games: usize,
}

impl<R: Read> Reader<R> {
    /// A reader at the start of a stream.
    pub fn new(input: R) -> Reader<R> {
        Reader::with_encoding(input, Encoding::default())
    }

    /// A reader of a stream in another encoding than UTF-8. A byte-order mark wins over it.
    ///
    /// ```
    /// use hpchess_rules::pgn::Reader;
    ///
    /// let file: &[u8] = b"[White \"Zo\xeb\"] [Variant \"battle\"] *";
    /// assert!(Reader::new(file).next().unwrap().unwrap_err().is_wrong_encoding());
    /// let record = Reader::with_encoding(file, "latin1".parse()?).next().unwrap()?;
    /// assert_eq!(record.tag("White"), Some("Zoë"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_encoding(input: R, encoding: Encoding) -> Reader<R> {
        Reader {
            lexer: Lexer::new(input, encoding),
            ahead: None,
            default_ruleset: None,
            games: 0,
            junk_games: 0,
        }
    }

    /// Sets the ruleset for games that have no `Variant` or `Ruleset` tag. A game's own tags always win.
    #[must_use]
    pub fn with_default_ruleset(self, ruleset: Ruleset) -> Reader<R> {
        Reader { default_ruleset: Some(ruleset), ..self }
    }

    /// Reads on to the next token that is not a comment, passing over titles.
    fn interlude(&mut self) -> Interlude {
        let mut interlude = Interlude::default();
        self.lexer.lines.passed = 0;
        while self.lexer.peek().is_some() {
            let lines = &mut self.lexer.lines;
            if lines.passed > MAX_BYTES_BETWEEN_GAMES {
                lines.stop(format!("no game begins within {} MB of text", MAX_BYTES_BETWEEN_GAMES >> 20));
            } else if let Some(prose) = prose::classify(lines.rest()) {
                let error = || match lines.rest() {
                    line if line.contains('\0') => Error::wrong_encoding(lines.number, lines.encoding),
                    line => Error::at(lines.number, format!("{} is neither a tag nor a move", quoted(line))),
                };
                let outranks =
                    |(_, earlier): &(Error, Prose)| *earlier == Prose::Plain && prose != Prose::Plain;
                if interlude.prose.as_ref().is_none_or(outranks) {
                    interlude.prose = Some((error(), prose));
                }
                self.lexer.skip_line();
            } else {
                match self.lexer.next() {
                    Some(Lexeme { token: Token::Comment(text), fault: None, .. }) => {
                        interlude.comments.push(text);
                    }
                    next => return Interlude { next, ..interlude },
                }
            }
        }
        interlude
    }

    /// The game that an interlude leads to. At the end of the stream, only what is wrong with the interlude.
    fn read_game(&mut self, before: Interlude) -> Option<Result<Record, Error>> {
        let opens_game = before.opens_game();
        let doubt = before
            .prose
            .filter(|(_, prose)| *prose == Prose::MentionsMoves || before.next.is_none() && self.games == 0);
        let doubt = doubt.filter(|_| !opens_game).map(|(error, _)| error);
        let Some(first) = before.next else { return self.lexer.lines.take_fault().or(doubt).map(Err) };

        let default_ruleset = self.default_ruleset.clone();
        let mut parser = GameParser::new(first.line, default_ruleset.as_ref());
        doubt.into_iter().for_each(|error| parser.fail(error));
        let runs_on =
            self.games > 0 && !first.place.after_blank_line && matches!(first.token, Token::Move(_));
        if let Some(number) = first.number().filter(|&number| runs_on && number > 1) {
            parser.fail(Error::at(
                first.line,
                format!("move {number} follows the result of the game before it"),
            ));
        }
        before.comments.into_iter().for_each(|text| parser.take_comment(text, first.line));

        let mut after = self.read_tokens(&mut parser, first);
        let lines = &mut self.lexer.lines;
        if after.next.is_none() {
            if lines.stopped.is_none() {
                after.comments.drain(..).for_each(|text| parser.take_comment(text, lines.number));
            }
            if !parser.has_result()
                && let Some(error) = lines.take_fault()
            {
                parser.cut_short(error);
            }
        }

        let has_tags = parser.has_tags();
        let record = parser.finish();
        self.junk_games = if has_tags || record.is_ok() { 0 } else { self.junk_games + 1 };
        if self.junk_games == MAX_JUNK_GAMES && after.next.take().is_some() {
            lines.stop(format!("{MAX_JUNK_GAMES} games in a row are bad and have no tag"));
        }
        self.ahead = Some(after);
        Some(record)
    }

    /// Whether the next token belongs to the game whose result has just been read.
    fn is_in_trail_of_result(&self) -> bool {
        let (rest, place) = (self.lexer.lines.rest(), self.lexer.place);
        rest.starts_with(['{', ';']) && !place.after_blank_line
            || prose::trails_result(rest, place.opens_line)
    }

    /// Gives a game its tokens, and returns what follows it.
    fn read_tokens(&mut self, parser: &mut GameParser<'_>, mut lexeme: Lexeme) -> Interlude {
        self.lexer.lines.passed = 0;
        loop {
            parser.take(lexeme);

            self.lexer.peek();
            if parser.has_result() && !parser.is_in_variation() && !self.is_in_trail_of_result() {
                return self.interlude();
            }
            let next = if self.lexer.place.opens_line
                && parser.is_in_main_line()
                && prose::is_heading(self.lexer.lines.rest())
            {
                let interlude = self.interlude();
                if interlude.next.is_none() || interlude.opens_game() {
                    return interlude;
                }
                interlude.prose.into_iter().for_each(|(error, _)| parser.fail(error));
                interlude.next
            } else {
                self.lexer.next()
            };
            match next {
                Some(next) if !parser.is_ended_by(&next) => lexeme = next,
                next => return Interlude { next, ..Interlude::default() },
            }
        }
    }
}

/// What stands between two games.
#[derive(Default)]
struct Interlude {
    /// They belong to the game that follows or, if none does, to the last one.
    comments: Vec<String>,
    /// The line to blame, should it turn out that the words were no title.
    prose: Option<(Error, Prose)>,
    next: Option<Lexeme>,
}

impl Interlude {
    /// Whether it leads to the unmistakable start of a game.
    fn opens_game(&self) -> bool {
        self.next.as_ref().is_some_and(|next| {
            next.place.opens_numbering || matches!(next.token, Token::Tag { .. } | Token::BadTag(_))
        })
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Record, Error>;

    fn next(&mut self) -> Option<Result<Record, Error>> {
        let before = self.ahead.take().unwrap_or_else(|| self.interlude());
        let record = self.read_game(before)?;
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
