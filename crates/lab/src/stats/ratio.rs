//! Means, rates and shares, in which a game is one sample however many moves or pieces it has.

use super::{
    Estimate, Z95,
    interval::{estimate, t95},
};

/// A share's spread is judged as if it had this many more samples, each all or nothing. So a short run in
/// which every game was drawn still leaves room for wins.
const DOUBTING_SAMPLES: f64 = 4.0;

/// One total over another, such as moves over positions. Each sample adds to both.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ratio {
    n: u64,
    x: f64,
    y: f64,
    xx: f64,
    xy: f64,
    yy: f64,
}

impl Ratio {
    /// A sample out of nothing tells nothing, and is not counted.
    pub fn add(&mut self, amount: f64, out_of: f64) {
        if out_of > 0.0 {
            self.n += 1;
            self.x += amount;
            self.y += out_of;
            self.xx += amount * amount;
            self.xy += amount * out_of;
            self.yy += out_of * out_of;
        }
    }

    /// Adds a sample to a plain mean.
    pub fn push(&mut self, amount: impl Into<f64>) {
        self.add(amount.into(), 1.0);
    }

    /// The sum of the amounts, and of what they were out of.
    pub fn totals(&self) -> (f64, f64) {
        (self.x, self.y)
    }

    /// For amounts that are never negative. The variance is taken to grow with the mean, as a count's does, so
    /// what is rare or was never seen gets an interval that reaches upward. It needs two samples.
    pub fn rate(&self) -> Option<Estimate> {
        if self.n < 2 {
            return None;
        }
        let (n, rate) = (self.n as f64, self.x / self.y);
        // One more sample with Poisson's spread keeps a few equal samples from passing for certainty.
        let dispersion = if rate > 0.0 {
            (self.squared_residuals() / rate / self.y + 1.0 / n) * n / (n - 1.0)
        } else {
            1.0
        };
        let shift = t95(self.n).powi(2) * dispersion / self.y / 2.0;
        let reach = (shift * (shift + 2.0 * rate)).sqrt();
        estimate(rate, rate + shift - reach, rate + shift + reach, self.n)
    }

    /// For amounts that are never more than what they are out of. It is Wilson's interval, for the number of
    /// coin tosses that would have the same variance.
    pub fn share(&self) -> Option<Estimate> {
        let (n, share) = (self.n as f64, self.x / self.y);
        let toss = share * (1.0 - share) * (self.y / n).powi(2);
        let spread = if toss > 0.0 { self.squared_residuals() / toss } else { n };
        wilson(share, n * (n + DOUBTING_SAMPLES) / (spread + DOUBTING_SAMPLES), self.n)
    }

    fn squared_residuals(&self) -> f64 {
        let ratio = self.x / self.y;
        (self.xx - 2.0 * ratio * self.xy + ratio * ratio * self.yy).max(0.0)
    }
}

/// The share of `n` samples that `hits` are.
pub fn proportion(hits: u64, n: u64) -> Option<Estimate> {
    wilson(hits as f64 / n as f64, n as f64, n)
}

fn wilson(share: f64, tosses: f64, n: u64) -> Option<Estimate> {
    let pull = Z95 * Z95 / tosses;
    let reach = (pull * share * (1.0 - share) + pull * pull / 4.0).sqrt();
    let end = |reach: f64| (share + pull / 2.0 + reach) / (1.0 + pull);
    estimate(share, end(-reach), end(reach), n)
}
