//! One thread's share of a batch: the network's errors on some samples, and their gradient.

use hpchess_engine::training::Encoder;
use multiversion::multiversion;

use super::{Sample, sigmoid, vector::Vector};

/// After the inputs' rows come the bias, the two rows of the output, and a row that starts with the output's bias.
pub(super) const TAIL: usize = 4;

#[derive(Debug)]
pub(super) struct Learner {
    /// Of the summed loss, in the shape of the network's rows.
    pub(super) gradient: Vec<Vector>,
    inputs: [Vec<u16>; 2],
}

impl Learner {
    pub(super) fn new(rows: usize) -> Learner {
        Learner { gradient: vec![Vector::ZERO; rows], inputs: Default::default() }
    }
}

/// The summed squared error of the expected points. If `learns`, its gradient is added to the learner's.
#[multiversion(targets("x86_64+avx2"))]
pub(super) fn study(
    learner: &mut Learner,
    rows: &[Vector],
    encoder: &Encoder,
    samples: &[Sample],
    learns: bool,
) -> f64 {
    let (input_rows, [bias, output @ .., output_bias]) =
        rows.split_last_chunk::<TAIL>().expect("the tail is there");
    let (input_slopes, [bias_slope, output_slope @ .., output_bias_slope]) =
        learner.gradient.split_last_chunk_mut::<TAIL>().expect("the tail is there");
    let mut loss = 0.0;
    for sample in samples {
        encoder.encode(&sample.position, &mut learner.inputs);
        let (mut levels, mut squares, mut logit) = ([Vector::ZERO; 2], [Vector::ZERO; 2], output_bias.0[0]);
        for half in 0..2 {
            let mut sum = *bias;
            for &input in &learner.inputs[half] {
                sum.add(&input_rows[usize::from(input)]);
            }
            levels[half] = Vector::from_fn(|unit| sum.0[unit].clamp(0.0, 1.0));
            squares[half] = Vector::from_fn(|unit| levels[half].0[unit].powi(2));
            logit += squares[half].dot(&output[half]);
        }
        let expected = sigmoid(logit);
        loss += f64::from((expected - sample.target).powi(2));
        if !learns {
            continue;
        }

        let slope = 2.0 * (expected - sample.target) * expected * (1.0 - expected);
        output_bias_slope.0[0] += slope;
        for half in 0..2 {
            output_slope[half].add(&Vector::from_fn(|unit| slope * squares[half].0[unit]));
            let sum_slope = Vector::from_fn(|unit| {
                let level = levels[half].0[unit];
                if level < 1.0 { slope * output[half].0[unit] * 2.0 * level } else { 0.0 }
            });
            bias_slope.add(&sum_slope);
            for &input in &learner.inputs[half] {
                input_slopes[usize::from(input)].add(&sum_slope);
            }
        }
    }
    loss
}
