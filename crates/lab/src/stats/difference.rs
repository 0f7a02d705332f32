//! Telling real differences from chance.

use statrs::distribution::ContinuousCDF;

use super::{
    Estimate,
    interval::{estimate, student, t95},
};

/// `b` less `a`, from the sides of their intervals that face each way (Newcombe's method).
///
/// It takes them to be independent. If they tend to err together, it is wider than it need be.
pub fn difference(a: Estimate, b: Estimate) -> Option<Estimate> {
    let value = b.value - a.value;
    let below = (b.value - b.low).hypot(a.high - a.value);
    let above = (b.high - b.value).hypot(a.value - a.low);
    estimate(value, value - below, value + above, a.n.min(b.n))
}

/// How often chance alone would put a figure this far from zero, on either side.
pub fn p_value(figure: Estimate) -> f64 {
    let reach = if figure.value > 0.0 { figure.value - figure.low } else { figure.high - figure.value };
    if figure.value == 0.0 {
        1.0
    } else if reach > 0.0 {
        2.0 * student(figure.n).sf(figure.value.abs() / reach * t95(figure.n))
    } else {
        0.0
    }
}

/// Raises p-values by Holm's method: the chance that any false one stays under a level is at most that level,
/// however they depend on each other.
pub fn allow_for_many<'a>(p_values: impl IntoIterator<Item = &'a mut f64>) {
    let mut sorted: Vec<_> = p_values.into_iter().collect();
    sorted.sort_by(|a, b| a.total_cmp(b));
    let mut floor = 0.0;
    for (left, p) in (1..=sorted.len()).rev().zip(sorted) {
        floor = (*p * left as f64).clamp(floor, 1.0);
        *p = floor;
    }
}
