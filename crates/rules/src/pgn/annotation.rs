use std::time::Duration;

use crate::Move;

/// What a PGN says about one move.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Annotation {
    /// Numeric annotation glyphs. The suffixes `!`, `?`, `!!`, `??`, `!?` and `?!` are read as 1 to 6, and signs
    /// such as `±` as their numbers too.
    pub nags: Vec<u8>,
    /// The comments after the move. Each run of white space is read and written as one space.
    pub comments: Vec<String>,
    /// The mover's time after the move, to the millisecond: a `[%clk 0:04:57.3]` comment.
    pub clock: Option<Duration>,
    /// What could have been played instead of the move.
    pub variations: Vec<Variation>,
}

/// A line of play that replaces a move.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Variation {
    /// The comments before its first move.
    pub comments: Vec<String>,
    /// Its moves. They must be legal in turn, or they read back as a comment.
    pub moves: Vec<(Move, Annotation)>,
}

impl FromIterator<Move> for Variation {
    fn from_iter<I: IntoIterator<Item = Move>>(moves: I) -> Variation {
        Variation {
            comments: Vec::new(),
            moves: moves.into_iter().map(|mv| (mv, Annotation::default())).collect(),
        }
    }
}
