//! The optimiser. It knows nothing of chess or clocks: it asks for games, and learns from their samples.
//!
//! All that it does follows from its seed and the games that it was shown, which is how a run resumes.

mod model;
mod phase;
mod space;
#[cfg(test)]
mod tests;

use fastrand::Rng;
use model::Model;
pub use phase::{Depth, Phase};
use phase::{HEATS, ROUNDS};
use serde::{Deserialize, Serialize};
pub use space::{Point, Space};

use super::{
    Goals,
    measure::{Sample, pooled},
};

const FINALISTS: usize = 1 << HEATS;
/// How far the scouts stray in each knob, in the first round and in the last.
const SPREAD: [f64; 2] = [0.35, 0.18];
/// The first rounds, in which half the scouts send one knob anywhere in its bounds.
const LEAPING_ROUNDS: u8 = ROUNDS / 2;
/// A fall in cost that is worth leaping for.
const CLEAR_GAIN: f64 = 0.3;
/// How far the model is trusted, in spreads.
const REACH: f64 = 1.6;
/// What a game's weight is multiplied by with each later round.
const MEMORY: f64 = 0.85;
/// The games that the model's opinion of a finalist is worth, beside that finalist's own.
const PRIOR_GAMES: f64 = 60.0;
/// The latest games that a model is fitted to, which keeps a fit to a fraction of a second.
const MAX_FITTED: usize = 100_000;

/// A game that the search asks for, and then what came of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trial {
    #[serde(rename = "stage")]
    pub phase: Phase,
    /// From 0, within the phase.
    pub index: u64,
    pub point: Point,
    pub depth: Depth,
    /// One for each goal, once it is played.
    pub samples: Vec<Sample>,
}

#[derive(Debug)]
pub struct Search<'a> {
    goals: &'a Goals,
    pub space: Space,
    seed: u64,
    /// Where the centre has been.
    path: Vec<Point>,
    /// The finalists still in the race, with the model's figures for each at [`Depth::Double`] and [`Depth::Full`].
    field: Vec<(Point, [Vec<Option<f64>>; 2])>,
    trials: Vec<Trial>,
}

impl<'a> Search<'a> {
    pub fn new(goals: &'a Goals, seed: u64) -> Search<'a> {
        let space = Space::new(goals);
        Search { goals, path: vec![space.home()], space, seed, field: Vec::new(), trials: Vec::new() }
    }

    /// The best point so far.
    pub fn leader(&self) -> &Point {
        self.field.first().map_or(self.centre(), |(point, _)| point)
    }

    /// The rulesets that take turns at the games of a race or the check.
    pub fn contenders(&self, phase: Phase) -> Vec<&Point> {
        match phase {
            Phase::Scout(_) => Vec::new(),
            Phase::Race(_) => self.field.iter().map(|(point, _)| point).collect(),
            Phase::Check if *self.leader() == self.space.own => vec![self.leader()],
            Phase::Check => vec![&self.space.own, self.leader()],
        }
    }

    /// A game to play. There is none in a race of one.
    pub fn ask(&self, phase: Phase, index: u64) -> Option<Trial> {
        let contenders = self.contenders(phase);
        let contender = || contenders[(index % contenders.len() as u64) as usize].clone();
        let (point, depth) = match phase {
            // A few deep games teach the model how each figure shifts between the search and the check.
            Phase::Scout(round) => {
                (self.scout(round, index), [Depth::Quick, Depth::Full][usize::from(index % 10 == 9)])
            }
            Phase::Race(_) if contenders.len() <= 1 => return None,
            Phase::Race(_) => (contender(), Depth::Double),
            Phase::Check => (contender(), Depth::Full),
        };
        Some(Trial { phase, index, point, depth, samples: Vec::new() })
    }

    /// Closes a phase, given its games in order. Every phase before the check must be closed in turn.
    pub fn learn(&mut self, phase: Phase, trials: Vec<Trial>) {
        let is_news = !trials.is_empty();
        self.trials.extend(trials);
        match phase {
            Phase::Scout(round) => {
                self.trials.drain(..self.trials.len().saturating_sub(MAX_FITTED));
                if is_news {
                    self.path.push(self.next_centre(round));
                }
                if round + 1 == ROUNDS {
                    self.choose_finalists();
                    self.trials.clear();
                }
            }
            Phase::Race(heat) => self.halve(FINALISTS >> (heat + 1)),
            Phase::Check => {}
        }
    }

    fn centre(&self) -> &Point {
        self.path.last().expect("the path starts at home")
    }

    fn scout(&self, round: u8, index: u64) -> Point {
        let mut rng = Rng::with_seed(Phase::Scout(round).seed(self.seed) ^ index).fork();
        let mut point = self.space.scatter(self.centre(), spread(round), &mut rng);
        if round < LEAPING_ROUNDS && rng.f64() < 0.5 {
            self.space.leap(&mut point, &mut rng);
        }
        point
    }

    fn fit(&self, mut luck: impl FnMut() -> f64) -> Model<'_> {
        let round = |trial: &Trial| if let Phase::Scout(round) = trial.phase { i32::from(round) } else { 0 };
        let latest = self.trials.last().map_or(0, round);
        let weighed = self.trials.iter().map(|trial| (trial, luck() * MEMORY.powi(latest - round(trial))));
        Model::fit(&self.space, self.centre(), self.goals.goals.len(), &weighed.collect::<Vec<_>>())
    }

    fn cost(&self, model: &Model<'_>, point: &Point, closeness: f64) -> f64 {
        let miss = self.goals.miss_with_margin(model.predict(point, Depth::Full.place()));
        miss + closeness * self.space.strangeness(point)
    }

    /// The best point nearby, with one knob sent far off if that promises much more.
    fn next_centre(&self, round: u8) -> Point {
        let (model, closeness) = (self.fit(|| 1.0), self.goals.closeness);
        let cost = |point: &Point| self.cost(&model, point, closeness);
        let near = self.descend(&model, spread(round), closeness);
        if round >= LEAPING_ROUNDS {
            return near;
        }
        let bounds = self.space.bounds.iter().enumerate();
        let leaps = bounds.flat_map(|(knob, bound)| bound.values.iter().map(move |&value| (knob, value)));
        let far = self.cheapest_change(&near, leaps, cost).filter(|far| cost(&near) - far.0 > CLEAR_GAIN);
        far.map_or(near, |far| far.1)
    }

    /// Makes the change that the model likes best, again and again, within reach of the centre.
    fn descend(&self, model: &Model<'_>, spread: f64, closeness: f64) -> Point {
        let cost = |point: &Point| self.cost(model, point, closeness);
        let mut changes = Vec::new();
        for (knob, (bound, &from)) in self.space.bounds.iter().zip(self.centre()).enumerate() {
            let step = |value: u16| (bound.knob.place(value) - bound.knob.place(from)).abs();
            let near = bound.values.iter().copied().filter(|&value| step(value) <= REACH * spread);
            changes.extend(near.chain(bound.neighbours(from)).map(|value| (knob, value)));
        }
        let mut best = (cost(self.centre()), self.centre().clone());
        loop {
            match self.cheapest_change(&best.1, changes.iter().copied(), cost) {
                Some(better) if better.0 < best.0 => best = better,
                _ => return best.1,
            }
        }
    }

    /// Undoes one change after another, for as long as the model expects every goal to be met without it.
    fn simplest(&self, model: &Model<'_>, mut point: Point) -> Point {
        let is_enough = |point: &Point| self.goals.are_met(model.predict(point, Depth::Full.place()));
        let cost = |point: &Point| self.cost(model, point, self.goals.closeness);
        while let Some(simpler) = self
            .space
            .undoings(&point)
            .into_iter()
            .filter(is_enough)
            .min_by(|a, b| cost(a).total_cmp(&cost(b)))
        {
            point = simpler;
        }
        point
    }

    /// Each change gives one knob a value.
    fn cheapest_change(
        &self,
        from: &Point,
        changes: impl Iterator<Item = (usize, u16)>,
        cost: impl Fn(&Point) -> f64,
    ) -> Option<(f64, Point)> {
        let changed = changes.flat_map(|(knob, value)| self.space.ways_to_set(from, knob, value));
        changed.map(|point| (cost(&point), point)).min_by(|a, b| a.0.total_cmp(&b.0))
    }

    /// The last centre, the designer's numbers, the least of the centre's changes that will do, and what would have won had the luck of the games been other.
    fn choose_finalists(&mut self) {
        let mut rng = Rng::with_seed(!Phase::Race(0).seed(self.seed));
        let mut points = vec![self.centre().clone(), self.space.home()];
        for thrift in [1.0, 3.0, 0.3, 1.0, 6.0] {
            // Exponential weights make a Bayesian bootstrap.
            let model = self.fit(|| -(1.0 - rng.f64()).ln());
            points.push(self.descend(&model, SPREAD[1], thrift * self.goals.closeness));
        }
        points.extend(self.path.iter().rev().cloned());

        let model = self.fit(|| 1.0);
        points.insert(2, self.simplest(&model, self.centre().clone()));
        points.retain(|point| self.space.ruleset(point, "").is_ok());
        let mut field: Vec<(Point, _)> = Vec::new();
        for point in points {
            if field.len() < FINALISTS && field.iter().all(|(other, _)| *other != point) {
                let figures =
                    [Depth::Double, Depth::Full].map(|at| model.predict(&point, at.place()).collect());
                field.push((point, figures));
            }
        }
        self.field = field;
    }

    fn halve(&mut self, kept: usize) {
        let mut field: Vec<_> =
            self.field.iter().map(|finalist| (self.standing(finalist), finalist)).collect();
        field.sort_by(|(a, _), (b, _)| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        self.field = field.into_iter().take(kept).map(|(_, finalist)| finalist.clone()).collect();
    }

    /// A finalist's rank and then its cost, by the model's figures as its own games correct them. Those that meet
    /// every goal rank first, by how few numbers they change.
    fn standing(&self, (point, [raced, checked]): &(Point, [Vec<Option<f64>>; 2])) -> (usize, f64) {
        let games: Vec<_> = self.trials.iter().filter(|trial| trial.point == *point).collect();
        // Far from the centre the model knows little.
        let prior = PRIOR_GAMES * Model::nearness(&self.space, self.centre(), point);
        let trust = games.len() as f64 / (games.len() as f64 + prior);
        let figures = raced.iter().zip(checked).enumerate().map(|(goal, (&raced, &checked))| {
            match (pooled(games.iter().map(|game| game.samples[goal])), raced.zip(checked)) {
                (Some(seen), Some((raced, checked))) => Some(checked + trust * (seen - raced)),
                (seen, _) => seen.or(checked),
            }
        });
        let is_enough = self.goals.closeness > 0.0 && self.goals.are_met(figures.clone());
        let cost =
            self.goals.miss_with_margin(figures) + self.goals.closeness * self.space.strangeness(point);
        (if is_enough { self.space.changes(point) } else { usize::MAX }, cost)
    }
}

fn spread(round: u8) -> f64 {
    SPREAD[0] + (SPREAD[1] - SPREAD[0]) * f64::from(round) / f64::from(ROUNDS - 1)
}
