//! How likely some counts of pairs are at best, under a hypothesis. Each likelihood is relative to that of
//! the counts' own frequencies.

use std::array;

/// A pair's share of its two points, for each of the five counts.
pub(super) const PAIR_SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

/// Stands for a count of 0, so that every hypothesis has a likeliest distribution.
const TRACE: f64 = 1e-3;

/// The log-likelihood of the likeliest distribution with this mean score.
pub(super) fn of_mean(counts: [u64; 5], mean: f64) -> f64 {
    fit(counts, PAIR_SCORES.map(|score| score - mean)).0
}

/// The same for a mean that is `lead` standard deviations above a half.
///
/// That constraint is not linear, so it is replaced by its tangent at the last fit until the fits settle.
pub(super) fn of_lead(counts: [u64; 5], lead: f64) -> f64 {
    let mut fitted = (0.0, [0.2; 5]);
    for _ in 0..12 {
        let (mean, deviation) = moments(fitted.1);
        let spread = |score: f64| (deviation + (score - mean).powi(2) / deviation) / 2.0;
        fitted = fit(counts, PAIR_SCORES.map(|score| score - 0.5 - lead * spread(score)));
    }
    fitted.0
}

/// The mean and standard deviation of a pair's score.
pub(super) fn moments(weights: [f64; 5]) -> (f64, f64) {
    let total: f64 = weights.iter().sum();
    let sum =
        |power| -> f64 { weights.iter().zip(PAIR_SCORES).map(|(weight, x)| weight * x.powi(power)).sum() };
    let mean = sum(1) / total;
    (mean, (sum(2) / total - mean * mean).max(0.0).sqrt())
}

/// The log-likelihood and weights of the likeliest distribution under which `gaps` average 0.
///
/// It divides each count by `1 + tilt * gap`, where the Lagrange multiplier `tilt` is the root of a falling function.
fn fit(counts: [u64; 5], gaps: [f64; 5]) -> (f64, [f64; 5]) {
    let counts = counts.map(|count| (count as f64).max(TRACE));
    let weights = |tilt: f64| -> [f64; 5] { array::from_fn(|i| counts[i] / (1.0 + tilt * gaps[i])) };
    // Sorted, because Rust 1.95 miscompiles a fold of `f64::max` over them for AVX-512.
    let mut sorted = gaps;
    sorted.sort_by(f64::total_cmp);
    let [least, .., most] = sorted;
    let (low, high) = (-1.0 / most.max(f64::EPSILON), -1.0 / least.min(-f64::EPSILON));
    let tilt =
        bisect(low, high, |tilt| weights(tilt).iter().zip(gaps).map(|(w, gap)| w * gap).sum::<f64>() > 0.0);
    (-counts.iter().zip(gaps).map(|(count, gap)| count * (tilt * gap).ln_1p()).sum::<f64>(), weights(tilt))
}

/// The point between `inside` and `outside` at which `holds` stops being true.
pub(super) fn bisect(mut inside: f64, mut outside: f64, holds: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..44 {
        let middle = (inside + outside) / 2.0;
        *(if holds(middle) { &mut inside } else { &mut outside }) = middle;
    }
    (inside + outside) / 2.0
}
