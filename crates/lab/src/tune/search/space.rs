//! The rulesets that a search may choose among.

use fastrand::Rng;
use hpchess_rules::{Ruleset, RulesetError};

use crate::tune::{Goals, knob::Bound};

/// A ruleset, as the value of each knob that may move.
pub type Point = Vec<u16>;

#[derive(Clone, Debug)]
pub struct Space {
    pub bounds: Vec<Bound>,
    /// The designer's own numbers, which may be out of bounds.
    pub own: Point,
    max_changes: usize,
    ruleset: Ruleset,
}

impl Space {
    pub fn new(goals: &Goals) -> Space {
        let own = |bound: &Bound| bound.knob.value(&goals.ruleset);
        let bounds: Vec<_> = goals.bounds.iter().filter(|b| b.values != [own(b)]).cloned().collect();
        let max_changes = goals.max_changes.unwrap_or(usize::MAX);
        Space { own: bounds.iter().map(own).collect(), bounds, max_changes, ruleset: goals.ruleset.clone() }
    }

    /// The point in bounds that is nearest to the designer's.
    pub fn home(&self) -> Point {
        self.bounds.iter().zip(self.places(&self.own)).map(|(bound, place)| bound.nearest(place)).collect()
    }

    pub fn holds(&self, point: &Point) -> bool {
        let is_in_bounds = self.bounds.iter().zip(point).all(|(bound, value)| bound.values.contains(value));
        point.len() == self.bounds.len() && is_in_bounds
    }

    pub fn places(&self, point: &Point) -> impl Iterator<Item = f64> {
        self.bounds.iter().zip(point).map(|(bound, &value)| bound.knob.place(value))
    }

    /// How many of the designer's numbers a point changes.
    pub fn changes(&self, point: &Point) -> usize {
        point.iter().zip(&self.own).filter(|(value, own)| value != own).count()
    }

    /// The point with one of its changes undone, in each way that the bounds allow.
    pub fn undoings(&self, point: &Point) -> Vec<Point> {
        let is_undoable = |&knob: &usize| {
            point[knob] != self.own[knob] && self.bounds[knob].values.contains(&self.own[knob])
        };
        (0..point.len()).filter(is_undoable).map(|knob| with(point, knob, self.own[knob])).collect()
    }

    /// The ways to give a knob a value. Where that is one change too many, each undoes another to make room.
    pub fn ways_to_set(&self, from: &Point, knob: usize, value: u16) -> Vec<Point> {
        let point = with(from, knob, value);
        if self.changes(&point) > self.max_changes { self.undoings(&point) } else { vec![point] }
    }

    /// How strange a point would look to the designer: each changed number counts, and more the further it goes.
    pub fn strangeness(&self, point: &Point) -> f64 {
        let steps = self.places(point).zip(self.places(&self.own)).map(|(a, b)| (a - b).abs());
        steps.filter(|&step| step > 0.0).map(|step| 0.02 + 0.05 * step * (1.0 + step)).sum()
    }

    /// A random point about `spread` from the centre in each knob.
    pub fn scatter(&self, centre: &Point, spread: f64, rng: &mut Rng) -> Point {
        let shake = |(bound, &value): (&Bound, &u16)| {
            // Two uniform draws make a bell with short tails and a variance of 1/6.
            let step = (rng.f64() - rng.f64()) * 6_f64.sqrt() * spread;
            let drawn = bound.nearest(bound.knob.place(value) + step);
            // Between small numbers the gaps are wider than the spread, yet they too must be tried.
            let neighbours: Vec<u16> = bound.neighbours(value).collect();
            let hops = drawn == value && !neighbours.is_empty() && rng.f64() < 0.2;
            if hops { neighbours[below(neighbours.len(), rng)] } else { drawn }
        };
        self.bounds.iter().zip(centre).map(shake).collect()
    }

    /// Sends one knob anywhere in its bounds, to see past a plateau: a king of 2 HP dies as fast as one of 1.
    pub fn leap(&self, point: &mut Point, rng: &mut Rng) {
        let knob = below(self.bounds.len(), rng);
        let values = &self.bounds[knob].values;
        point[knob] = values[below(values.len(), rng)];
    }

    /// The ruleset at a point, under a name made from `file_stem`. Under the rule of check a point may have none,
    /// since a harder blow can put a king in check at the start.
    pub fn ruleset(&self, point: &Point, file_stem: &str) -> Result<Ruleset, RulesetError> {
        let mut builder = self.ruleset.to_builder();
        for (bound, &value) in self.bounds.iter().zip(point) {
            builder.set(bound.knob.key, bound.knob.setting(value));
        }
        builder.name_after(file_stem).build()
    }
}

fn with(point: &Point, knob: usize, value: u16) -> Point {
    let mut point = point.clone();
    point[knob] = value;
    point
}

/// Drawn as a `u64`, since a `usize` would differ between machines.
fn below(count: usize, rng: &mut Rng) -> usize {
    rng.u64(..count as u64) as usize
}
