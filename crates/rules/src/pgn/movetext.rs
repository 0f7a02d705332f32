//! Plays a game's moves and variations as their tokens arrive.

use super::{
    Annotation, Error, MAX_NESTING, MAX_PLIES, Variation, clock,
    limits::{MAX_VARIATION_PLIES, NoteBytes},
    token,
    write::move_number,
};
use crate::{Game, MoveError, Position, notation::MARKS, words::quoted};

/// A line that is still being read.
struct OpenLine {
    variation: Variation,
    position: Position,
    /// Where the last move was played, and so where a variation on it begins.
    previous: Position,
    opened_on: usize,
}

impl OpenLine {
    fn new(position: Position, opened_on: usize) -> OpenLine {
        OpenLine { variation: Variation::default(), position, previous: position, opened_on }
    }
}

pub(super) struct Movetext {
    game: Game,
    main: OpenLine,
    /// The open variations, the innermost last.
    nested: Vec<OpenLine>,
    variation_plies: usize,
    note_bytes: NoteBytes,
}

impl Movetext {
    pub(super) fn new(game: Game) -> Movetext {
        Movetext {
            main: OpenLine::new(*game.start(), 0),
            game,
            nested: Vec::new(),
            variation_plies: 0,
            note_bytes: NoteBytes::default(),
        }
    }

    pub(super) fn play(&mut self, word: &str, line: usize) -> Result<(), Error> {
        self.variation_plies += usize::from(!self.nested.is_empty());
        if self.variation_plies > MAX_VARIATION_PLIES {
            let most = MAX_VARIATION_PLIES;
            return Err(Error::at(line, format!("a game may have at most {most} plies in its variations")));
        }
        if self.nested.is_empty() && self.game.moves().len() == MAX_PLIES {
            return Err(Error::at(line, format!("a game may have at most {MAX_PLIES} plies")));
        }
        let position = self.innermost().position;
        let blame = |error| {
            let label = format!("{} {}", move_number(&position), quoted(word).trim_matches('"'));
            Error::at(line, error).at_move(label)
        };
        if let Some(outcome) = if self.nested.is_empty() { self.game.outcome() } else { position.outcome() } {
            return Err(blame(MoveError::game_over(outcome)));
        }
        let mv = position.parse_move(word).map_err(blame)?;
        if self.nested.is_empty() {
            self.game.play(mv).map_err(blame)?;
        }

        let marks = &word[word.trim_end_matches(MARKS).len()..];
        let current = self.innermost();
        current.previous = position;
        current.position.play_unchecked(mv);
        current.variation.moves.push((mv, Annotation::default()));
        token::suffix_nag(marks.trim_matches(['+', '#'])).map_or(Ok(()), |nag| self.nag(nag, line))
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

    pub(super) fn nag(&mut self, nag: u8, line: usize) -> Result<(), Error> {
        self.last_annotation(line, "a NAG")?.nags.push(nag);
        self.note_bytes.add(format!("${nag}").len(), line)
    }

    pub(super) fn open(&mut self, line: usize) -> Result<(), Error> {
        self.last_annotation(line, "a variation")?;
        if self.nested.len() == MAX_NESTING {
            return Err(Error::at(line, format!("variations may nest at most {MAX_NESTING} deep")));
        }
        let start = self.innermost().previous;
        self.nested.push(OpenLine::new(start, line));
        Ok(())
    }

    pub(super) fn close(&mut self, line: usize) -> Result<(), Error> {
        let closed = self.nested.pop().ok_or_else(|| Error::at(line, "this ) closes no variation"))?;
        if closed.variation != Variation::default() {
            self.last_annotation(line, "a variation")?.variations.push(closed.variation);
        }
        Ok(())
    }

    /// The game, and its main line with all that is said about it.
    pub(super) fn finish(self) -> Result<(Game, Variation, NoteBytes), Error> {
        match self.nested.last() {
            Some(open) => Err(Error::at(open.opened_on, "the variation that opens here has no closing )")),
            None => Ok((self.game, self.main.variation, self.note_bytes)),
        }
    }

    fn innermost(&mut self) -> &mut OpenLine {
        self.nested.last_mut().unwrap_or(&mut self.main)
    }

    fn last_annotation(&mut self, line: usize, what: &str) -> Result<&mut Annotation, Error> {
        let last = self.innermost().variation.moves.last_mut();
        last.map(|(_, annotation)| annotation)
            .ok_or_else(|| Error::at(line, format!("{what} must follow a move")))
    }
}
