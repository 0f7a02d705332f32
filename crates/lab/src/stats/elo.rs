//! A difference in strength, from pairs of games that share an opening with the colours swapped.

use std::f64::consts::{LN_10, SQRT_2};

use serde::Serialize;
use statrs::function::erf::erfc;

use super::{Estimate, Z95, likelihood};

pub const ELO_PER_LOGIT: f64 = 400.0 / LN_10;

/// The normalised Elo of a lead of one standard deviation of a pair's score.
pub(super) const NELO_PER_DEVIATION: f64 = SQRT_2 * ELO_PER_LOGIT;

/// The share of the points that a player this much stronger expects.
pub fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + (-elo / ELO_PER_LOGIT).exp())
}

/// The inverse of [`expected_score`].
pub fn elo_of(score: f64) -> f64 {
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
    ///
    /// The interval comes from the likelihood ratio. Unlike one from the sample's variance, it stays wide when a few
    /// pairs happen to agree.
    pub fn elo(self) -> Option<Estimate> {
        let n = Some(self.pairs()).filter(|&pairs| pairs > 0)?;
        let (score, half_point) = (self.mean(), 0.25 / n as f64);
        let bound = |end| elo_of(likelihood::bisect(score, end, |mean| self.surprise(mean) < Z95));
        Some(Estimate {
            value: elo_of(score.clamp(half_point, 1.0 - half_point)),
            low: if score == 0.0 { f64::NEG_INFINITY } else { bound(0.0) },
            high: if score == 1.0 { f64::INFINITY } else { bound(1.0) },
            n,
        })
    }

    /// Normalised Elo: the lead measured by the spread of the pairs, if they have any.
    pub fn normalized_elo(self) -> Option<Estimate> {
        let (mean, deviation) = likelihood::moments(self.0.map(|count| count as f64));
        let (lead, n) = ((mean - 0.5) / deviation, self.pairs());
        let margin = Z95 * ((1.0 + lead * lead / 2.0) / n as f64).sqrt();
        let [value, low, high] = [lead, lead - margin, lead + margin].map(|lead| lead * NELO_PER_DEVIATION);
        value.is_finite().then_some(Estimate { value, low, high, n })
    }

    /// The likelihood of superiority: the chance that the player is the stronger.
    pub fn los(self) -> f64 {
        erfc(self.surprise(0.5).copysign(0.5 - self.mean()) / SQRT_2) / 2.0
    }

    fn mean(self) -> f64 {
        likelihood::moments(self.0.map(|count| count as f64)).0
    }

    /// How far the counts are from a true score of `mean`, in the standard errors of a normal sample.
    fn surprise(self, mean: f64) -> f64 {
        // Student's t squared exceeds the normal's by about this factor, at 95%.
        let small_sample = 1.0 + 2.4 / self.pairs() as f64;
        (-2.0 * likelihood::of_mean(self.0, mean) / small_sample).max(0.0).sqrt()
    }
}
