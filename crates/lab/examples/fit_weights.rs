//! Fits the weights of a hand-written evaluation to runs of `hpchess datagen`, each under its own ruleset.
//! `scripts/fit-weights.py` makes the runs and calls this.
//!
//! It minimises the squared error in expected points by Gauss-Newton steps. Slopes are finite differences of the
//! engine's own evaluation, so a new term needs no code here. The weights go to standard output, as source.

use std::{path::Path, thread};

use anyhow::{Context, bail, ensure};
use hpchess_engine::training::{self, CENTIPAWNS};
use hpchess_lab::{
    stats::matrix::{inverse, times},
    train::{Corpus, Labelling, sigmoid},
};
use hpchess_rules::{Position, Ruleset, Variant};
use rayon::prelude::*;

/// Scores from the evaluation that is being replaced would teach it little, so targets look far ahead.
const LABELLING: Labelling = Labelling { horizon: 16.0, result_share: 0.2 };
/// One run in this many is held out.
const HELD_OUT: usize = 8;
/// A longer run is thinned to this, so that no ruleset drowns the rest.
const MAX_POSITIONS: usize = 6_000;
/// Positions that are closer together than this say much the same.
const MIN_STRIDE: usize = 3;
const MAX_WEIGHTS: usize = 448;
const STEPS: usize = 2;
/// Weights are held near their old values, by a prior of this share of their size. The search would seek out a term
/// that had gone astray for being rare, such as a king's walk in the opening.
const PRIOR_SHARE: f64 = 0.3;
/// The error of a position, times the number of a game's that say much the same.
const NOISE: f64 = 0.4;

struct Run {
    variant: Variant,
    ruleset: Ruleset,
    positions: Vec<Position>,
    targets: Vec<f32>,
}

/// One run's part of a step.
struct Slopes {
    /// The weights that count in it.
    weights: Vec<usize>,
    descent: Vec<f32>,
    /// The lower half of the curvature, by rows.
    curvature: Vec<Vec<f32>>,
}

impl Run {
    fn read(variant: Variant, folder: &Path) -> anyhow::Result<Run> {
        let corpus = Corpus::read(&[folder], LABELLING, || ())?;
        // An odd stride takes both sides' turns.
        let stride = corpus.sizes().iter().sum::<usize>().div_ceil(MAX_POSITIONS).max(MIN_STRIDE) | 1;
        let (positions, targets) =
            corpus.samples().step_by(stride).map(|it| (it.position, it.target)).unzip();
        let code = corpus.ruleset.numbers().specialised();
        ensure!(variant == Variant::Chess || code == Some(variant), "it is no run of {variant}");
        Ok(Run { variant, ruleset: corpus.ruleset, positions, targets })
    }

    /// The points that these weights expect from each position.
    fn forecasts(&self, weights: &[f64]) -> Vec<f32> {
        let scores = training::evaluate(self.variant, self.ruleset.numbers(), weights, &self.positions);
        scores.into_iter().map(|score| sigmoid(score as f32 / CENTIPAWNS as f32)).collect()
    }

    fn slopes(&self, weights: &[f64]) -> Slopes {
        let forecasts = self.forecasts(weights);
        let column = |index: usize| {
            // Material is rounded to whole centipawns, which a smaller nudge would not get past.
            let (mut nudged, nudge) = (weights.to_vec(), 0.02 + 0.02 * weights[index].abs());
            nudged[index] += nudge;
            let after = self.forecasts(&nudged);
            let slopes: Vec<f32> =
                after.iter().zip(&forecasts).map(|(a, b)| (a - b) / nudge as f32).collect();
            slopes.iter().any(|&slope| slope != 0.0).then_some((index, slopes))
        };
        let indices = training::weights_in_use(self.variant, self.ruleset.numbers());
        let (weights, columns): (Vec<_>, Vec<_>) = indices.into_iter().filter_map(column).unzip();
        let errors: Vec<f32> = self.targets.iter().zip(&forecasts).map(|(target, it)| target - it).collect();
        let row = |row: usize| columns[..=row].iter().map(|other| dot(&columns[row], other)).collect();
        Slopes {
            descent: columns.iter().map(|column| dot(column, &errors)).collect(),
            curvature: (0..columns.len()).map(row).collect(),
            weights,
        }
    }
}

/// Summed in lanes, since the compiler may not reorder the additions of floats itself.
fn dot(a: &[f32], b: &[f32]) -> f32 {
    let ((a, a_rest), (b, b_rest), mut lanes) = (a.as_chunks::<16>(), b.as_chunks::<16>(), [0.0; 16]);
    for (a, b) in a.iter().zip(b) {
        (0..16).for_each(|lane| lanes[lane] += a[lane] * b[lane]);
    }
    lanes.into_iter().chain(a_rest.iter().zip(b_rest).map(|(a, b)| a * b)).sum()
}

fn size(runs: &[Run]) -> f64 {
    runs.iter().map(|run| run.targets.len() as f64).sum()
}

fn loss(runs: &[Run], weights: &[f64]) -> f64 {
    let of = |run: &Run| {
        let pairs = run.forecasts(weights).into_iter().zip(&run.targets);
        pairs.map(|(forecast, target)| f64::from(forecast - target).powi(2)).sum::<f64>()
    };
    runs.par_iter().map(of).collect::<Vec<_>>().iter().sum::<f64>() / size(runs)
}

/// Each weight's old value, and how far it can be expected to lie from that. Its size is the greatest that it has in any
/// of the evaluation's `sorts`.
fn priors(weights: &[f64], sorts: usize) -> Vec<(f64, f64)> {
    let count = weights.len() / sorts;
    let spread = |index: usize| {
        let size = (0..sorts).map(|sort| weights[sort * count + index % count].abs()).fold(0.0, f64::max);
        // Shares and powers are small. A weight of nothing is taken to be in centipawns.
        PRIOR_SHARE * size + if size == 0.0 || size >= 3.0 { 5.0 } else { 0.05 }
    };
    (0..weights.len()).map(|index| (weights[index], spread(index))).collect()
}

fn newton_step(runs: &[Run], weights: &[f64], priors: &[(f64, f64)]) -> [f64; MAX_WEIGHTS] {
    let (mut curvature, mut descent) = ([[0.0; MAX_WEIGHTS]; MAX_WEIGHTS], [0.0; MAX_WEIGHTS]);
    for slopes in runs.par_iter().map(|run| run.slopes(weights)).collect::<Vec<_>>() {
        for ((&row, products), slope) in slopes.weights.iter().zip(&slopes.curvature).zip(&slopes.descent) {
            descent[row] += f64::from(*slope);
            for (&column, &product) in slopes.weights.iter().zip(products) {
                curvature[row][column] += f64::from(product);
                curvature[column][row] = curvature[row][column];
            }
        }
    }
    for (index, row) in curvature.iter_mut().enumerate() {
        let (old, spread) = priors.get(index).copied().unwrap_or((0.0, 1.0));
        row[index] += NOISE / spread.powi(2);
        descent[index] += NOISE / spread.powi(2) * (old - weights.get(index).unwrap_or(&0.0));
    }
    times(&inverse(curvature), &descent)
}

/// Moves the weights by the best of a few fractions of a step.
fn advance(runs: &[Run], weights: &[f64], step: &[f64]) -> Vec<f64> {
    let tries = [1.0, 0.5, 0.2, 0.0].map(|share| {
        let moved: Vec<f64> = weights.iter().zip(step).map(|(weight, step)| weight + share * step).collect();
        (loss(runs, &moved), moved)
    });
    let finite = tries.into_iter().filter(|(loss, _)| loss.is_finite());
    finite.min_by(|a, b| a.0.total_cmp(&b.0)).expect("the old weights have a loss").1
}

fn fit() -> anyhow::Result<()> {
    let mut args = std::env::args().skip(1);
    let variant = match args.next().as_deref() {
        // Chess stands for every ruleset that the general evaluation plays.
        Some("general") => Variant::Chess,
        Some(game) => Ruleset::named(game)?.variant(),
        None => bail!("usage: fit_weights battle|hitpoint|general RUN..."),
    };
    let (mut fitted, mut held_out) = (Vec::new(), Vec::new());
    for (number, folder) in (1..).zip(args) {
        match Run::read(variant, folder.as_ref()).context(folder) {
            Ok(run) if number % HELD_OUT == 0 => held_out.push(run),
            Ok(run) => fitted.push(run),
            Err(error) => eprintln!("leaving out {error:#}"),
        }
    }
    ensure!(!held_out.is_empty(), "give at least {HELD_OUT} runs, so that one is held out");
    for (runs, purpose) in [(&fitted, "fitted"), (&held_out, "held out")] {
        eprintln!("{} positions of {} runs are {purpose}", size(runs), runs.len());
    }

    let mut weights = training::weights(variant);
    ensure!(weights.len() <= MAX_WEIGHTS, "there are {} weights: raise MAX_WEIGHTS", weights.len());
    let report = |weights: &[f64]| {
        eprintln!("loss {:.5}, held out {:.5}", loss(&fitted, weights), loss(&held_out, weights));
    };
    report(&weights);
    let priors = priors(&weights, if variant == Variant::Chess { 3 } else { 1 });
    for _ in 0..STEPS {
        weights = advance(&fitted, &weights, &newton_step(&fitted, &weights, &priors));
        report(&weights);
    }
    let rounded: Vec<f64> =
        weights.iter().map(|weight| format!("{weight:.2e}").parse()).collect::<Result<_, _>>()?;
    println!("{}", training::weights_source(variant, &rounded));
    Ok(())
}

fn main() -> anyhow::Result<()> {
    // The curvature is too large for the usual stack.
    thread::Builder::new().stack_size(64 << 20).spawn(fit)?.join().expect("the fit does not panic")
}
