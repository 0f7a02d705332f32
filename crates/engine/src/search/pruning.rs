//! Guesses at what need not be searched, or not in full. None of them ever claims a forced end.

use hpchess_rules::{Move, Position};

use super::{
    Search,
    node::{Node, search_node},
    picker::Candidate,
    quiescence::quiesce,
    tuning::*,
};
use crate::{
    score::{DECISIVE, Value},
    strategy::Strategy,
};

impl<S: Strategy> Search<'_, S> {
    /// A bound on the position's value, if it is so far from a null window that its moves need no search.
    #[inline(always)]
    pub(super) fn prune_node(&mut self, position: &Position, node: &Node, beta: Value) -> Option<Value> {
        if node.is_pv || node.in_peril || !(-ROUT..DECISIVE).contains(&beta) {
            None
        } else if node.estimate < beta {
            self.razor(position, node, beta)
        } else if self.strategy.can_wait(position) {
            Self::reverse_futility(node, beta).or_else(
                #[inline(always)]
                || self.null_move(position, node, beta),
            )
        } else {
            None
        }
    }

    /// Far below beta, only a fight can help.
    #[inline(always)]
    fn razor(&mut self, position: &Position, node: &Node, beta: Value) -> Option<Value> {
        if node.depth > RAZOR_DEPTH || node.estimate + RAZOR_MARGIN * node.depth >= beta {
            return None;
        }
        Some(quiesce(self, position, node.ply, 0, beta - 1, beta)).filter(|&value| value < beta)
    }

    #[inline(always)]
    fn reverse_futility(node: &Node, beta: Value) -> Option<Value> {
        let margin = S::STYLE.reverse_futility.at(node.depth - i32::from(node.improving));
        (node.depth <= REVERSE_FUTILITY_DEPTH && node.estimate - margin >= beta)
            .then_some((node.estimate + beta) / 2)
    }

    #[inline(always)]
    fn null_move(&mut self, position: &Position, node: &Node, beta: Value) -> Option<Value> {
        if node.depth < NULL_MOVE_DEPTH || self.frames[node.ply].arrival.is_none() {
            return None;
        }
        let (passed, depth) =
            (self.pass(position, node.ply), node.depth - 1 - null_move_reduction(node.depth));
        let mut value = -search_node(self, &passed, node.ply + 1, depth, -beta, 1 - beta);
        if value >= beta && S::STYLE.verification_depth.is_some_and(|least| node.depth >= least) {
            // With no arrival, the position allows no null move.
            let arrival = self.frames[node.ply].arrival.take();
            value = search_node(self, position, node.ply, depth, beta - 1, beta);
            self.frames[node.ply].arrival = arrival;
        }
        (value >= beta).then_some(if value >= DECISIVE { beta } else { value })
    }

    /// The gain that a move must have to be worth searching, after `searched` others of which one does not lose.
    #[inline(always)]
    pub(super) fn required_gain(node: &Node, searched: u32, alpha: Value) -> Value {
        let is_late = searched >= S::early_moves(node.depth as u32, node.improving || node.is_pv);
        if node.in_peril || alpha > ROUT && node.depth >= ROUT_DEPTH {
            Value::MIN
        } else if is_late && node.depth <= LATE_MOVE_DEPTH {
            BIG_GAIN
        } else if node.depth <= FUTILITY_DEPTH && alpha < DECISIVE {
            (alpha - node.eval - S::STYLE.futility.at(node.depth)).min(BIG_GAIN)
        } else {
            Value::MIN
        }
    }

    #[inline(always)]
    pub(super) fn is_idle(position: &Position, node: &Node, mv: Move) -> bool {
        !node.in_peril && node.depth <= IDLE_DEPTH && node.eval <= ROUT && S::is_idle(position, mv)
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
        if node.depth < REDUCTION_DEPTH || searched < 2 {
            return 0;
        }
        let whole_plies = i32::from(!node.improving)
            - i32::from(node.is_pv)
            - i32::from(node.in_peril)
            - i32::from(candidate.gain >= BIG_GAIN);
        let history = self.history.get(position, node.previous, candidate.mv);
        let parts =
            late_move_reduction(node.depth, searched) + whole_plies * PLY - history * PLY / HISTORY_PER_PLY;
        (parts / PLY).clamp(0, node.depth - 2)
    }
}
