//! What a designer wants of a ruleset, and which of its numbers may move.

mod bounds;
mod defaults;
mod keys;
mod read;
mod write;

use std::io::Read;

use hpchess_rules::{
    Ruleset,
    settings::{Naming, Source},
};

use super::{knob::Bound, measure::Measure};
use crate::text::list;

/// A goal file, with all that it leaves out filled in for one ruleset.
#[derive(Clone, Debug, PartialEq)]
pub struct Goals {
    pub(super) ruleset: Ruleset,
    pub(super) goals: Vec<Goal>,
    /// Between them they hold each of the ruleset's numbers once.
    pub(super) bounds: Vec<Bound>,
    /// How much a change of the ruleset's own numbers counts against a candidate.
    pub(super) closeness: f64,
    /// The most numbers that may differ from the ruleset's own.
    pub(super) max_changes: Option<usize>,
}

/// A range that a measure should lie in. Shares are from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Goal {
    pub measure: Measure,
    pub min: Option<f64>,
    pub max: Option<f64>,
    pub weight: f64,
}

impl Goals {
    /// More than any ruleset has knobs.
    pub const MAX_CHANGES: usize = 100;

    /// Reads a goal file for a ruleset: UTF-8, or UTF-16 with a byte-order mark.
    pub fn read(file: impl Read, ruleset: &Ruleset) -> anyhow::Result<Goals> {
        let source = Source::read("a goal file", file)?;
        Ok(source.parse(Naming::Path, |document| read::goals(document, ruleset))?)
    }

    /// Lets no more than `most` numbers change. It is refused if the bounds alone change more.
    pub fn limit_changes(&mut self, most: usize) -> Result<(), String> {
        let forced =
            self.bounds.iter().filter(|bound| !bound.values.contains(&bound.knob.value(&self.ruleset)));
        let forced: Vec<_> = forced.map(|bound| bound.knob.name(self.ruleset.variant())).collect();
        self.max_changes = Some(most);
        if forced.len() > most {
            return Err(format!(
                "only {most} may change, but the bounds rule out your own {}",
                list(&forced, "and")
            ));
        }
        Ok(())
    }

    /// Whether some figures, one for each goal, meet them all.
    pub(super) fn are_met(&self, figures: impl IntoIterator<Item = Option<f64>>) -> bool {
        self.goals.iter().zip(figures).all(|(goal, figure)| figure.is_some_and(|figure| goal.holds(figure)))
    }

    /// How far some figures, one for each goal, are from meeting them all. It is 0 if they do.
    pub(super) fn miss(&self, figures: impl IntoIterator<Item = Option<f64>>) -> f64 {
        self.goals.iter().zip(figures).map(|(goal, figure)| goal.miss(figure, 0.0)).sum()
    }

    /// The same with each range narrowed, so that a search does not settle on an edge, where noise decides.
    pub(super) fn miss_with_margin(&self, figures: impl IntoIterator<Item = Option<f64>>) -> f64 {
        self.goals.iter().zip(figures).map(|(goal, figure)| goal.miss(figure, goal.margin())).sum()
    }
}

impl Goal {
    pub fn holds(&self, value: f64) -> bool {
        self.min.is_none_or(|min| min <= value) && self.max.is_none_or(|max| value <= max)
    }

    /// It grows ever more slowly, so that one goal out of reach does not wreck the others.
    fn miss(&self, figure: Option<f64>, margin: f64) -> f64 {
        /// The steps by which a figure misses when no game tells it, as fairness does if none ends.
        const UNTOLD: f64 = 4.0;
        let steps = figure.map_or(UNTOLD, |value| {
            let under = self.min.map_or(0.0, |min| min + margin - value);
            let over = self.max.map_or(0.0, |max| value - (max - margin));
            under.max(over).max(0.0) / self.step()
        });
        self.weight * steps.ln_1p()
    }

    /// A miss that a designer would notice.
    fn step(&self) -> f64 {
        match self.measure {
            Measure::Damage(_) => 0.02,
            measure if measure.is_share() => 0.05,
            _ => (0.15 * self.min.or(self.max).unwrap_or(0.0)).max(0.1),
        }
    }

    fn margin(&self) -> f64 {
        let most = if self.measure.is_share() { 1.0 } else { f64::INFINITY };
        let width = self.max.unwrap_or(most) - self.min.unwrap_or(0.0);
        (self.step() / 2.0).min(width / 3.0)
    }
}
