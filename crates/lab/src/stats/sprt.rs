//! The generalised sequential probability ratio test, on pairs of games and in logistic Elo.

use anyhow::ensure;
use serde::Serialize;

use super::elo::{PAIR_SCORES, Pentanomial, expected_score};

const MAX_ELO: f64 = 1000.0;
/// Stands for a count of 0, so that every mean has a likeliest distribution.
const TRACE: f64 = 1e-3;

/// A test of H0, that a player is `elo0` stronger, against H1, that it is `elo1` stronger.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
    /// The chance of accepting H1 when H0 is true.
    pub alpha: f64,
    /// The chance of accepting H0 when H1 is true.
    pub beta: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Hypothesis {
    H0,
    H1,
}

impl Sprt {
    pub fn new(elo0: f64, elo1: f64, alpha: f64, beta: f64) -> anyhow::Result<Sprt> {
        ensure!(elo0.abs() <= MAX_ELO && elo1.abs() <= MAX_ELO, "elo0 and elo1 must be within ±{MAX_ELO}");
        ensure!(elo0 < elo1, "elo0 must be less than elo1");
        let is_rate = |rate: f64| 0.0 < rate && rate < 0.5;
        ensure!(is_rate(alpha) && is_rate(beta), "alpha and beta must be above 0 and below 0.5");
        Ok(Sprt { elo0, elo1, alpha, beta })
    }

    /// The log-likelihood ratios at which H0 and H1 are accepted.
    pub fn bounds(&self) -> [f64; 2] {
        [(self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln()]
    }

    /// The log-likelihood ratio of H1 to H0.
    pub fn llr(&self, pairs: Pentanomial) -> f64 {
        let counts = pairs.0.map(|count| (count as f64).max(TRACE));
        log_likelihood(counts, expected_score(self.elo1)) - log_likelihood(counts, expected_score(self.elo0))
    }

    pub fn verdict(&self, pairs: Pentanomial) -> Option<Hypothesis> {
        let (llr, [lower, upper]) = (self.llr(pairs), self.bounds());
        (llr <= lower).then_some(Hypothesis::H0).or((llr >= upper).then_some(Hypothesis::H1))
    }
}

/// The log-likelihood, but for a constant, of the likeliest distribution that has this mean.
///
/// That distribution divides each frequency by `1 + tilt * (score - mean)`, where the Lagrange multiplier `tilt`
/// is the root of a falling function.
fn log_likelihood(counts: [f64; 5], mean: f64) -> f64 {
    let terms = || counts.into_iter().zip(PAIR_SCORES.map(|score| score - mean));
    let (mut low, mut high) = (-1.0 / (1.0 - mean), 1.0 / mean);
    for _ in 0..48 {
        let tilt = f64::midpoint(low, high);
        let excess: f64 = terms().map(|(count, gap)| count * gap / (1.0 + tilt * gap)).sum();
        *(if excess > 0.0 { &mut low } else { &mut high }) = tilt;
    }
    -terms().map(|(count, gap)| count * (f64::midpoint(low, high) * gap).ln_1p()).sum::<f64>()
}
