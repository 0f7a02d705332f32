//! A local model of every goal's figure, fitted to single games under many rulesets.
//!
//! One game tells almost nothing of its own ruleset, but each tells a little of every knob at once. The figures
//! are modelled, not the miss: a game is an unbiased sample of a figure, while the miss of a few is mostly noise.

use super::{Point, Space, Trial};
use crate::tune::measure::Sample;

/// The distance in each knob at which a game counts `1/e` as much as one at the centre.
const WIDTH: f64 = 0.35;
/// The squared widths past which a knob is simply far.
const FAR: f64 = 3.0;
/// Ridge regression's pull toward "this knob changes nothing".
const RIDGE: f64 = 2.0;
/// The variances that a term's square must exceed to count at all: for a knob, and for the shift with depth,
/// which rests on few games and moves every prediction.
const DOUBT: f64 = 1.0;
const DEPTH_DOUBT: f64 = 4.0;
const DEPTH_TERM: usize = 1;

/// Each figure as a parabola in each knob, plus a shift for deeper thinking.
#[derive(Debug)]
pub struct Model<'a> {
    space: &'a Space,
    centre: Vec<f64>,
    /// For each goal, unless no game told its figure.
    coefficients: Vec<Option<Vec<f64>>>,
}

impl<'a> Model<'a> {
    /// Each game comes with a weight, which its distance from the centre lessens.
    pub fn fit(space: &'a Space, centre: &Point, goals: usize, games: &[(&Trial, f64)]) -> Model<'a> {
        let mut model = Model { space, centre: space.places(centre).collect(), coefficients: Vec::new() };
        let size = model.terms(centre, 0.0).len();
        let mut gram = vec![vec![0.0; size]; size];
        let empty = Sums { above: vec![0.0; size], below: vec![0.0; size], squares: [0.0; 3] };
        let (mut sums, mut squared_weights) = (vec![empty; goals], 0.0);
        for &(trial, weight) in games {
            let terms = model.terms(&trial.point, trial.depth.place());
            let weight = weight * Model::nearness(space, centre, &trial.point);
            for (row, term) in gram.iter_mut().zip(&terms) {
                add_scaled(row, &terms, weight * term);
            }
            for (sums, &sample) in sums.iter_mut().zip(&trial.samples) {
                sums.add(&terms, sample, weight);
            }
            squared_weights += weight * weight;
        }
        (1..size).for_each(|term| gram[term][term] += RIDGE);
        let unit = |term: usize| (0..size).map(|other| f64::from(other == term)).collect();
        let variances: Vec<f64> = (0..size).map(|term| solve(gram.clone(), unit(term))[term]).collect();
        model.coefficients = sums.iter().map(|sums| sums.fit(&gram, &variances, squared_weights)).collect();
        model
    }

    /// From 1 at the centre toward 0. No one knob can take it all the way, or a leap would teach nothing.
    pub fn nearness(space: &Space, centre: &Point, point: &Point) -> f64 {
        let steps = space.places(point).zip(space.places(centre)).map(|(a, b)| (a - b) / WIDTH);
        (-steps.map(|step| (step * step).min(FAR)).sum::<f64>() / centre.len() as f64).exp()
    }

    /// Each goal's figure. `depth` is a [`Depth::place`](super::Depth::place).
    pub fn predict(&self, point: &Point, depth: f64) -> impl Iterator<Item = Option<f64>> {
        let terms = self.terms(point, depth);
        let dot = move |slopes: &Vec<f64>| slopes.iter().zip(&terms).map(|(a, b)| a * b).sum();
        self.coefficients.iter().map(move |slopes| slopes.as_ref().map(&dot))
    }

    fn terms(&self, point: &Point, depth: f64) -> Vec<f64> {
        let steps = || self.space.places(point).zip(&self.centre).map(|(place, centre)| place - centre);
        [1.0, depth].into_iter().chain(steps()).chain(steps().map(|step| step * step)).collect()
    }
}

/// One goal's weighted sums over the games.
#[derive(Clone)]
struct Sums {
    /// Of each term times what is above the line of its ratio, and times what is below.
    above: Vec<f64>,
    below: Vec<f64>,
    /// Of above², above × below and below².
    squares: [f64; 3],
}

impl Sums {
    fn add(&mut self, terms: &[f64], sample: Sample, weight: f64) {
        let [above, below] = sample.map(f64::from);
        add_scaled(&mut self.above, terms, weight * above);
        add_scaled(&mut self.below, terms, weight * below);
        add_scaled(&mut self.squares, &[above * above, above * below, below * below], weight);
    }

    /// A ratio is its pooled value, plus a regression of what each game has above that value's share. A second
    /// fit holds each term back by how much of it may be noise, so that luck alone moves no number.
    fn fit(&self, gram: &[Vec<f64>], variances: &[f64], squared_weights: f64) -> Option<Vec<f64>> {
        if self.below[0] < 1e-9 {
            return None;
        }
        let total = gram[0][0];
        let (pooled, mean_below) = (self.above[0] / self.below[0], self.below[0] / total);
        let residual = |(above, below): (&f64, &f64)| (above - pooled * below) / mean_below;
        let residuals: Vec<f64> = self.above.iter().zip(&self.below).map(residual).collect();
        let [aa, ab, bb] = self.squares;
        let spread = (aa - 2.0 * pooled * ab + pooled * pooled * bb).max(0.0) / (total * mean_below.powi(2));
        let noise = spread * squared_weights / total;

        let mut held_back = gram.to_vec();
        for (term, rough) in solve(gram.to_vec(), residuals.clone()).into_iter().enumerate().skip(1) {
            let doubt = if term == DEPTH_TERM { DEPTH_DOUBT } else { DOUBT };
            let signal = (rough * rough - doubt * noise * variances[term]).max(1e-12);
            held_back[term][term] += (noise / signal - RIDGE).max(0.0);
        }
        let mut coefficients = solve(held_back, residuals);
        coefficients[0] += pooled;
        Some(coefficients)
    }
}

fn add_scaled(sums: &mut [f64], terms: &[f64], scale: f64) {
    sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += scale * term);
}

/// Gauss-Jordan elimination. A positive definite matrix needs no pivoting.
fn solve(mut matrix: Vec<Vec<f64>>, mut values: Vec<f64>) -> Vec<f64> {
    for pivot in 0..values.len() {
        let pivot_row = matrix[pivot].clone();
        for (index, row) in matrix.iter_mut().enumerate().filter(|&(index, _)| index != pivot) {
            let factor = -row[pivot] / pivot_row[pivot];
            add_scaled(row, &pivot_row, factor);
            values[index] += factor * values[pivot];
        }
    }
    values.iter().enumerate().map(|(index, value)| value / matrix[index][index]).collect()
}
