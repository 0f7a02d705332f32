//! Guesses at what need not be searched, or not in full. None of them ever claims a forced end.

use hpchess_rules::{Move, Position};

use super::{
    Search,
    candidates::Candidate,
    node::{Node, search_node},
    tuning::*,
};
use crate::{
    score::{DECISIVE, Value},
    strategy::{NullMove, Strategy},
};

impl<S: Strategy> Search<'_, S> {
    /// A bound on the position's value, if it is so far above a null window that its moves need no search.
    #[inline(always)]
    pub(super) fn prune_node(&mut self, position: &Position, node: &Node, beta: Value) -> Option<Value> {
        let is_ahead = node.estimate >= beta && (-ROUT..DECISIVE).contains(&beta);
        if node.is_pv || node.in_peril || !is_ahead || !self.strategy.can_wait(position) {
            return None;
        }
        self.reverse_futility(node, beta).or_else(
            #[inline(always)]
            || self.null_move(position, node, beta),
        )
    }

    #[inline(always)]
    fn reverse_futility(&self, node: &Node, beta: Value) -> Option<Value> {
        let (tuning, plies) = (&self.tuning, node.depth - i32::from(node.improving));
        let margin = tuning.reverse_futility_base + tuning.reverse_futility_per_ply * plies;
        (node.depth <= tuning.reverse_futility_depth && node.estimate - margin >= beta)
            .then_some((node.estimate + beta) / 2)
    }

    #[inline(always)]
    fn null_move(&mut self, position: &Position, node: &Node, beta: Value) -> Option<Value> {
        let tuning = &self.tuning;
        let is_due = S::NULL_MOVE != NullMove::Untried && node.depth >= tuning.null_move_depth;
        if !is_due || self.frames[node.ply].arrival.is_none() {
            return None;
        }
        let reduction = tuning.null_move_base
            + tuning.null_move_per_ply * node.depth
            + tuning.null_move_per_pawn * (node.estimate - beta).min(400) / 100;
        let (passed, depth) = (self.pass(position, node.ply), node.depth - 1 - reduction / PLY);
        let mut value = -search_node(self, &passed, node.ply + 1, depth, -beta, 1 - beta, false);
        if value >= beta && matches!(S::NULL_MOVE, NullMove::VerifiedFrom(least) if node.depth >= least) {
            // With no arrival, the position allows no null move.
            let arrival = self.frames[node.ply].arrival.take();
            value = search_node(self, position, node.ply, depth, beta - 1, beta, false);
            self.frames[node.ply].arrival = arrival;
        }
        (value >= beta).then_some(if value >= DECISIVE { beta } else { value })
    }

    /// The gain that a move must have to be worth searching, after `searched` others of which one does not lose.
    #[inline(always)]
    pub(super) fn required_gain(&self, node: &Node, searched: u32, alpha: Value) -> Value {
        let (tuning, depth) = (&self.tuning, node.depth);
        let early_moves = if node.improving || node.is_pv {
            tuning.hopeful_moves + tuning.hopeful_moves_growth * depth * depth
        } else {
            tuning.early_moves + tuning.early_moves_growth * depth * depth
        };
        if node.in_peril || alpha > ROUT && depth >= ROUT_DEPTH {
            Value::MIN
        } else if searched as i32 >= early_moves / WHOLE && depth <= tuning.late_move_depth {
            tuning.big_gain
        } else if depth <= tuning.futility_depth && alpha < DECISIVE {
            (alpha - node.eval - tuning.futility_base - tuning.futility_per_ply * depth).min(tuning.big_gain)
        } else {
            Value::MIN
        }
    }

    #[inline(always)]
    pub(super) fn is_idle(&self, position: &Position, node: &Node, mv: Move) -> bool {
        !node.in_peril
            && node.depth <= self.tuning.idle_depth
            && node.eval <= ROUT
            && S::is_idle(position, mv)
    }

    /// The plies by which to shorten the first search of a move that comes after `searched` others.
    #[inline(always)]
    pub(super) fn reduction(
        &self,
        position: &Position,
        node: &Node,
        candidate: Candidate,
        searched: u32,
    ) -> i32 {
        let tuning = &self.tuning;
        if node.depth < tuning.reduction_depth || searched < 2 {
            return 0;
        }
        let parts = tuning.late_move_reduction(node.depth, searched)
            + tuning.reduction_if_worse * i32::from(!node.improving)
            + tuning.reduction_if_cutting * i32::from(node.should_cut)
            - tuning.relief_on_pv * i32::from(node.is_pv)
            - tuning.relief_in_peril * i32::from(node.in_peril)
            - tuning.relief_for_gain * i32::from(candidate.gain >= tuning.big_gain)
            - tuning.relief_for_history * self.history.get(tuning, position, candidate.mv) / 4096;
        if node.eval > ROUT {
            return (parts / PLY / 2).clamp(0, node.depth - 2);
        }
        (parts / PLY).clamp(0, node.depth + 1 - tuning.reduction_depth)
    }
}
