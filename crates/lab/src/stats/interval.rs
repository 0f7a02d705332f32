//! What the estimators share.

use statrs::distribution::{ContinuousCDF, StudentsT};

use super::Estimate;

/// Student's distribution for `n` samples. Past a thousand it hardly changes, and grows slow to work out.
pub(super) fn student(n: u64) -> StudentsT {
    StudentsT::new(0.0, 1.0, (n.clamp(2, 1001) - 1) as f64).expect("it has a degree of freedom")
}

/// The standard errors on each side of an interval, when the error is itself measured from `n` samples.
pub(super) fn t95(n: u64) -> f64 {
    student(n).inverse_cdf(0.975)
}

/// Rounded, so that it reads back from JSON as it was. `None` if any part is not finite.
pub(super) fn estimate(value: f64, low: f64, high: f64, n: u64) -> Option<Estimate> {
    let [value, low, high] = [value, low, high].map(|x| (x * 1e9).round() / 1e9 + 0.0);
    let is_finite = [value, low, high].iter().all(|x| x.is_finite());
    is_finite.then(|| Estimate { value, low: low.min(value), high: high.max(value), n })
}

impl Estimate {
    /// The same figure on another scale, by a function that only rises or only falls.
    pub fn rescaled(self, scale: impl Fn(f64) -> f64) -> Option<Estimate> {
        let (from, to) = (scale(self.low), scale(self.high));
        let (low, high) = if from <= to { (from, to) } else { (to, from) };
        estimate(scale(self.value), low, high, self.n)
    }
}
