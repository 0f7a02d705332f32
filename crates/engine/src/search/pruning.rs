//! Guesses at what need not be searched, or not in full. None of them ever claims a forced end.

use hpchess_rules::Position;

use super::{
    Search,
    node::{Node, search_node},
    picker::Candidate,
    tuning::*,
};
use crate::{
    score::{DECISIVE, Value},
    strategy::Strategy,
};

impl<S: Strategy> Search<'_, S> {
    /// A value of at least beta, if the position is so good that its moves need no search.
    #[inline(always)]
    pub(super) fn prune_node(&mut self, position: &Position, node: &Node, beta: Value) -> Option<Value> {
        if node.is_pv || node.in_peril || node.eval < beta || beta.abs() >= DECISIVE {
            return None;
        }
        if !self.strategy.can_wait(position) {
            return None;
        }
        let margin = S::FUTILITY_MARGIN * (node.depth - i32::from(node.improving));
        if node.depth <= REVERSE_FUTILITY_DEPTH && node.eval - margin >= beta {
            return Some((node.eval + beta) / 2);
        }
        if node.depth < NULL_MOVE_DEPTH || self.frames[node.ply].arrival.is_none() {
            return None;
        }
        let (passed, ply) = (position.swap_turn(), node.ply + 1);
        self.path.enter(ply, &passed, true);
        self.evaluator.pass(node.ply);
        self.frames[ply].arrival = None;
        let value = -search_node(
            self,
            &passed,
            ply,
            node.depth - 1 - null_move_reduction(node.depth),
            -beta,
            1 - beta,
        );
        (value >= beta).then_some(if value >= DECISIVE { beta } else { value })
    }

    /// The gain that a move must have to be worth searching, after `searched` others of which one does not lose.
    #[inline(always)]
    pub(super) fn required_gain(node: &Node, searched: u32, alpha: Value) -> Value {
        let mut gain = Value::MIN;
        if node.in_peril {
            return gain;
        }
        if node.depth <= FUTILITY_DEPTH && alpha < DECISIVE {
            gain = (alpha - node.eval - S::FUTILITY_MARGIN * (node.depth + 1)).min(BIG_GAIN);
        }
        if node.depth <= LATE_MOVE_DEPTH
            && searched >= late_move_count(node.depth, node.improving || node.is_pv)
        {
            gain = BIG_GAIN;
        }
        gain
    }

    /// The plies by which to shorten the first search of a move that comes after `searched` others.
    #[inline(always)]
    pub(super) fn reduction(&self, node: &Node, candidate: Candidate, searched: u32) -> i32 {
        if node.depth < REDUCTION_DEPTH || searched < 2 {
            return 0;
        }
        let plies = late_move_reduction(node.depth, searched) + i32::from(!node.improving)
            - i32::from(node.is_pv)
            - i32::from(node.in_peril)
            - i32::from(candidate.gain >= BIG_GAIN)
            - self.history.get(node.context, candidate.mv) / HISTORY_PER_PLY;
        plies.clamp(0, node.depth - 2)
    }
}
