//! How a request names a ruleset, a position and the moves played from it.

use std::{fmt::Display, ops::RangeInclusive};

use hpchess_rules::{Game, Preset, Ruleset, Variant};
use serde::Deserialize;

use crate::{
    error::{Code, Error, Result},
    limits,
};

#[derive(Clone, Debug, Default, Deserialize)]
pub struct Setup {
    /// A game or a preset.
    pub variant: Option<String>,
    /// TOML, as a document or as one inline table.
    pub ruleset: Option<String>,
    pub fen: Option<String>,
}

impl Setup {
    pub fn ruleset(&self) -> Result<Ruleset> {
        let named = self.variant.as_deref().map(Ruleset::named).transpose().map_err(refused("variant"))?;
        let ruleset =
            self.ruleset.as_deref().map(str::parse::<Ruleset>).transpose().map_err(refused("ruleset"))?;
        match (named, ruleset) {
            (Some(named), Some(ruleset)) if named.variant() != ruleset.variant() => Err(refused("variant")(
                format!("it says {}, but the ruleset's base is {}", named.name(), ruleset.variant()),
            )),
            (Some(named), Some(ruleset))
                if !named.is_builtin() && named.fingerprint() != ruleset.fingerprint() =>
            {
                Err(refused("variant")(format!(
                    "it says {}, but the ruleset differs from that preset",
                    named.name()
                )))
            }
            (_, Some(ruleset)) | (Some(ruleset), None) => Ok(ruleset),
            (None, None) => {
                Err(Code::BadRequest
                    .because("give a variant (hitpoint, battle, chess or a preset) or a ruleset"))
            }
        }
    }

    pub fn game(&self) -> Result<Game> {
        let ruleset = self.ruleset()?;
        match self.fen.as_deref().filter(|fen| !fen.trim().is_empty()) {
            Some(fen) => Game::from_fen(ruleset, fen).map_err(refused("fen")),
            None => Ok(Game::new(ruleset)),
        }
    }

    /// The game after some moves, each in UCI or SAN.
    pub fn game_after(&self, moves: &[String]) -> Result<Game> {
        if moves.len() > limits::GAME_PLIES {
            return Err(
                Code::TooLarge.because(format!("a game may have at most {} plies", limits::GAME_PLIES))
            );
        }
        let mut game = self.game()?;
        for (ply, text) in moves.iter().enumerate() {
            let played = game.parse_move(text).and_then(|mv| game.play(mv)).map_err(Error::from);
            played.map_err(|error| match moves.len() {
                1 => error,
                _ => error.code.because(format!("moves[{ply}]: {error}")),
            })?;
        }
        Ok(game)
    }
}

/// The two games, chess, and then the presets.
pub fn offered() -> impl Iterator<Item = Ruleset> {
    Variant::BASES.iter().copied().map(Ruleset::builtin).chain(Preset::ALL.iter().map(Preset::ruleset))
}

/// A number of the request, if it is in its range.
pub fn within<T>(field: &'static str, value: u64, range: RangeInclusive<T>) -> Result<T>
where
    T: TryFrom<u64> + PartialOrd + Display,
{
    let fitting = T::try_from(value).ok().filter(|value| range.contains(value));
    fitting.ok_or_else(|| refused(field)(format!("it must be from {} to {}", range.start(), range.end())))
}

/// Blames a field of the request.
pub fn refused<E: Display>(field: &'static str) -> impl Fn(E) -> Error {
    move |error| Code::BadRequest.because(format!("{field}: {error}"))
}
