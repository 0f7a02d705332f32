//! Principal variation search of one position.

use arrayvec::ArrayVec;
use hpchess_rules::{Move, Position};
use multiversion::multiversion;

use super::{Search, picker::Picker, quiescence::quiesce};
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
    /// Whether its exact value is wanted, and not just a bound.
    pub(super) is_pv: bool,
    /// Whether one of its moves is expected to reach beta.
    pub(super) should_cut: bool,
    /// Whether the king could be killed next move, which is check where there is such a rule.
    pub(super) in_peril: bool,
    /// Whether the evaluation has risen since this side's last turn.
    pub(super) improving: bool,
}

/// How a move is searched.
#[derive(Clone, Copy)]
pub(super) enum Attempt {
    /// With the whole window at once.
    First { should_cut: bool },
    /// It must first show, cheaply, that it beats alpha.
    Later { reduction: i32 },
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
    should_cut: bool,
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
    let depth = depth.max(0)
        + i32::from(in_peril && (ply as i32) < 2 * search.root_depth) * search.tuning.peril_extension;
    if depth == 0 {
        return quiesce(search, position, ply, 0, alpha, beta);
    }

    let (key, is_pv) = (Search::<S>::table_key(position), beta - alpha > 1);
    // Evaluating first gives the table's slot time to arrive. A position that the table settles has been evaluated before.
    let eval = search.evaluate(position, ply);
    let known = search.table.probe(key, ply);
    if let Some(entry) = known.filter(|entry| !is_pv && entry.depth >= depth && entry.settles(alpha, beta)) {
        return entry.value;
    }
    let hash_move = known.and_then(|entry| entry.mv);

    let node = Node {
        ply,
        depth: depth - i32::from(hash_move.is_none() && depth >= search.tuning.unknown_node_depth),
        eval,
        estimate: known.map_or(eval, |entry| entry.refine(eval)),
        is_pv,
        should_cut,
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
        let mut picker = Picker::new(self, node, hash_move);
        let mut child = *position;
        loop {
            // Until some move is known not to lose, every move is looked at.
            let can_prune = found.value > -DECISIVE;
            if can_prune {
                picker.require(self, node, self.required_gain(node, searched, alpha));
            }
            let Some(candidate) = picker.next(self, position, node) else { break };
            let mv = candidate.mv;
            if can_prune && (self.overlooks(position, mv) || self.is_idle(position, node, mv)) {
                continue;
            }

            self.play(position, &mut child, node.ply, mv);
            let attempt = match searched {
                0 => Attempt::First { should_cut: !(node.is_pv || node.should_cut) },
                _ => Attempt::Later { reduction: self.reduction(position, node, candidate, searched) },
            };
            let value = self.search_child(&child, node.ply + 1, node.depth - 1, attempt, alpha, beta);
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
        found
    }

    /// The value of a move to the side that made it.
    #[inline(always)]
    pub(super) fn search_child(
        &mut self,
        child: &Position,
        ply: usize,
        depth: i32,
        attempt: Attempt,
        alpha: Value,
        beta: Value,
    ) -> Value {
        let reduction = match attempt {
            Attempt::First { should_cut } => {
                return -search_node(self, child, ply, depth, -beta, -alpha, should_cut);
            }
            Attempt::Later { reduction } => reduction,
        };
        let mut value = -search_node(self, child, ply, depth - reduction, -alpha - 1, -alpha, true);
        if value > alpha && reduction > 0 {
            value = -search_node(self, child, ply, depth, -alpha - 1, -alpha, false);
        }
        if value > alpha && beta - alpha > 1 {
            value = -search_node(self, child, ply, depth, -beta, -alpha, false);
        }
        value
    }
}
