//! A network's weights while it learns, and the step that changes them.
//!
//! An input's row is the sum of a row of its own and of rows that it shares with its kin: all knights on one square
//! whatever their facing, say. A rare input so starts from what its kin have learnt, which matters much when games
//! are few. Only the sums are saved, so this costs the engine nothing.

use std::mem;

use fastrand::Rng;
use hpchess_engine::{
    Network,
    training::{self, Factor, Family, HIDDEN, INPUT_SCALE, MAX_OUTPUT_WEIGHT, OUTPUT_SCALE},
};
use hpchess_rules::Ruleset;
use multiversion::multiversion;

use super::{
    learner::{Learner, TAIL},
    vector::Vector,
};

/// How slowly Adam forgets the mean and the mean square of a weight's gradient.
const MOMENTUM: f32 = 0.9;
const SQUARE_MOMENTUM: f32 = 0.999;
const EPSILON: f32 = 1e-8;
/// The pull toward its start, as a multiple of the learning rate: on an input's own row, and on a shared one.
const OWN_DECAY: f32 = 20.0;
const SHARED_DECAY: f32 = 1.0;
/// The most that a shared weight, and a weight of the output, start from zero.
const SHARED_SPREAD: f32 = 0.02;
const OUTPUT_SPREAD: f32 = 0.3;
/// Units start well within the range where they learn.
const FIRST_BIAS: f32 = 0.3;

#[derive(Clone, Copy, Debug)]
struct Parameter {
    value: Vector,
    gradient: Vector,
    mean: Vector,
    mean_square: Vector,
}

/// How much of a shared parameter is in an input's row.
#[derive(Clone, Copy, Debug)]
struct Share {
    parameter: usize,
    weight: f32,
}

#[derive(Debug)]
pub(super) struct Model {
    /// The network as the engine will have it.
    pub(super) rows: Vec<Vector>,
    /// What the inputs' rows start from, and are drawn back to: those of a trained network, or nothing.
    base: Vec<Vector>,
    /// One for each row, and then the shared ones.
    parameters: Vec<Parameter>,
    /// For each input, its shared parameters.
    kin: Vec<Vec<Share>>,
    steps: i32,
}

impl Model {
    /// A random network, or a copy of a trained one.
    pub(super) fn new(ruleset: &Ruleset, from: Option<&Network>, rng: &mut Rng) -> Model {
        let families = training::families(ruleset.numbers());
        let inputs: usize = families.iter().map(Family::size).sum();
        let (kin, count) = find_kin(&families, inputs + TAIL);
        let mut values = vec![Vector::ZERO; count];
        let mut random = |spread: f32| Vector::from_fn(|_| spread * (2.0 * rng.f32() - 1.0));
        if let Some(network) = from {
            for (index, weight) in training::flatten(network).enumerate() {
                values[index / HIDDEN].0[index % HIDDEN] = f32::from(weight) / scale(index / HIDDEN, inputs);
            }
        } else {
            values[inputs + TAIL..].fill_with(|| random(SHARED_SPREAD));
            values[inputs] = Vector::from_fn(|_| FIRST_BIAS);
            // What is good for one side starts as bad for the other.
            let ours = random(OUTPUT_SPREAD);
            (values[inputs + 1], values[inputs + 2]) = (ours, Vector::from_fn(|unit| -ours.0[unit]));
        }
        let base = values[..inputs].iter_mut().map(|row| mem::replace(row, Vector::ZERO)).collect();
        let parameter = |value| Parameter {
            value,
            gradient: Vector::ZERO,
            mean: Vector::ZERO,
            mean_square: Vector::ZERO,
        };
        let parameters = values.into_iter().map(parameter).collect();
        let mut model = Model { rows: vec![Vector::ZERO; inputs + TAIL], base, parameters, kin, steps: 0 };
        model.sum_rows();
        model
    }

    /// The network's file.
    pub(super) fn quantise(&self, ruleset: &Ruleset) -> Vec<u8> {
        let weights = self.rows.iter().enumerate().flat_map(|(index, row)| {
            row.0.map(|weight| (weight * scale(index, self.kin.len())).round() as i16)
        });
        training::write(ruleset, weights.take((self.rows.len() - 1) * HIDDEN + 1))
    }

    #[inline(always)]
    fn sum_rows(&mut self) {
        for (index, row) in self.rows.iter_mut().enumerate() {
            *row = self.parameters[index].value;
            row.add(self.base.get(index).unwrap_or(&Vector::ZERO));
            for &Share { parameter, weight } in self.kin.get(index).into_iter().flatten() {
                row.add(&self.parameters[parameter].value.times(weight));
            }
        }
    }
}

/// One step of AdamW, which uses up the gradients that the learners have gathered.
#[multiversion(targets("x86_64+avx2"))]
pub(super) fn step(model: &mut Model, learners: &mut [Learner], rate: f32) {
    for index in 0..model.rows.len() {
        let mut gradient = Vector::ZERO;
        for learner in &mut *learners {
            gradient.add(&mem::replace(&mut learner.gradient[index], Vector::ZERO));
        }
        model.parameters[index].gradient = gradient;
        for &Share { parameter, weight } in model.kin.get(index).into_iter().flatten() {
            model.parameters[parameter].gradient.add(&gradient.times(weight));
        }
    }

    model.steps = model.steps.saturating_add(1);
    let unbiased =
        rate * (1.0 - SQUARE_MOMENTUM.powi(model.steps)).sqrt() / (1.0 - MOMENTUM.powi(model.steps));
    let (inputs, rows) = (model.kin.len(), model.rows.len());
    for (index, Parameter { value, gradient, mean, mean_square }) in model.parameters.iter_mut().enumerate() {
        let decay = if index < inputs {
            OWN_DECAY
        } else if index < rows {
            0.0
        } else {
            SHARED_DECAY
        };
        for unit in 0..HIDDEN {
            // The floor keeps the means of an unused input out of the subnormal numbers, which are very slow.
            let slope = mem::take(&mut gradient.0[unit]) + 1e-15;
            mean.0[unit] += (slope - mean.0[unit]) * (1.0 - MOMENTUM);
            mean_square.0[unit] += (slope * slope - mean_square.0[unit]) * (1.0 - SQUARE_MOMENTUM);
            let change = unbiased * mean.0[unit] / (mean_square.0[unit].sqrt() + EPSILON);
            value.0[unit] -= change + rate * decay * value.0[unit];
        }
    }
    let most = f32::from(MAX_OUTPUT_WEIGHT) / OUTPUT_SCALE as f32;
    for Parameter { value, .. } in &mut model.parameters[inputs + 1..inputs + 3] {
        *value = Vector::from_fn(|unit| value.0[unit].clamp(-most, most));
    }
    model.sum_rows();
}

/// What 1 is stored as, in a row.
fn scale(row: usize, inputs: usize) -> f32 {
    (if row <= inputs { INPUT_SCALE } else { OUTPUT_SCALE }) as f32
}

/// Numbers the shared parameters from `first`. Gives those of each input, and the number after the last.
fn find_kin(families: &[Family], mut first: usize) -> (Vec<Vec<Share>>, usize) {
    let mut kin = Vec::new();
    for &Family { axes: lengths, factors } in families {
        let (start, last) = (kin.len(), lengths.len() - 1);
        kin.resize(start + lengths.iter().product::<usize>(), Vec::new());
        let place =
            |input: usize, axis: usize| input / lengths[axis + 1..].iter().product::<usize>() % lengths[axis];
        for &factor in factors {
            let (axes, knots) = match factor {
                Factor::Alike(axes) => (axes, 1),
                Factor::Graded(axes, knots) => (axes, knots),
            };
            for (input, shares) in kin[start..].iter_mut().enumerate() {
                let group = axes.iter().fold(0, |sum, &axis| sum * lengths[axis] + place(input, axis));
                let along = (place(input, last) * (knots - 1)) as f32 / (lengths[last] - 1) as f32;
                let share = |knot| Share {
                    parameter: first + group * knots + knot,
                    weight: 1.0 - (along - knot as f32).abs(),
                };
                shares.extend((0..knots).map(share).filter(|share| share.weight > 0.0));
            }
            first += knots * axes.iter().map(|&axis| lengths[axis]).product::<usize>();
        }
    }
    (kin, first)
}
