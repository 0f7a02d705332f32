//! What the search remembers of each position that it searches, to do better in others.

use hpchess_rules::{Move, Position};

use super::{Search, node::Node, picker::Candidate, tuning::*};
use crate::{score::DECISIVE, strategy::Strategy, table::Entry};

impl<S: Strategy> Search<'_, S> {
    /// Marks a move that has just been searched by how it changed the evaluation. Most of a move's worth in these
    /// games is where it puts a piece, which its gain knows nothing of, and every move teaches this, not just the
    /// few that cut off.
    #[inline(always)]
    pub(super) fn learn_from_swing(&mut self, position: &Position, node: &Node, candidate: Candidate) {
        if let (Some(after), true) = (self.frames[node.ply + 1].eval, candidate.gain < BIG_GAIN) {
            let bonus = (SWING_BONUS * (-after - node.eval)).clamp(-MAX_SWING_BONUS, MAX_SWING_BONUS);
            self.history.reward(position, node.previous, candidate.mv, bonus);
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
        let bonus = cutoff_bonus(node.depth);
        self.frames[node.ply].killer = Some(mv);
        self.history.reward(position, node.previous, mv, bonus);
        for &failure in failures {
            self.history.reward(position, node.previous, failure, -bonus);
        }
    }

    /// Notes how far off the evaluation was, unless a fight explains that.
    #[inline(always)]
    pub(super) fn learn_from_value(&mut self, position: &Position, node: &Node, found: Entry) {
        let is_calm = !node.in_peril && found.mv.is_none_or(|mv| self.strategy.gain(position, mv) < BIG_GAIN);
        if is_calm && found.value.abs() < DECISIVE {
            self.corrections.learn(position, node.depth, found.refine(node.eval) - node.eval);
        }
    }
}
