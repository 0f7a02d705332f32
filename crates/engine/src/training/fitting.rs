//! The hand-written evaluation, with its weights laid open.

use hpchess_rules::{Numbers, Position, Variant};

use crate::strategy::{Strategy, code, terms::Terms, tunable::Tunable, with_strategy};

/// The names and values of the weights that a game's hand-written evaluation plays with. Chess stands for any
/// ruleset but the two games.
pub fn weights(variant: Variant) -> Vec<(String, f64)> {
    let mut list = Vec::new();
    with_strategy!(variant, S => {
        let mut weights = <S as Strategy>::Terms::FITTED;
        weights.for_each("", &mut |name, value| list.push((name.to_owned(), *value)));
    });
    list
}

/// Other values for those [`weights`], as the source code that would give them.
pub fn weights_source(variant: Variant, values: &[f64]) -> String {
    with_strategy!(variant, S => format!("{:?}", weights_from::<<S as Strategy>::Terms>(values)))
}

/// What the hand-written evaluation makes of some positions under one ruleset, with other values for its [`weights`].
pub fn evaluate(numbers: &Numbers, values: &[f64], positions: &[Position]) -> Vec<f64> {
    with_strategy!(code(numbers), S => evaluate_all::<<S as Strategy>::Terms>(numbers, values, positions))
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
    let (mut weights, mut values) = (T::FITTED, values.iter());
    weights.for_each("", &mut |_, weight| *weight = *values.next().expect("each weight has a value"));
    weights
}
