//! What a doubling of thinking wins. A pair of games on one opening is one sample.

use std::collections::HashMap;

use super::{Doubling, tally::white_points};
use crate::{
    selfplay::{DOUBLINGS, Played, Series},
    stats::{Estimate, Ratio},
};

pub(super) const ELO_PER_LOG_ODDS: f64 = 400.0 / std::f64::consts::LN_10;

#[derive(Debug, Default)]
pub(super) struct SkillTally {
    /// The stronger side's points in games whose partner is yet to come, by opening.
    waiting: HashMap<u64, Option<f64>>,
    steps: [Option<Step>; DOUBLINGS as usize],
    overall: Ratio,
}

#[derive(Debug, Default)]
struct Step {
    nodes: [u64; 2],
    pairs: [u64; 5],
    unfinished_pairs: u64,
    score: Ratio,
}

impl SkillTally {
    pub(super) fn add(&mut self, played: &Played) {
        let [white, black] = played.nodes;
        let points = white_points(played).map(|points| if white > black { points } else { 1.0 - points });
        let opening = Series::Skill.opening_index(played.number);
        let Some(partner) = self.waiting.remove(&opening) else {
            self.waiting.insert(opening, points);
            return;
        };
        let step = self.steps[(opening % DOUBLINGS) as usize].get_or_insert_default();
        step.nodes = [white.min(black), white.max(black)];
        match points.zip(partner).map(|(one, other)| one + other) {
            Some(points) => {
                step.pairs[(2.0 * points) as usize] += 1;
                step.score.add(points, 2.0);
                self.overall.add(points, 2.0);
            }
            None => step.unfinished_pairs += 1,
        }
    }

    pub(super) fn doublings(&self) -> Vec<Doubling> {
        let doubling = |&Step { nodes, pairs, unfinished_pairs, score }: &Step| {
            let score = score.share();
            Doubling { nodes, pairs, unfinished_pairs, score, elo: score.and_then(in_elo) }
        };
        self.steps.iter().flatten().map(doubling).collect()
    }

    pub(super) fn elo_per_doubling(&self) -> Option<Estimate> {
        self.overall.share().and_then(in_elo)
    }
}

/// `None` for a clean sweep, which no difference in Elo is large enough for.
pub(super) fn in_elo(score: Estimate) -> Option<Estimate> {
    score.rescaled(|score| ELO_PER_LOG_ODDS * (score / (1.0 - score)).ln())
}
