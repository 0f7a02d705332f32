//! What a picture is to show, and how.

use hpchess_rules::Game;
use serde::Deserialize;

use crate::{
    error::Result,
    limits,
    picture::{self, Look},
    setup::{Setup, within},
};

#[derive(Debug, Deserialize)]
pub struct Options {
    /// The moves after this many are left out.
    ply: Option<usize>,
    orientation: Option<Orientation>,
    size: Option<u64>,
    delay_ms: Option<u64>,
}

#[derive(Debug, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Orientation {
    White,
    Black,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Question {
    #[serde(flatten)]
    pub setup: Setup,
    #[serde(default)]
    pub moves: Vec<String>,
    #[serde(flatten)]
    pub options: Options,
}

impl Question {
    pub fn scene(self) -> Result<(Game, Look)> {
        let (ply, look) = self.options.check(self.moves.len())?;
        Ok((self.setup.game_after(&self.moves[..ply])?, look))
    }
}

impl Options {
    /// How many of a game's plies to show, and how.
    pub fn check(&self, plies: usize) -> Result<(usize, Look)> {
        let ply = within("ply", self.ply.unwrap_or(plies) as u64, 0..=plies)?;
        let sizes = *picture::SIZES.start()..=limits::PICTURE_PIXELS;
        let look = Look {
            flipped: self.orientation == Some(Orientation::Black),
            size: within("size", self.size.unwrap_or(Look::DEFAULT.size.into()), sizes)?,
            delay_ms: within(
                "delay_ms",
                self.delay_ms.unwrap_or(Look::DEFAULT.delay_ms.into()),
                picture::DELAYS_MS,
            )?,
        };
        Ok((ply, look))
    }
}
