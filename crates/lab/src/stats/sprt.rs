//! The generalised sequential probability ratio test, on pairs of games.

use anyhow::ensure;
use serde::Serialize;

use super::{
    elo::{NELO_PER_DEVIATION, Pentanomial, expected_score},
    likelihood,
};

/// Beyond this, a normalised bound has no stable fit.
const MAX_ELO: f64 = 200.0;

/// A test of H0, that a player is `elo0` stronger, against H1, that it is `elo1` stronger.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
    /// The chance of accepting H1 when H0 is true.
    pub alpha: f64,
    /// The chance of accepting H0 when H1 is true.
    pub beta: f64,
    /// Whether the bounds are in normalised Elo, rather than logistic.
    pub normalized: bool,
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
        Ok(Sprt { elo0, elo1, alpha, beta, normalized: false })
    }

    /// The log-likelihood ratios at which H0 and H1 are accepted.
    pub fn bounds(&self) -> [f64; 2] {
        [(self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln()]
    }

    /// The log-likelihood ratio of H1 to H0.
    pub fn llr(&self, pairs: Pentanomial) -> f64 {
        let likelihood = |elo| {
            if self.normalized {
                likelihood::of_lead(pairs.0, elo / NELO_PER_DEVIATION)
            } else {
                likelihood::of_mean(pairs.0, expected_score(elo))
            }
        };
        likelihood(self.elo1) - likelihood(self.elo0)
    }

    pub fn verdict(&self, pairs: Pentanomial) -> Option<Hypothesis> {
        let (llr, [lower, upper]) = (self.llr(pairs), self.bounds());
        (llr <= lower).then_some(Hypothesis::H0).or((llr >= upper).then_some(Hypothesis::H1))
    }
}
