//! The hand-written evaluation, with its weights laid open.

use hpchess_rules::{Numbers, Position, Variant};

use crate::strategy::{Strategy, temperament, terms::Terms, tunable::Tunable, with_strategy};

/// The weights that a game's hand-written evaluation plays with. Chess stands for the general one.
pub fn weights(variant: Variant) -> Vec<f64> {
    with_strategy!(variant, S => { <S as Strategy>::Terms::FITTED }.values())
}

/// The indices of those [`weights`] that may count under some rules.
pub fn weights_in_use(variant: Variant, numbers: &Numbers) -> Vec<usize> {
    let (count, shares) = (weights(variant).len(), temperament(numbers));
    (0..count)
        .filter(|index| variant != Variant::Chess || shares[index * shares.len() / count] > 0.01)
        .collect()
}

/// Other values for those [`weights`], as the source code that would give them.
pub fn weights_source(variant: Variant, values: &[f64]) -> String {
    with_strategy!(variant, S => format!("{:?}", weights_from::<<S as Strategy>::Terms>(values)))
}

/// What a game's hand-written evaluation makes of some positions under one ruleset, with other values for its
/// [`weights`].
pub fn evaluate(variant: Variant, numbers: &Numbers, values: &[f64], positions: &[Position]) -> Vec<f64> {
    with_strategy!(variant, S => evaluate_all::<<S as Strategy>::Terms>(numbers, values, positions))
}

#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn evaluate_all<T: Terms>(numbers: &Numbers, values: &[f64], positions: &[Position]) -> Vec<f64> {
    let (material, terms) = T::new(numbers, weights_from::<T>(values));
    let mut scores = Vec::with_capacity(positions.len());
    for position in positions {
        scores.push(terms.evaluate(&material, position));
    }
    scores
}

fn weights_from<T: Terms>(values: &[f64]) -> T::Weights {
    let mut weights = T::FITTED;
    weights.set_values(&mut values.iter().copied());
    weights
}
