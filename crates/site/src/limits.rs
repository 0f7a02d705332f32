//! The limits that hold wherever the site runs. `docs/hosts/limits.md` lists them.

use std::ops::RangeInclusive;

pub const NAME_CHARS: usize = 40;
pub const GAME_PLIES: usize = 10_000;
pub const CLOCK_INITIAL_MS: RangeInclusive<u64> = 1000..=3 * 60 * 60 * 1000;
pub const CLOCK_INCREMENT_MS: RangeInclusive<u64> = 0..=180 * 1000;
/// For the defence to a try at a puzzle.
pub const PROOF_NODES: u64 = 10_000_000;
pub const PGN_BYTES: usize = 4 * 1024 * 1024;
pub const PGN_GAMES: usize = 2000;
/// A game's moves with those of its variations.
pub const TREE_NODES: usize = 20_000;
