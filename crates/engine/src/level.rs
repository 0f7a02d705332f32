use std::{fmt, str::FromStr};

/// How well the engine plays: from 1, for a beginner, to 10, which is always full strength. A
/// [`Strength`](crate::Strength) is finer.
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
