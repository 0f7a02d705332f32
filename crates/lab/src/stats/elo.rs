//! A difference in strength, from pairs of games that share an opening with the colours swapped.

use std::f64::consts::{LN_10, SQRT_2};

use serde::Serialize;
use statrs::function::erf::erfc;

use super::{Estimate, Z95};

const ELO_PER_LOGIT: f64 = 400.0 / LN_10;

/// A pair's share of its two points, for each count of a [`Pentanomial`].
pub(super) const PAIR_SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

/// The share of the points that a player this much stronger expects.
pub fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + (-elo / ELO_PER_LOGIT).exp())
}

fn elo_of(score: f64) -> f64 {
    ELO_PER_LOGIT * (score / (1.0 - score)).ln()
}

/// How many pairs gave a player 0, ½, 1, 1½ and 2 points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Pentanomial(pub [u64; 5]);

impl Pentanomial {
    pub fn pairs(self) -> u64 {
        self.0.iter().sum()
    }

    /// The share of the points. Its interval is that of [`elo`](Pentanomial::elo).
    pub fn score(self) -> Option<Estimate> {
        let Estimate { low, high, n, .. } = self.elo()?;
        Some(Estimate { value: self.mean(), low: expected_score(low), high: expected_score(high), n })
    }

    /// Logistic Elo. A clean sweep counts as half a point short of one, and its far bound is infinite.
    pub fn elo(self) -> Option<Estimate> {
        let n = Some(self.pairs()).filter(|&pairs| pairs > 0)?;
        let (score, half_point) = (self.mean(), 0.25 / n as f64);
        let value = elo_of(score.clamp(half_point, 1.0 - half_point));
        let (mean, error) = self.cautious_mean_and_error();
        let margin = Z95 * ELO_PER_LOGIT * error / (mean * (1.0 - mean));
        let low = if score == 0.0 { f64::NEG_INFINITY } else { value.min(elo_of(mean) - margin) };
        let high = if score == 1.0 { f64::INFINITY } else { value.max(elo_of(mean) + margin) };
        Some(Estimate { value, low, high, n })
    }

    /// The likelihood of superiority: the chance that the player is the stronger.
    pub fn los(self) -> f64 {
        let (mean, error) = self.cautious_mean_and_error();
        erfc((0.5 - mean) / error / SQRT_2) / 2.0
    }

    fn mean(self) -> f64 {
        self.average(|score| score)
    }

    fn average(self, of: impl Fn(f64) -> f64) -> f64 {
        let sum: f64 = self.0.into_iter().zip(PAIR_SCORES).map(|(n, score)| n as f64 * of(score)).sum();
        sum / self.pairs() as f64
    }

    /// Adds a lost pair and a won pair, so that a few pairs which happen to agree do not look certain.
    fn cautious_mean_and_error(mut self) -> (f64, f64) {
        self.0[0] += 1;
        self.0[4] += 1;
        let mean = self.mean();
        (mean, (self.average(|score| (score - mean).powi(2)) / self.pairs() as f64).sqrt())
    }
}
