//! Fits the weights of one game's hand-written evaluation to runs of `hpchess datagen`, each under its own ruleset.
//! `scripts/fit-weights.sh` makes the runs and calls this.
//!
//! It minimises the squared error in expected points by Gauss-Newton steps. Slopes are finite differences of the
//! engine's own evaluation, so a new term needs no code here. The weights go to standard output, as source.

use std::{array::from_fn, path::Path};

use anyhow::{Context, ensure};
use hpchess_engine::training::{self, CENTIPAWNS};
use hpchess_lab::{
    stats::matrix::{Matrix, add_outer, add_scaled, inverse, times},
    train::{Corpus, Labelling, sigmoid},
};
use hpchess_rules::{Position, Ruleset, Variant};

/// Scores from the evaluation that is being replaced would teach it little, so targets look far ahead.
const LABELLING: Labelling = Labelling { horizon: 20.0, result_share: 0.2 };
/// Of the runs under rulesets other than the built-in one, one in this many is held out.
const HELD_OUT: usize = 5;
/// A longer run is thinned to this, so that no ruleset drowns the rest.
const MAX_POSITIONS: usize = 40_000;
/// Positions that are closer together than this say much the same.
const MIN_STRIDE: usize = 3;
const MAX_WEIGHTS: usize = 64;
const STEPS: usize = 6;
/// Holds back weights that can stand in for each other.
const DAMPING: f64 = 0.002;

struct Run {
    ruleset: Ruleset,
    positions: Vec<Position>,
    targets: Vec<f64>,
}

impl Run {
    fn read(folder: &Path) -> anyhow::Result<Run> {
        let corpus =
            Corpus::read(&[folder], LABELLING, || ()).with_context(|| folder.display().to_string())?;
        // An odd stride takes both sides' turns.
        let stride = corpus.sizes().iter().sum::<usize>().div_ceil(MAX_POSITIONS).max(MIN_STRIDE) | 1;
        let (positions, targets) = corpus
            .samples()
            .step_by(stride)
            .map(|sample| (sample.position, f64::from(sample.target)))
            .unzip();
        Ok(Run { ruleset: corpus.ruleset, positions, targets })
    }

    /// The points that these weights expect from each position.
    fn forecasts(&self, weights: &[f64]) -> Vec<f64> {
        let scores = training::evaluate(self.ruleset.numbers(), weights, &self.positions);
        scores.into_iter().map(|score| sigmoid(score as f32 / CENTIPAWNS as f32).into()).collect()
    }
}

fn size(runs: &[Run]) -> f64 {
    runs.iter().map(|run| run.targets.len() as f64).sum()
}

fn loss(runs: &[Run], weights: &[f64]) -> f64 {
    let pairs = runs.iter().flat_map(|run| run.forecasts(weights).into_iter().zip(&run.targets));
    pairs.map(|(forecast, target)| (forecast - target).powi(2)).sum::<f64>() / size(runs)
}

/// The Gauss-Newton step from some weights, and the inverse of the loss's curvature there.
fn newton_step(runs: &[Run], weights: &[f64]) -> ([f64; MAX_WEIGHTS], Matrix<MAX_WEIGHTS>) {
    let (mut curvature, mut descent) = ([[0.0; MAX_WEIGHTS]; MAX_WEIGHTS], [0.0; MAX_WEIGHTS]);
    for run in runs {
        let forecasts = run.forecasts(weights);
        let mut slopes = vec![[0.0; MAX_WEIGHTS]; forecasts.len()];
        for index in 0..weights.len() {
            // Material is rounded to whole centipawns, which a smaller nudge would not get past.
            let (mut nudged, nudge) = (weights.to_vec(), 0.02 + 0.02 * weights[index].abs());
            nudged[index] += nudge;
            for ((slope, after), before) in slopes.iter_mut().zip(run.forecasts(&nudged)).zip(&forecasts) {
                slope[index] = (after - before) / nudge;
            }
        }
        for ((slope, forecast), target) in slopes.iter().zip(&forecasts).zip(&run.targets) {
            add_outer(&mut curvature, 1.0, slope);
            add_scaled(&mut descent, target - forecast, slope);
        }
    }
    for (index, row) in curvature.iter_mut().enumerate() {
        row[index] = row[index] * (1.0 + DAMPING) + 1e-9;
    }
    let spread = inverse(curvature);
    (times(&spread, &descent), spread)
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

fn main() -> anyhow::Result<()> {
    let runs: Vec<Run> =
        std::env::args_os().skip(1).map(|folder| Run::read(folder.as_ref())).collect::<Result<_, _>>()?;
    // Chess stands for every ruleset that the general evaluation plays.
    let evaluation = |run: &Run| run.ruleset.numbers().specialised().unwrap_or(Variant::Chess);
    let variant = evaluation(runs.first().context("usage: fit_weights RUN...")?);
    ensure!(
        runs.iter().all(|run| evaluation(run) == variant),
        "the runs are played by different evaluations"
    );
    let mut others = 0;
    let (held_out, fitted): (Vec<Run>, Vec<Run>) = runs.into_iter().partition(|run| {
        let is_other = run.ruleset.start() != Ruleset::builtin(variant).start();
        others += usize::from(is_other);
        is_other && others % HELD_OUT == 0
    });
    ensure!(
        !held_out.is_empty(),
        "give runs under at least {HELD_OUT} other rulesets, so that one is held out"
    );
    for (runs, purpose) in [(&fitted, "fitted"), (&held_out, "held out")] {
        eprintln!("{variant}: {} positions of {} runs are {purpose}", size(runs), runs.len());
    }

    let (names, mut weights): (Vec<String>, Vec<f64>) = training::weights(variant).into_iter().unzip();
    ensure!(weights.len() <= MAX_WEIGHTS, "there are {} weights: raise MAX_WEIGHTS", weights.len());
    let report = |weights: &[f64]| {
        eprintln!("loss {:.5}, held out {:.5}", loss(&fitted, weights), loss(&held_out, weights));
    };
    report(&weights);
    let mut spreads = [0.0; MAX_WEIGHTS];
    for _ in 0..STEPS {
        let (step, spread) = newton_step(&fitted, &weights);
        (weights, spreads) = (advance(&fitted, &weights, &step), from_fn(|index| spread[index][index]));
        report(&weights);
    }

    eprintln!("About how much the loss would rise with each weight at zero, and the others fitted again:");
    let whole = loss(&fitted, &weights) * size(&fitted);
    for ((name, weight), spread) in names.iter().zip(&mut weights).zip(spreads) {
        *weight = format!("{weight:.2e}").parse()?;
        eprintln!("{name:18} {weight:8} {:7.2}%", 100.0 * weight.powi(2) / spread / whole);
    }
    println!("pub(super) const FITTED: Weights = {};", training::weights_source(variant, &weights));
    Ok(())
}
