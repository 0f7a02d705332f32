//! The limits that hold wherever the site runs. `docs/hosts/limits.md` lists them.

use std::{ops::RangeInclusive, time::Duration};

pub const NAME_CHARS: usize = 40;
pub const GAME_PLIES: usize = 10_000;
pub const CLOCK_INITIAL_MS: RangeInclusive<u64> = 1000..=3 * 60 * 60 * 1000;
pub const CLOCK_INCREMENT_MS: RangeInclusive<u64> = 0..=180 * 1000;
pub const DAYS_PER_MOVE: RangeInclusive<u8> = 1..=14;
pub const DAY: Duration = Duration::from_secs(24 * 60 * 60);
/// How long a player on a clock of minutes may be away, from a game or from their challenge.
pub const LIVE_ABSENCE: Duration = Duration::from_secs(60);
pub const UNTIMED_ABSENCE: Duration = DAY.saturating_mul(7);
/// How long any other challenge stays open.
pub const CHALLENGE_LIFE: Duration = DAY.saturating_mul(14);
/// For the defence to a try at a puzzle.
pub const PROOF_NODES: u64 = 10_000_000;
pub const PGN_BYTES: usize = 4 * 1024 * 1024;
pub const PGN_GAMES: usize = 2000;
/// A game's moves with those of its variations.
pub const TREE_NODES: usize = 20_000;

pub const ANALYSIS_LINES: u64 = 3;
pub const ANALYSIS_MS: u64 = 60_000;
pub const REVIEW_NODES_A_MOVE: u64 = 500_000;
/// For a whole game. A long one gets fewer for each move.
pub const REVIEW_NODES: u64 = 100_000_000;
/// A picture's width and height.
pub const PICTURE_PIXELS: u16 = 1440;

pub const TEST_GAMES: u64 = 2000;
pub const TEST_NODES: u64 = 10_000;
/// No game of a test begins after this long.
pub const TEST_MS: u64 = 180_000;
