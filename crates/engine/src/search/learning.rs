//! What the search remembers of each position that it searches, to do better in others.

use hpchess_rules::{Move, Position};

use super::{Search, candidates::Candidate, node::Node};
use crate::{score::DECISIVE, strategy::Strategy, table::Entry};

impl<S: Strategy> Search<'_, S> {
    /// Marks a move that has just been searched by how it changed the evaluation. Most of a move's worth in these
    /// games is where it puts a piece, which its gain knows nothing of, and every move teaches this, not just the
    /// few that cut off.
    #[inline(always)]
    pub(super) fn learn_from_swing(&mut self, position: &Position, node: &Node, candidate: Candidate) {
        if let (Some(after), true) = (self.frames[node.ply + 1].eval, candidate.gain < self.tuning.big_gain) {
            let most = self.tuning.max_swing_bonus;
            let bonus = (self.tuning.swing_bonus * (-after - node.eval)).clamp(-most, most);
            self.history.reward(position, candidate.mv, bonus);
        }
    }

    #[inline(always)]
    pub(super) fn learn_from_cutoff(
        &mut self,
        position: &Position,
        node: &Node,
        mv: Move,
        failures: &[Move],
    ) {
        let [bonus, penalty] = [self.tuning.cutoff_bonus, self.tuning.failure_penalty]
            .map(|per_ply| (per_ply * node.depth).min(self.tuning.max_cutoff_bonus));
        self.frames[node.ply].killer = Some(mv);
        self.history.reward(position, mv, bonus);
        for &failure in failures {
            self.history.reward(position, failure, -penalty);
        }
    }

    /// Notes how far off the evaluation was, unless a fight explains that.
    #[inline(always)]
    pub(super) fn learn_from_value(&mut self, position: &Position, node: &Node, found: Entry) {
        let is_calm = !node.in_peril
            && found.mv.is_none_or(|mv| self.strategy.gain(position, mv) < self.tuning.big_gain);
        if is_calm && found.value.abs() < DECISIVE {
            let error = (found.refine(node.eval) - node.eval) * node.depth;
            self.corrections.learn(&self.tuning, self.frames[node.ply].arrival.unwrap_or_default(), error);
        }
    }
}
