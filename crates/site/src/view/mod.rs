//! The JSON that the server sends. `docs/programmers/api.md` describes it, and `web/js/types.js` types it for
//! the browser.

mod challenge;
mod effect;
mod evaluation;
mod game;
mod message;
mod pgn;
mod position;
mod qr;
mod ruleset;

use std::fmt::Display;

pub use challenge::ChallengeView;
pub use effect::Blow;
pub use evaluation::{AnalysisView, JudgedMove, RecalledView};
pub use game::{GameView, SummaryView};
use hpchess_rules::Square;
pub use message::ServerMessage;
pub use pgn::record;
pub use position::{PlayedMove, PositionView};
pub use qr::Link;
pub use ruleset::{KeyView, RulesetView};
use serde::{Serialize, Serializer};

/// A value that is sent as the text that it displays as.
#[derive(Clone, Copy, Debug)]
pub struct Text<T>(pub T);

impl<T: Display> Serialize for Text<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

/// As [`Text`], without a formatter: a list of moves is mostly squares.
#[derive(Clone, Copy, Debug)]
pub struct SquareName(Square);

impl Serialize for SquareName {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let name = [b'a' + self.0.file(), b'1' + self.0.rank()];
        serializer.serialize_str(str::from_utf8(&name).expect("it is a letter and a digit"))
    }
}

/// A role's name in JSON, where the healer too is `queen`.
pub(crate) fn role_key(role: hpchess_rules::Role) -> &'static str {
    role.name(hpchess_rules::Variant::Battle)
}
