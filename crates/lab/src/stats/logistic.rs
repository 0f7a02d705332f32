//! Logistic regression of games' results on their positions, in one pass and bounded memory.
//!
//! Games are fitted a block at a time by Newton's method. Earlier blocks stay on as a quadratic around their
//! best fit. Errors come from a jackknife that leaves out a game at a time, since its positions share a result.

use std::array::from_fn;

use super::{
    Estimate,
    interval::{estimate, t95},
    matrix::{Matrix, add_outer, add_scaled, dot, inverse, times},
};

const BLOCK_GAMES: usize = 512;
const MAX_STEPS: usize = 60;
const TOLERANCE: f64 = 1e-7;
/// A faint pull toward zero, which keeps weights finite where the games say nothing.
const RIDGE: f64 = 0.02;
/// A weight is unmeasured if its variance would pass this even were all positions independent. That catches
/// features that are rare, that move together, or that foretell the result without fail.
const MAX_PLAIN_VARIANCE: f64 = 0.25;
/// The won games in which a feature must appear.
const MIN_GAMES: u64 = 30;

/// A regression on `N` features, each of which should be of about the size of 1.
#[derive(Clone, Debug)]
pub struct Logistic<const N: usize> {
    block: Vec<Sample<N>>,
    weights: [f64; N],
    /// The curvature of the loss of the blocks that have been fitted.
    information: Matrix<N>,
    /// The sum of the squares of their games' pulls on the weights.
    scatter: Matrix<N>,
    games: u64,
    support: [u64; N],
}

#[derive(Clone, Debug)]
struct Sample<const N: usize> {
    positions: Vec<[f64; N]>,
    score: f64,
}

/// The weights, in log odds.
#[derive(Clone, Debug)]
pub struct Fit<const N: usize> {
    weights: [f64; N],
    covariance: Matrix<N>,
    /// The won games behind each weight, if it is measured.
    support: [Option<u64>; N],
    games: u64,
}

impl<const N: usize> Default for Logistic<N> {
    fn default() -> Self {
        Logistic {
            block: Vec::new(),
            weights: [0.0; N],
            information: from_fn(|i| from_fn(|j| if i == j { RIDGE } else { 0.0 })),
            scatter: [[0.0; N]; N],
            games: 0,
            support: [0; N],
        }
    }
}

impl<const N: usize> Logistic<N> {
    /// Adds a game, whose score is 0, 0.5 or 1.
    pub fn add(&mut self, positions: Vec<[f64; N]>, score: f64) {
        if positions.is_empty() {
            return;
        }
        for (feature, games) in self.support.iter_mut().enumerate() {
            *games += u64::from(score != 0.5 && positions.iter().any(|position| position[feature] != 0.0));
        }
        self.games += 1;
        self.block.push(Sample { positions, score });
        if self.block.len() == BLOCK_GAMES {
            self.absorb_block();
        }
    }

    pub fn fit(mut self) -> Fit<N> {
        self.absorb_block();
        let plain = inverse(self.information);
        let covariance = plain.map(|row| times(&plain, &times(&self.scatter, &row)));
        let is_measured = |i: usize| self.support[i] >= MIN_GAMES && plain[i][i] <= MAX_PLAIN_VARIANCE;
        let support = from_fn(|i| is_measured(i).then_some(self.support[i]));
        Fit { weights: self.weights, covariance, support, games: self.games }
    }

    fn absorb_block(&mut self) {
        let weights = self.best_weights();
        (self.information, self.weights) = (self.slopes(&weights).1, weights);
        for game in self.block.drain(..) {
            let (mut pull, mut without) = ([0.0; N], self.information);
            game.add_slopes(&weights, -1.0, &mut pull, &mut without);
            let shift = times(&inverse(without), &pull);
            add_outer(&mut self.scatter, 1.0, &times(&self.information, &shift));
        }
    }

    fn best_weights(&self) -> [f64; N] {
        let (mut weights, mut loss) = (self.weights, self.loss(&self.weights));
        for _ in 0..MAX_STEPS {
            let (gradient, curvature) = self.slopes(&weights);
            let step = times(&inverse(curvature), &gradient);
            if dot(&step, &gradient) < TOLERANCE {
                break;
            }
            // A whole step can overshoot.
            let tries = (0..20).map(|halvings| from_fn(|i| weights[i] - step[i] * 0.5_f64.powi(halvings)));
            let Some(better) = tries.map(|next| (next, self.loss(&next))).find(|&(_, next)| next < loss)
            else {
                break;
            };
            (weights, loss) = better;
        }
        weights
    }

    fn loss(&self, weights: &[f64; N]) -> f64 {
        let moved = from_fn(|i| weights[i] - self.weights[i]);
        let block: f64 = self.block.iter().map(|game| game.loss(weights)).sum();
        block + dot(&moved, &times(&self.information, &moved)) / 2.0
    }

    /// The gradient and curvature of the loss.
    fn slopes(&self, weights: &[f64; N]) -> ([f64; N], Matrix<N>) {
        let moved = from_fn(|i| weights[i] - self.weights[i]);
        let (mut gradient, mut curvature) = (times(&self.information, &moved), self.information);
        for game in &self.block {
            game.add_slopes(weights, 1.0, &mut gradient, &mut curvature);
        }
        (gradient, curvature)
    }
}

impl<const N: usize> Sample<N> {
    fn loss(&self, weights: &[f64; N]) -> f64 {
        let log_odds = self.positions.iter().map(|position| dot(position, weights));
        log_odds.map(|z| z.max(0.0) + (-z.abs()).exp().ln_1p() - self.score * z).sum()
    }

    fn add_slopes(&self, weights: &[f64; N], sign: f64, gradient: &mut [f64; N], curvature: &mut Matrix<N>) {
        for position in &self.positions {
            let expected = 1.0 / (1.0 + (-dot(position, weights)).exp());
            add_scaled(gradient, sign * (expected - self.score), position);
            add_outer(curvature, sign * expected * (1.0 - expected), position);
        }
    }
}

impl<const N: usize> Fit<N> {
    /// `None` if the games do not measure it.
    pub fn weight(&self, feature: usize) -> Option<Estimate> {
        let reach = t95(self.support[feature]?) * self.covariance[feature][feature].sqrt();
        let weight = self.weights[feature];
        estimate(weight, weight - reach, weight + reach, self.games)
    }

    /// One weight over another that is clearly above zero, with Fieller's interval.
    pub fn ratio(&self, feature: usize, unit: usize) -> Option<Estimate> {
        self.weight(unit).filter(|unit| unit.low > 0.0)?;
        let t_squared = t95(self.support[feature]?.min(self.support[unit]?)).powi(2);
        let term = |i: usize, j: usize| self.weights[i] * self.weights[j] - t_squared * self.covariance[i][j];
        let (a, b, c) = (term(unit, unit), term(feature, unit), term(feature, feature));
        let reach = (b * b - a * c).max(0.0).sqrt();
        let ratio = self.weights[feature] / self.weights[unit];
        estimate(ratio, (b - reach) / a, (b + reach) / a, self.games).filter(|_| a > 0.0)
    }
}
