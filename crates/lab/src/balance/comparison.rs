//! What `comparison.json` holds. It is a stored format: a field may be added, but never changed or removed.

use serde::{Deserialize, Serialize};

use super::Report;
use crate::stats::{Estimate, Unit};

/// Two reports side by side.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Comparison {
    pub format: u32,
    /// What to call A and B. They differ, even where the rulesets' names do not.
    pub names: [String; 2],
    /// A few plain sentences, to be read first.
    pub findings: Vec<String>,
    /// Ways in which the runs differ apart from their rules, and so may mislead.
    pub cautions: Vec<String>,
    pub rule_changes: Vec<RuleChange>,
    /// Those of one group stand together.
    pub figures: Vec<Figure>,
    pub a: Report,
    pub b: Report,
}

/// A setting in which the rulesets differ.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RuleChange {
    /// Such as "king HP".
    pub setting: String,
    pub a: String,
    pub b: String,
}

/// One figure of both reports.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Figure {
    /// Stable, such as `results.white_score` or `pieces.rook.survival`.
    pub key: String,
    /// A heading for people, such as "Results".
    pub group: String,
    pub label: String,
    pub unit: Unit,
    pub a: Option<Estimate>,
    pub b: Option<Estimate>,
    /// B less A, with an interval for this figure alone.
    pub difference: Option<Estimate>,
    /// Raised to allow for the number of figures compared, by Holm's method.
    pub p_value: Option<f64>,
    /// Whether `p_value` is under 0.05.
    pub beyond_chance: bool,
}

impl Comparison {
    pub const FORMAT: u32 = 1;
}
