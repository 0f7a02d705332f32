//! Principal variation search of one position.

use arrayvec::ArrayVec;
use hpchess_rules::{Move, Position};
use multiversion::multiversion;

use super::{Search, history::PieceTo, picker::Picker, quiescence::quiesce, tuning::UNKNOWN_NODE_DEPTH};
use crate::{
    score::{DECISIVE, INFINITE, Value, WIN},
    strategy::Strategy,
    table::{Bound, Entry},
};

/// How many of the moves that failed before a cutoff are marked down for it.
const MAX_FAILURES: usize = 24;

/// What is known of a position before its moves are searched.
pub(super) struct Node {
    pub(super) ply: usize,
    pub(super) depth: i32,
    pub(super) eval: Value,
    /// The evaluation, or the table's value where that is nearer the truth.
    pub(super) estimate: Value,
    pub(super) previous: PieceTo,
    /// Whether its exact value is wanted, and not just a bound.
    pub(super) is_pv: bool,
    /// Whether the king could be killed next move, which is check where there is such a rule.
    pub(super) in_peril: bool,
    /// Whether the evaluation has risen since this side's last turn.
    pub(super) improving: bool,
}

/// The position's value if that lies between `alpha` and `beta`, and otherwise a bound on it.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub(super) fn search_node<S: Strategy>(
    search: &mut Search<'_, S>,
    position: &Position,
    ply: usize,
    depth: i32,
    alpha: Value,
    beta: Value,
) -> Value {
    if let Some(value) = search.enter(position, ply) {
        return value;
    }
    // No end can come sooner than the next ply.
    let soonest_win = WIN - ply as Value - 1;
    if alpha >= soonest_win || beta <= -soonest_win {
        return if alpha >= soonest_win { soonest_win } else { -soonest_win };
    }

    let in_peril = search.strategy.is_king_in_peril(position);
    let depth = depth.max(0) + i32::from(in_peril && (ply as i32) < 2 * search.root_depth);
    if depth == 0 {
        return quiesce(search, position, ply, 0, alpha, beta);
    }

    let (key, is_pv) = (Search::<S>::table_key(position), beta - alpha > 1);
    let known = search.table.probe(key, ply);
    if let Some(entry) = known.filter(|entry| !is_pv && entry.depth >= depth && entry.settles(alpha, beta)) {
        return entry.value;
    }
    let hash_move = known.and_then(|entry| entry.mv);

    let eval = search.evaluate(position, ply);
    let node = Node {
        ply,
        depth: depth - i32::from(hash_move.is_none() && depth >= UNKNOWN_NODE_DEPTH),
        eval,
        estimate: known.map_or(eval, |entry| entry.refine(eval)),
        previous: search.frames[ply].arrival.unwrap_or_default(),
        is_pv,
        in_peril,
        improving: ply >= 2 && Some(eval) > search.frames[ply - 2].eval,
    };
    if let Some(value) = search.prune_node(position, &node, beta) {
        return value;
    }

    let found = search.search_moves(position, &node, hash_move, alpha, beta);
    if !search.budget.is_spent() {
        search.table.store(key, ply, Entry { mv: found.mv.or(hash_move), ..found });
        search.learn_from_value(position, &node, found);
    }
    found.value
}

impl<S: Strategy> Search<'_, S> {
    /// The best value among the moves, with the move that has it if it is above `alpha`.
    #[inline(always)]
    fn search_moves(
        &mut self,
        position: &Position,
        node: &Node,
        hash_move: Option<Move>,
        mut alpha: Value,
        beta: Value,
    ) -> Entry {
        let mut found = Entry { mv: None, value: -INFINITE, depth: node.depth, bound: Bound::Upper };
        let (mut searched, mut failures) = (0, ArrayVec::<Move, MAX_FAILURES>::new());
        let mut picker = Picker::all(self, node.ply, hash_move);
        let mut child = *position;
        loop {
            // Until some move is known not to lose, every move is looked at.
            let can_prune = found.value > -DECISIVE;
            if can_prune {
                picker.require(self.candidates, Self::required_gain(node, searched, alpha));
            }
            let Some(candidate) = picker.next(self, position) else { break };
            let mv = candidate.mv;
            if can_prune && (self.overlooks(mv) || Self::is_idle(position, node, mv)) {
                continue;
            }

            self.play(position, &mut child, node.ply, mv);
            let reduction = (searched > 0).then(|| self.reduction(position, node, candidate, searched));
            let value = self.search_child(&child, node.ply + 1, node.depth - 1, reduction, alpha, beta);
            if self.budget.is_spent() {
                break;
            }
            searched += 1;
            self.learn_from_swing(position, node, candidate);
            found.value = found.value.max(value);
            if value > alpha {
                (alpha, found.mv, found.bound) = (value, Some(mv), Bound::Exact);
                if node.is_pv {
                    self.extend_pv(node.ply, mv);
                }
            }
            if alpha >= beta {
                found.bound = Bound::Lower;
                self.learn_from_cutoff(position, node, mv, &failures);
                break;
            }
            failures.try_push(mv).ok();
        }
        picker.release(self.candidates);
        found
    }

    /// The value of a move to the side that made it. A first move has no `reduction`, and gets the whole
    /// window at once. Any other must first show, cheaply, that it beats `alpha`.
    #[inline(always)]
    pub(super) fn search_child(
        &mut self,
        child: &Position,
        ply: usize,
        depth: i32,
        reduction: Option<i32>,
        alpha: Value,
        beta: Value,
    ) -> Value {
        if let Some(reduction) = reduction {
            let mut value = -search_node(self, child, ply, depth - reduction, -alpha - 1, -alpha);
            if value > alpha && reduction > 0 {
                value = -search_node(self, child, ply, depth, -alpha - 1, -alpha);
            }
            if value <= alpha || beta - alpha == 1 {
                return value;
            }
        }
        -search_node(self, child, ply, depth, -beta, -alpha)
    }
}
