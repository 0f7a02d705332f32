//! A game's tags, and what they say about its rules, its start and its end.

use super::{Error, limits::MAX_TAGS, signs, tag};
use crate::{
    EndError, Game, GameResult, Outcome, Reason, Ruleset, Variant,
    words::{quoted, same_name},
};

/// What other programs put in the `Variant` tag of ordinary chess.
const ORTHODOX: [&str; 3] = ["Standard", "Normal", "From Position"];

struct Tag {
    name: String,
    value: String,
    line: usize,
}

#[derive(Default)]
pub(super) struct Header {
    tags: Vec<Tag>,
}

impl Header {
    pub(super) fn has_known_tag(&self) -> bool {
        self.tags.iter().any(|tag| tag::is_known(&tag.name))
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.get(name).is_some()
    }

    /// Whether the `Result` tag, if it states a result, says `0-0`.
    pub(super) fn says_zeros(&self) -> Option<bool> {
        self.given("Result").filter(|tag| tag.value.trim() != "*").map(|tag| signs::is_zeros(&tag.value))
    }

    pub(super) fn add(&mut self, name: String, value: String, line: usize) -> Result<(), Error> {
        let is_full = self.others().count() == MAX_TAGS;
        match self.tags.iter_mut().find(|tag| tag.name.eq_ignore_ascii_case(&name)) {
            Some(earlier) if earlier.value == value => Ok(()),
            // A game may have two annotators, but two events mean that two games have run together.
            Some(earlier) if !tag::is_standard(&name) => {
                earlier.value.extend([", ", &value]);
                Ok(())
            }
            Some(earlier) => Err(Error::at(
                line,
                format!("the tag {} differs from that on line {}", quoted(&name), earlier.line),
            )),
            None if !tag::is_standard(&name) && is_full => Err(Error::at(
                line,
                format!("a game may have at most {MAX_TAGS} tags besides the standard ones"),
            )),
            None => {
                self.tags.push(Tag { name, value, line });
                Ok(())
            }
        }
    }

    /// The game before its first move.
    pub(super) fn start(&self, default: Option<&Ruleset>, first_line: usize) -> Result<Game, Error> {
        let ruleset = self.ruleset(default)?.ok_or_else(|| Error::missing_variant(first_line))?;
        match (self.given("FEN"), self.get("SetUp").filter(|tag| tag.value.trim() == "1")) {
            (Some(tag), _) => Game::from_fen(ruleset, &tag.value).map_err(|error| tag.error(error)),
            (None, Some(tag)) => Err(tag.error("1 says that a FEN tag gives the position, but none does")),
            (None, None) => Ok(Game::new(ruleset)),
        }
    }

    /// Holds the stated result and reason against the board, and ends the game if they say that it ended.
    /// `closing` is the result after the moves, with its line.
    pub(super) fn conclude(
        &self,
        game: &mut Game,
        closing: Option<(GameResult, usize)>,
    ) -> Result<GameResult, Error> {
        let stated = self.stated_result(closing)?;
        let reason = match self.given("Reason") {
            Some(tag) => Some((tag.value.parse::<Reason>().map_err(|error| tag.error(error))?, tag.line)),
            None => None,
        };
        match (game.outcome(), stated, reason) {
            (Some(outcome), Some((result, line)), _) if result != outcome.result => Err(Error::at(
                line,
                format!("the result {result} contradicts the board, which shows {outcome}"),
            )),
            (Some(outcome), _, Some((reason, line))) if reason != outcome.reason => Err(Error::at(
                line,
                format!("the reason {reason} contradicts the board, which shows {outcome}"),
            )),
            (Some(outcome), ..) => Ok(outcome.result),
            (None, _, Some((reason, line))) => {
                let implied =
                    if reason == Reason::Agreement { GameResult::Draw } else { GameResult::Undecided };
                let result = stated.map_or(implied, |(result, _)| result);
                game.end(Outcome { result, reason }).map_err(|error| refused_ending(line, result, &error))?;
                Ok(result)
            }
            (None, Some((GameResult::Draw, line)), None) if !game.ruleset().numbers().has_agreed_draw() => {
                Err(refused_ending(line, GameResult::Draw, &EndError::NoAgreedDraw(game.ruleset().variant())))
            }
            (None, ..) => Ok(stated.map_or(GameResult::Undecided, |(result, _)| result)),
        }
    }

    /// The tags that the game itself does not account for.
    pub(super) fn into_free_tags(self) -> impl Iterator<Item = (String, String)> {
        self.tags.into_iter().filter(|tag| !tag::is_derived(&tag.name)).map(|tag| (tag.name, tag.value))
    }

    fn ruleset(&self, default: Option<&Ruleset>) -> Result<Option<Ruleset>, Error> {
        let carried = match self.given("Ruleset") {
            Some(tag) => Some(tag.value.parse::<Ruleset>().map_err(|error| tag.error(error.message()))?),
            None => None,
        };
        let Some(tag) = self.given("Variant") else { return Ok(carried.or_else(|| default.cloned())) };
        // A ruleset may be called chess, and then the name is its own.
        let is_own = |ruleset: &&Ruleset| ruleset.name().eq_ignore_ascii_case(&tag.value);
        let variant = if ORTHODOX.iter().any(|name| same_name(name, &tag.value)) {
            Ok(Variant::Chess)
        } else {
            tag.value.parse()
        };
        if let (Ok(Variant::Chess), Some(own)) = (&variant, carried.as_ref().or(default).filter(is_own)) {
            return Ok(Some(own.clone()));
        }
        match (variant, carried) {
            (Ok(variant), None) => Ok(Some(Ruleset::builtin(variant))),
            (Ok(variant), Some(ruleset)) if variant == ruleset.variant() => Ok(Some(ruleset)),
            (Ok(variant), Some(ruleset)) => {
                Err(tag
                    .error(format!("it says {variant}, but the Ruleset tag's base is {}", ruleset.variant())))
            }
            (Err(error), carried) => {
                let named = carried
                    .or_else(|| default.cloned())
                    .filter(|ruleset| ruleset.name().eq_ignore_ascii_case(&tag.value));
                named.map(Some).ok_or_else(|| tag.error(error))
            }
        }
    }

    /// The result that the file states, if it states one other than `*`.
    fn stated_result(
        &self,
        closing: Option<(GameResult, usize)>,
    ) -> Result<Option<(GameResult, usize)>, Error> {
        let tagged = match self.given("Result").filter(|tag| !signs::is_zeros(&tag.value)) {
            Some(tag) => {
                let result = signs::result(tag.value.trim()).map_or_else(|| tag.value.parse(), Ok);
                Some((result.map_err(|error| tag.error(error))?, tag.line))
            }
            None => None,
        };
        match [tagged, closing].map(|stated| stated.filter(|(result, _)| *result != GameResult::Undecided)) {
            [Some((tagged, _)), Some((closing, line))] if tagged != closing => Err(Error::at(
                line,
                format!("the result {closing} after the moves contradicts the Result tag, {tagged}"),
            )),
            [tagged, closing] => Ok(tagged.or(closing)),
        }
    }

    fn others(&self) -> impl Iterator<Item = &Tag> {
        self.tags.iter().filter(|tag| !tag::is_standard(&tag.name))
    }

    fn get(&self, name: &str) -> Option<&Tag> {
        self.tags.iter().find(|tag| tag.name.eq_ignore_ascii_case(name))
    }

    /// A tag that says something: PGN writes an unknown value as `?` or as nothing.
    fn given(&self, name: &str) -> Option<&Tag> {
        self.get(name).filter(|tag| !matches!(tag.value.trim(), "" | "?"))
    }
}

impl Tag {
    fn error(&self, cause: impl std::fmt::Display) -> Error {
        Error::at(self.line, format!("in the {} tag, {cause}", self.name))
    }
}

fn refused_ending(line: usize, result: GameResult, error: &EndError) -> Error {
    match error {
        EndError::WrongResult(_) => Error::at(line, error),
        _ => Error::at(
            line,
            format!("the result {result} contradicts the board, where the game goes on: {error}"),
        ),
    }
}
