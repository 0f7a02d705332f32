use std::{fmt, str::FromStr};

use crate::score::Value;

/// How well the engine plays: from 1, for a beginner, to 10, which is always full strength.
///
/// ```
/// use hpchess_engine::Level;
///
/// assert_eq!("10".parse(), Ok(Level::MAX));
/// assert_eq!(Level::new(11), None);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Level(u8);

/// The text is not a [`Level`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a level is a whole number from 1 to 10")]
#[non_exhaustive]
pub struct LevelError;

/// How a level falls short of full strength.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Handicap {
    pub(crate) depth: u32,
    /// The percentage of moves, its own and the opponent's, that it fails to think of.
    pub(crate) oversight: u64,
    /// The most centipawns by which it misjudges a position.
    pub(crate) misjudgement: Value,
}

impl Handicap {
    /// Far more than these depths need, but on a board full of queens.
    pub(crate) const NODES: u64 = 20_000;
}

/// Each level scores about 80% against the one below, in both games.
const HANDICAPS: [Handicap; 9] = [
    Handicap { depth: 1, oversight: 90, misjudgement: 400 },
    Handicap { depth: 1, oversight: 82, misjudgement: 400 },
    Handicap { depth: 1, oversight: 72, misjudgement: 400 },
    Handicap { depth: 2, oversight: 65, misjudgement: 330 },
    Handicap { depth: 2, oversight: 57, misjudgement: 275 },
    Handicap { depth: 2, oversight: 45, misjudgement: 245 },
    Handicap { depth: 3, oversight: 50, misjudgement: 245 },
    Handicap { depth: 3, oversight: 39, misjudgement: 225 },
    Handicap { depth: 3, oversight: 27, misjudgement: 205 },
];

impl Level {
    /// The weakest level.
    pub const MIN: Level = Level(1);

    /// Full strength.
    pub const MAX: Level = Level(10);

    /// The level with this number, if it is from 1 to 10.
    pub const fn new(number: u8) -> Option<Level> {
        if Level::MIN.0 <= number && number <= Level::MAX.0 { Some(Level(number)) } else { None }
    }

    /// Its number.
    pub const fn get(self) -> u8 {
        self.0
    }

    pub(crate) fn handicap(self) -> Option<Handicap> {
        HANDICAPS.get(usize::from(self.0) - 1).copied()
    }
}

impl Default for Level {
    fn default() -> Level {
        Level::MAX
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Level {
    type Err = LevelError;

    fn from_str(text: &str) -> Result<Level, LevelError> {
        text.trim().parse().ok().and_then(Level::new).ok_or(LevelError)
    }
}
