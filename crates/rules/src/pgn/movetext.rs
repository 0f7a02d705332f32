//! Plays a game's moves and variations as their tokens arrive.
//!
//! Only the main line must be legal. From where a variation cannot be played, it is kept as a comment.

use std::mem;

use super::{
    Annotation, Error, MAX_NESTING, MAX_PLIES, Variation, clock,
    limits::{MAX_VARIATION_PLIES, NoteBytes},
    signs::NOVELTY,
    token::{Token, single_spaced},
    write::move_number,
};
use crate::{Game, Move, MoveError, Position, words::quoted};

/// A line that is still being read.
struct OpenLine {
    variation: Variation,
    position: Position,
    /// Where the last move was played, and so where a variation on it begins.
    previous: Position,
    /// The NAGs before its first move, which some programs put there.
    early_nags: Vec<u8>,
    opened_on: usize,
}

impl OpenLine {
    fn new(position: Position, opened_on: usize) -> OpenLine {
        OpenLine {
            variation: Variation::default(),
            position,
            previous: position,
            early_nags: Vec::new(),
            opened_on,
        }
    }
}

/// Text in parentheses that is not being played.
struct Aside {
    text: String,
    /// How many parentheses must close before it ends.
    depth: usize,
    /// Whether it is the rest of the innermost open variation.
    ends_variation: bool,
    opened_on: usize,
}

pub(super) struct Movetext {
    game: Game,
    main: OpenLine,
    /// The open variations, the innermost last.
    nested: Vec<OpenLine>,
    aside: Option<Aside>,
    /// A null move in the main line is harmless at its end. This is the fault if a move follows.
    null_move: Option<Error>,
    /// The last token was an `N`: a novelty, or a knight that a space has parted from its square.
    after_lone_n: bool,
    variation_plies: usize,
    note_bytes: NoteBytes,
}

impl Movetext {
    pub(super) fn new(game: Game) -> Movetext {
        Movetext {
            main: OpenLine::new(*game.start(), 0),
            game,
            nested: Vec::new(),
            aside: None,
            null_move: None,
            after_lone_n: false,
            variation_plies: 0,
            note_bytes: NoteBytes::default(),
        }
    }

    /// Takes any token but a tag or the game's own result.
    pub(super) fn take(&mut self, token: Token, written: &str, line: usize) -> Result<(), Error> {
        let is_lone_n = token == Token::Nag(NOVELTY) && written.ends_with(" N");
        let after_lone_n = mem::replace(&mut self.after_lone_n, is_lone_n);
        if self.aside.is_some() {
            return self.set_aside(&token, written, line);
        }
        match token {
            Token::Move(word) => match self.read_move(&word, after_lone_n && !written.contains('.'), line) {
                Ok(mv) => self.play(mv, line)?,
                Err(error) if self.nested.is_empty() => return Err(error),
                Err(_) => self.abandon_variation(written),
            },
            Token::NullMove if self.nested.is_empty() => {
                let word = written.rsplit([' ', '.']).next().unwrap_or_default();
                let fault = self.blame(word, "these games have no null move", line);
                self.null_move.get_or_insert(fault);
                self.comment(single_spaced(written), line)?;
            }
            Token::NullMove => self.abandon_variation(written),
            Token::Comment(text) => self.comment(text, line)?,
            Token::Result(_) => self.comment(single_spaced(written), line)?,
            Token::Nag(nag) => self.nag(nag, line)?,
            Token::Open => self.open(line)?,
            // As in `e4 (12)`, where the number is no move's.
            Token::Close if written.contains(char::is_numeric) && !self.nested.is_empty() => {
                self.abandon_variation("");
                self.set_aside(&token, written, line)?;
            }
            Token::Close => self.close(),
            _ => {}
        }
        Ok(())
    }

    /// Whether the main line could go on with this move.
    pub(super) fn allows(&self, word: &str) -> bool {
        self.read_move(word, false, 0).is_ok()
    }

    fn read_move(&self, word: &str, after_lone_n: bool, line: usize) -> Result<Move, Error> {
        let position = self.nested.last().unwrap_or(&self.main).position;
        if let Some(fault) = &self.null_move {
            return Err(fault.clone());
        }
        if let Some(outcome) = if self.nested.is_empty() { self.game.outcome() } else { position.outcome() } {
            return Err(self.blame(word, MoveError::game_over(outcome), line));
        }
        if after_lone_n && position.parse_move(&format!("N{word}")).is_ok() {
            let cause = "the N before it may be a knight or a novelty: join it to its move, or write $146";
            return Err(self.blame(word, cause, line));
        }
        self.game.ruleset().parse_move(&position, word).map_err(|error| self.blame(word, error, line))
    }

    fn blame(&self, word: &str, cause: impl std::fmt::Display, line: usize) -> Error {
        let label = format!("{} {}", move_number(&self.main.position), quoted(word).trim_matches('"'));
        Error::at(line, cause).at_move(label)
    }

    fn play(&mut self, mv: Move, line: usize) -> Result<(), Error> {
        self.variation_plies += usize::from(!self.nested.is_empty());
        if self.variation_plies > MAX_VARIATION_PLIES {
            let most = MAX_VARIATION_PLIES;
            return Err(Error::at(line, format!("a game may have at most {most} plies in its variations")));
        }
        if self.nested.is_empty() {
            if self.game.moves().len() == MAX_PLIES {
                return Err(Error::at(line, format!("a game may have at most {MAX_PLIES} plies")));
            }
            self.game.play(mv).map_err(|error| Error::at(line, error))?;
        }
        let current = self.innermost();
        current.previous = current.position;
        current.position.play_unchecked(mv);
        let nags = mem::take(&mut current.early_nags);
        current.variation.moves.push((mv, Annotation { nags, ..Annotation::default() }));
        Ok(())
    }

    pub(super) fn comment(&mut self, mut text: String, line: usize) -> Result<(), Error> {
        let variation = &mut self.nested.last_mut().unwrap_or(&mut self.main).variation;
        let comments = match variation.moves.last_mut() {
            Some((_, annotation)) => {
                if annotation.clock.is_none()
                    && let Some(time) = clock::extract(&mut text)
                {
                    annotation.clock = Some(time);
                    self.note_bytes.add_comment(&clock::command(time), line)?;
                }
                &mut annotation.comments
            }
            None => &mut variation.comments,
        };
        if !text.is_empty() {
            self.note_bytes.add_comment(&text, line)?;
            comments.push(text);
        }
        Ok(())
    }

    fn nag(&mut self, nag: u8, line: usize) -> Result<(), Error> {
        let OpenLine { variation, early_nags, .. } = self.innermost();
        variation.moves.last_mut().map_or(early_nags, |(_, annotation)| &mut annotation.nags).push(nag);
        self.note_bytes.add(format!("${nag}").len(), line)
    }

    fn open(&mut self, line: usize) -> Result<(), Error> {
        if self.nested.len() == MAX_NESTING {
            return Err(Error::at(line, format!("variations may nest at most {MAX_NESTING} deep")));
        }
        if self.innermost().variation.moves.is_empty() || self.null_move.is_some() {
            // There is no move for it to replace.
            self.aside = Some(Aside { text: "(".into(), depth: 1, ends_variation: false, opened_on: line });
        } else {
            let start = self.innermost().previous;
            self.nested.push(OpenLine::new(start, line));
        }
        Ok(())
    }

    /// A `)` too many is passed over.
    fn close(&mut self) {
        let Some(closed) = self.nested.pop() else { return };
        if let Some((_, annotation)) = self.innermost().variation.moves.last_mut() {
            // As in `e4 (!)`.
            annotation.nags.extend(closed.early_nags);
            annotation.variations.extend(Some(closed.variation).filter(|line| *line != Variation::default()));
        }
    }

    /// Keeps the rest of the innermost variation as text. One with no move so far becomes text as a whole.
    fn abandon_variation(&mut self, written: &str) {
        let opened_on = self.innermost().opened_on;
        let mut aside = Aside { text: String::new(), depth: 1, ends_variation: true, opened_on };
        if let Some(unplayed) = self.nested.pop_if(|line| line.variation.moves.is_empty()) {
            let nags = unplayed.early_nags.iter().map(|nag| format!("${nag}"));
            let opening: Vec<String> = unplayed.variation.comments.into_iter().chain(nags).collect();
            aside.text = format!("({}", opening.join(" "));
            aside.ends_variation = false;
        }
        aside.text.push_str(if aside.text == "(" { written.trim_start() } else { written });
        self.aside = Some(aside);
    }

    fn set_aside(&mut self, token: &Token, written: &str, line: usize) -> Result<(), Error> {
        if let Some(aside) = &mut self.aside {
            aside.depth =
                aside.depth + usize::from(*token == Token::Open) - usize::from(*token == Token::Close);
            aside.text.push_str(written);
        }
        let Some(Aside { mut text, ends_variation, .. }) = self.aside.take_if(|aside| aside.depth == 0)
        else {
            return Ok(());
        };
        if ends_variation {
            text.pop();
        }
        // A clock or a score in there is not that of the move which gets the comment.
        self.comment(single_spaced(&text.replace("[%", "[")), line)?;
        if ends_variation {
            self.close();
        }
        Ok(())
    }

    /// The game, and its main line with all that is said about it.
    pub(super) fn finish(self) -> Result<(Game, Variation, NoteBytes), Error> {
        // The main line may go on anywhere in it, so no guess is safe.
        match self.aside.map(|aside| aside.opened_on).or(self.nested.last().map(|open| open.opened_on)) {
            Some(line) => Err(Error::at(line, "the variation that opens here has no closing )")),
            None => Ok((self.game, self.main.variation, self.note_bytes)),
        }
    }

    fn innermost(&mut self) -> &mut OpenLine {
        self.nested.last_mut().unwrap_or(&mut self.main)
    }
}
