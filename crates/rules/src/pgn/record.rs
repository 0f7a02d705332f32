use super::{
    Annotation, Error, Reader, Variation,
    limits::MAX_TAGS,
    tag::{self, ROSTER},
};
use crate::{EndError, Game, GameResult, Reason, words::quoted};

/// A [`Game`] with its tags and annotations. It displays as PGN that ends in a blank line, so records can be
/// written one after another.
///
/// ```
/// use hpchess_rules::{Game, Ruleset, Variant, pgn::Record};
///
/// let mut game = Game::new(Ruleset::builtin(Variant::Hitpoint));
/// game.play(game.position().parse_move("Nf3xf2")?)?;
///
/// let mut record = Record::new(game);
/// record.set_tag("White", "Ada")?;
/// record.annotation_mut(0).unwrap().comments.push("No fatigue.".into());
/// assert!(record.to_string().ends_with("[Variant \"hitpoint\"]\n\n1. Nf3xf2 {No fatigue.} *\n\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    /// The roster, and then the others in ASCII order.
    tags: Vec<(String, String)>,
    game: Game,
    comments: Vec<String>,
    /// One for each of the game's moves.
    annotations: Vec<Annotation>,
    /// The game's, unless a file stated a result with no reason.
    result: GameResult,
}

/// Why [`Record::set_tag`] refused a tag.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the tag {name} {cause}")]
pub struct TagError {
    name: String,
    cause: &'static str,
}

impl Record {
    /// A game with no annotations, and with unknown players, date and place.
    pub fn new(game: Game) -> Record {
        Record {
            tags: ROSTER.map(|(name, value)| (name.into(), value.into())).into(),
            comments: Vec::new(),
            annotations: vec![Annotation::default(); game.moves().len()],
            result: game.result(),
            game,
        }
    }

    pub(super) fn from_parts(
        tags: impl Iterator<Item = (String, String)>,
        game: Game,
        main_line: Variation,
        result: GameResult,
    ) -> Record {
        let annotations = main_line.moves.into_iter().map(|(_, annotation)| annotation).collect();
        let mut record = Record { comments: main_line.comments, annotations, result, ..Record::new(game) };
        tags.for_each(|(name, value)| record.store_tag(name, &value));
        record
    }

    /// The main line.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The main line, without the rest.
    pub fn into_game(self) -> Game {
        self.game
    }

    /// Replaces the main line. The tags stay, and so do the annotations of the moves that both games open with.
    pub fn set_game(&mut self, game: Game) {
        let shared = self.game.moves().iter().zip(game.moves()).take_while(|(old, new)| old == new).count();
        self.annotations.truncate(if self.game.start() == game.start() { shared } else { 0 });
        self.annotations.resize(game.moves().len(), Annotation::default());
        if game != self.game {
            (self.result, self.game) = (game.result(), game);
        }
    }

    /// The result. A file may state one with no [reason](Record::reason), which leaves the game itself open.
    pub fn result(&self) -> GameResult {
        self.result
    }

    /// States a result with no reason, as a file may. The game itself stays open.
    ///
    /// # Errors
    ///
    /// If the game has ended, or the result is a draw that the players could not have agreed.
    pub fn set_result(&mut self, result: GameResult) -> Result<(), EndError> {
        let numbers = self.game.ruleset().numbers();
        match self.game.outcome() {
            Some(outcome) => return Err(EndError::AlreadyOver(outcome)),
            None if result == GameResult::Draw && !numbers.has_agreed_draw() => {
                return Err(EndError::NoAgreedDraw(numbers.variant()));
            }
            None => self.result = result,
        }
        Ok(())
    }

    /// Why the game ended, if the board or a `Reason` tag says.
    pub fn reason(&self) -> Option<Reason> {
        self.game.outcome().map(|outcome| outcome.reason)
    }

    /// The value of one of the [tags](Record::tags), named in any letter case.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    }

    /// Every tag but those that are written from the game: `Result`, `Reason`, `Variant`, `Ruleset`, `SetUp`
    /// and `FEN`. The first six are always `Event`, `Site`, `Date`, `Round`, `White` and `Black`, and the rest are in
    /// ASCII order.
    pub fn tags(&self) -> impl Iterator<Item = (&str, &str)> {
        self.tags.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// Adds or replaces a tag. A control character in the value, such as a line break, becomes a space.
    ///
    /// # Errors
    ///
    /// If the name has anything but letters, digits and `_`, the tag is written from the game, or the record has
    /// 256 tags besides the first six.
    pub fn set_tag(&mut self, name: &str, value: &str) -> Result<(), TagError> {
        let refuse = |cause| Err(TagError { name: quoted(name), cause });
        if name.is_empty() || !name.chars().all(tag::is_name_char) {
            return refuse("needs a name of letters, digits and _");
        }
        if tag::is_derived(name) {
            return refuse("is written from the game, and cannot be set");
        }
        if self.tags.len() >= ROSTER.len() + MAX_TAGS && self.tag(name).is_none() {
            return refuse("is one more than a game may have");
        }
        self.store_tag(name.into(), value);
        Ok(())
    }

    /// The comments before the first move.
    pub fn comments(&self) -> &[String] {
        &self.comments
    }

    /// The comments before the first move, to change.
    pub fn comments_mut(&mut self) -> &mut Vec<String> {
        &mut self.comments
    }

    /// One annotation for each of the game's [moves](Game::moves).
    pub fn annotations(&self) -> &[Annotation] {
        &self.annotations
    }

    /// The annotation of a move, counted from 0, to change.
    pub fn annotation_mut(&mut self, ply: usize) -> Option<&mut Annotation> {
        self.annotations.get_mut(ply)
    }

    /// The PGN that it displays as, once a [`Reader`] has taken it. A record that was read always passes, also with
    /// more moves in its main line, up to [`MAX_PLIES`](super::MAX_PLIES).
    ///
    /// # Errors
    ///
    /// If the reader would refuse the text: the game has too many plies, variations that nest too deep, or over 2 MB of
    /// tags and annotations.
    pub fn to_pgn(&self) -> Result<String, Error> {
        let text = self.to_string();
        Reader::new(text.as_bytes()).try_for_each(|game| game.map(drop))?;
        Ok(text)
    }

    fn store_tag(&mut self, name: String, value: &str) {
        let value = value.replace(char::is_control, " ");
        if let Some((_, old)) = self.tags.iter_mut().find(|(known, _)| known.eq_ignore_ascii_case(&name)) {
            *old = value;
        } else {
            let place = self.tags[ROSTER.len()..].partition_point(|(known, _)| *known < name);
            self.tags.insert(ROSTER.len() + place, (name, value));
        }
    }
}
