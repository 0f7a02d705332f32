//! What a doubling of thinking wins. A pair of games on one opening is one sample.

use std::collections::HashMap;

use super::Doubling;
use crate::{
    selfplay::{DOUBLINGS, Played, Series},
    stats::{Estimate, Pentanomial},
};

#[derive(Debug, Default)]
pub(super) struct SkillTally {
    /// The stronger side's points in games whose partner is yet to come, by opening.
    waiting: HashMap<u64, Option<f64>>,
    steps: [Option<Step>; DOUBLINGS as usize],
    overall: Pentanomial,
}

#[derive(Debug, Default)]
struct Step {
    nodes: [u64; 2],
    pairs: Pentanomial,
    unfinished_pairs: u64,
}

impl SkillTally {
    pub(super) fn add(&mut self, played: &Played) {
        let [white, black] = played.nodes;
        let points = played.white_points().map(|points| if white > black { points } else { 1.0 - points });
        let opening = Series::Skill.opening_index(played.number);
        let Some(partner) = self.waiting.remove(&opening) else {
            self.waiting.insert(opening, points);
            return;
        };
        let step = self.steps[(opening % DOUBLINGS) as usize].get_or_insert_default();
        step.nodes = [white.min(black), white.max(black)];
        match points.zip(partner).map(|(one, other)| one + other) {
            Some(points) => {
                step.pairs.0[(2.0 * points) as usize] += 1;
                self.overall.0[(2.0 * points) as usize] += 1;
            }
            None => step.unfinished_pairs += 1,
        }
    }

    pub(super) fn doublings(&self) -> Vec<Doubling> {
        let doubling = |&Step { nodes, pairs, unfinished_pairs }: &Step| {
            let (score, elo) = (storable(pairs.score()), storable(pairs.elo()));
            Doubling { nodes, pairs: pairs.0, unfinished_pairs, score, elo }
        };
        self.steps.iter().flatten().map(doubling).collect()
    }

    pub(super) fn elo_per_doubling(&self) -> Option<Estimate> {
        storable(self.overall.elo())
    }
}

/// JSON has no infinity, which is where a clean sweep's Elo reaches.
fn storable(figure: Option<Estimate>) -> Option<Estimate> {
    figure?.rescaled(|same| same)
}
