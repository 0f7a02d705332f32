use serde::{Deserialize, Serialize};

/// The standard errors on each side of a 95% interval.
pub const Z95: f64 = 1.959_963_984_540_054;

/// A measured figure, with its interval and the number of independent samples behind it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
    /// Games, or pairs of games where they were paired: never moves, which depend on each other.
    pub n: u64,
}
