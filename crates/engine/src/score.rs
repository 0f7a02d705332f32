use std::{cmp::Ordering, fmt, ops::Neg};

/// A score inside the search: centipawns, or [`WIN`] less the plies from the root to a forced end.
pub(crate) type Value = i32;

/// No line is searched further than this from the root.
pub(crate) const MAX_PLY: usize = 128;
pub(crate) const DRAW: Value = 0;
pub(crate) const WIN: Value = 32_000;
pub(crate) const INFINITE: Value = WIN + 1;
/// Values at least this far from zero are forced ends.
pub(crate) const DECISIVE: Value = WIN - 2 * MAX_PLY as Value;
/// No evaluation is further from zero than this.
pub(crate) const MAX_EVAL: Value = 25_000;

/// What a position is worth to the side to move. A better score compares as greater.
///
/// ```
/// use hpchess_engine::Score;
///
/// assert_eq!(Score::Centipawns(35).to_string(), "+0.35");
/// assert_eq!((-Score::Win(3)).to_string(), "loss in 3");
/// assert!(Score::Win(2) > Score::Win(3) && Score::Loss(2) < Score::Loss(3));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Score {
    /// An estimate, on a scale of results: in fast self-play, a side that is 300 ahead takes about 73% of the points.
    Centipawns(i32),
    /// A forced win within this many of one's own moves.
    Win(u32),
    /// A forced loss within this many of one's own moves.
    Loss(u32),
}

impl Score {
    pub(crate) fn from_value(value: Value) -> Score {
        let moves = WIN.abs_diff(value.abs()).div_ceil(2);
        match value {
            DECISIVE.. => Score::Win(moves),
            _ if value <= -DECISIVE => Score::Loss(moves),
            _ => Score::Centipawns(value),
        }
    }

    fn rank(self) -> (i8, i64) {
        match self {
            Score::Loss(moves) => (-1, moves.into()),
            Score::Centipawns(value) => (0, value.into()),
            Score::Win(moves) => (1, -i64::from(moves)),
        }
    }
}

impl Ord for Score {
    fn cmp(&self, other: &Score) -> Ordering {
        self.rank().cmp(&other.rank())
    }
}

impl PartialOrd for Score {
    fn partial_cmp(&self, other: &Score) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Neg for Score {
    type Output = Score;

    /// The score as the other side sees it.
    fn neg(self) -> Score {
        match self {
            Score::Centipawns(value) => Score::Centipawns(value.saturating_neg()),
            Score::Win(moves) => Score::Loss(moves),
            Score::Loss(moves) => Score::Win(moves),
        }
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match *self {
            Score::Centipawns(0) => "0.00".into(),
            Score::Centipawns(value) => format!("{:+.2}", f64::from(value) / 100.0),
            Score::Win(moves) => format!("win in {moves}"),
            Score::Loss(moves) => format!("loss in {moves}"),
        })
    }
}
