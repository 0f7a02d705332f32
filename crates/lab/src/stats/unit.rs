use serde::{Deserialize, Serialize};

use super::Estimate;

/// What a figure counts, and so how it is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Unit {
    /// From 0 to 1, and shown in percent.
    Share,
    Elo,
    /// Anything else. The label tells what.
    Number,
}

impl Unit {
    /// Such as "52.1%", "+14" or "3.25".
    pub fn show(self, value: f64) -> String {
        let (shown, places) = match (self, value.abs()) {
            (Unit::Share, _) => (100.0 * value, 1),
            (Unit::Elo, ..10.0) | (Unit::Number, 10.0..100.0) => (value, 1),
            (Unit::Number, ..10.0) => (value, 2),
            _ => (value, 0),
        };
        // Adding zero drops the sign of what rounds to nothing.
        let scale = 10_f64.powi(places as i32);
        let shown = (shown * scale).round() / scale + 0.0;
        match self {
            Unit::Share => format!("{shown:.places$}%"),
            Unit::Elo => format!("{shown:+.places$}"),
            Unit::Number => format!("{shown:.places$}"),
        }
    }

    /// Such as "52.1% (49.0% to 55.2%)".
    pub fn show_estimate(self, estimate: Estimate) -> String {
        format!("{} ({} to {})", self.show(estimate.value), self.show(estimate.low), self.show(estimate.high))
    }
}
