//! Forced wins in two to four moves: proving them, finding them in engine games, and keeping them in files.

mod bound;
mod compose;
mod file;
mod miner;
mod mix;
mod prover;
mod puzzle;
mod theme;

pub use compose::Flaw;
pub use file::Collection;
pub use miner::{BARREN_GAMES, Miner};
pub use prover::{Prover, Unsettled};
pub use puzzle::Puzzle;
pub use theme::Theme;

/// The most moves that a solver is given.
pub const MAX_MOVES: u32 = 4;
