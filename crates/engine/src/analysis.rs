use std::time::Duration;

use hpchess_rules::Move;

use crate::Score;

/// What a search has found. It always holds at least one line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Analysis {
    pub(crate) lines: Vec<Line>,
    pub(crate) depth: u32,
    pub(crate) selective_depth: u32,
    pub(crate) nodes: u64,
    pub(crate) elapsed: Duration,
    /// The thousandths of the hash table that this search has filled.
    pub(crate) table_use: usize,
}

/// One way to play on, and what it is worth.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub(crate) score: Score,
    pub(crate) pv: Vec<Move>,
}

impl Analysis {
    /// The move that the engine would play.
    pub fn best_move(&self) -> Move {
        self.lines[0].pv[0]
    }

    /// The score of the best line, for the side to move.
    pub fn score(&self) -> Score {
        self.lines[0].score
    }

    /// The lines, best first, each with a different first move.
    pub fn lines(&self) -> &[Line] {
        &self.lines
    }

    /// The last depth that was searched to its end, in plies. It is 0 if even the first was cut short.
    pub fn depth(&self) -> u32 {
        self.depth
    }

    /// The length of the longest line that was looked at, in plies.
    pub fn selective_depth(&self) -> u32 {
        self.selective_depth
    }

    /// How many positions the search has entered.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// How long the search has taken.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }
}

impl Line {
    /// The score for the side to move.
    pub fn score(&self) -> Score {
        self.score
    }

    /// The principal variation: the moves that the engine expects from both sides. It is never empty.
    pub fn pv(&self) -> &[Move] {
        &self.pv
    }
}

pub(crate) fn nodes_per_second(nodes: u64, elapsed: Duration) -> u64 {
    (u128::from(nodes) * 1_000_000 / elapsed.as_micros().max(1)) as u64
}
