//! The engine against itself. A [`Plan`] fixes every game, whichever thread or machine plays it.

mod opening;
mod plan;
mod played;
mod player;
mod shard;

pub use opening::{Openings, check_start};
pub use plan::{DOUBLINGS, Pairing, Plan, Purpose, Series};
pub(crate) use played::OPENING_TAG;
pub use played::Played;
pub(crate) use player::STALLED;
pub use player::{Player, play_all};
pub use shard::Shard;
