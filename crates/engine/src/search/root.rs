//! The root: which moves are considered, and the loop that searches them deeper and deeper.

use std::cmp::Reverse;

use hpchess_rules::{Move, Position, Rules};

use super::{
    Search,
    fallibility::{is_reckless, scramble},
    node::Attempt,
    tuning::*,
};
use crate::{
    Analysis, Line, Request, Score,
    score::{DECISIVE, INFINITE, Value, WIN},
    strategy::{Strategy, is_perverse},
};

#[derive(Clone)]
struct RootMove {
    /// It starts with the move itself.
    pv: Vec<Move>,
    value: Value,
    /// What is taken off its value for going back to an earlier position.
    staleness: Value,
    /// What has been spent on it.
    nodes: u64,
}

pub(super) fn deepen<S: Strategy>(
    search: &mut Search<'_, S>,
    root: &Position,
    request: &Request,
    progress: &mut dyn FnMut(&Analysis),
) -> Analysis {
    search.evaluate(root, 0);
    let mut moves = search.root_moves(root, request);
    let lines = moves.len().min(request.extra_lines.saturating_add(1));
    let mut best = moves[..lines].to_vec();
    let (mut depth, mut stability, mut pace) = (0, 0, 100);

    while search.budget.allows_depth(depth + 1, pace) {
        search.root_depth = depth as i32 + 1;
        for line in 0..lines {
            search.aspire(root, &mut moves[line..]);
        }
        if search.budget.is_spent() {
            // A move leads only once it has beaten the old one at the new depth. Several lines must be of
            // one depth to be compared.
            if lines == 1 {
                best = moves[..1].to_vec();
            }
            break;
        }
        moves[..lines].sort_by_key(|line| Reverse(line.value));
        stability = if moves[0].pv[0] == best[0].pv[0] { stability + 1 } else { 0 };
        pace = search.pace(&moves[0], stability, best[0].value);
        (best, depth) = (moves[..lines].to_vec(), depth + 1);
        progress(&search.analysis(&best, depth));

        let is_proved = best.iter().all(|line| WIN - line.value.abs() + PROOF_MARGIN <= search.root_depth);
        if is_proved && search.budget.is_timed() || moves.len() == 1 && search.budget.has_clock() {
            break;
        }
    }
    search.analysis(&best, depth)
}

impl<S: Strategy> Search<'_, S> {
    /// The moves to choose among, best first at a glance, so that there is an answer before any search.
    fn root_moves(&mut self, root: &Position, request: &Request) -> Vec<RootMove> {
        let mut legal = root.legal_moves().to_vec();
        if !narrow(&mut legal, |mv| request.search_moves.contains(mv)) {
            legal.retain(|&mv| !S::is_redundant(root, mv));
        }
        let mut moves: Vec<RootMove> = legal.into_iter().map(|mv| self.glance(root, mv)).collect();
        if let Some(fallibility) = self.fallibility.filter(|it| it.oversight() > 0) {
            narrow(&mut moves, |line| line.value > -DECISIVE);
            narrow(&mut moves, |line| !is_perverse(root, line.pv[0]));
            narrow(&mut moves, |line| line.value >= DECISIVE || !is_reckless(root, line.pv[0]));
            // It always thinks of something.
            let salience = |line: &RootMove| fallibility.salience(root, line.pv[0]);
            let least = moves.iter().map(salience).max().unwrap_or(0).min(fallibility.oversight());
            moves.retain(|line| line.value >= DECISIVE || salience(line) >= least);
        }
        let lot = |mv: Move| scramble(scramble(request.seed) ^ u64::from(mv.to_bits()));
        moves.sort_by_key(|line| (Reverse(line.value), lot(line.pv[0])));
        moves
    }

    #[inline(never)]
    fn play_at_root(&mut self, root: &Position, child: &mut Position, mv: Move) {
        self.play(root, child, 0, mv);
    }

    fn glance(&mut self, root: &Position, mv: Move) -> RootMove {
        let mut child = *root;
        self.play_at_root(root, &mut child, mv);
        let value = -self.path.ending::<S::Rules>(&child, 1).unwrap_or_else(|| self.evaluate(&child, 1));
        let is_endless = !root.numbers().has_repetition() && S::Rules::counter_limit(&child).is_none();
        let repeats = if is_endless { self.path.past.occurrences(&child).min(MAX_STALE_REPEATS) } else { 0 };
        RootMove { pv: vec![mv], value, staleness: STALENESS * repeats as Value, nodes: 0 }
    }

    /// Brings the best of `moves` to the front, in a window that starts narrow and widens until it holds.
    fn aspire(&mut self, root: &Position, moves: &mut [RootMove]) {
        let expected = moves[0].value;
        let is_steady = self.root_depth >= ASPIRATION_DEPTH && expected.abs() < DECISIVE;
        let mut margin = if is_steady { self.tuning.aspiration_window } else { 2 * INFINITE };
        let (mut alpha, mut beta) = ((expected - margin).max(-INFINITE), (expected + margin).min(INFINITE));
        while !self.budget.is_spent() {
            let value = self.search_root(root, moves, alpha, beta);
            margin *= 2;
            if value <= alpha {
                alpha = (value - margin).max(-INFINITE);
            } else if value >= beta {
                beta = (value + margin).min(INFINITE);
            } else {
                return;
            }
        }
    }

    fn search_root(
        &mut self,
        root: &Position,
        moves: &mut [RootMove],
        mut alpha: Value,
        beta: Value,
    ) -> Value {
        let (depth, mut best) = (self.root_depth, -INFINITE);
        for index in 0..moves.len() {
            let (mv, staleness) = (moves[index].pv[0], moves[index].staleness);
            let mut child = *root;
            self.play_at_root(root, &mut child, mv);
            let (attempt, nodes_before) = (self.root_attempt(index, alpha), self.budget.own_nodes());
            let (low, high) = (shift_estimate(alpha, staleness), shift_estimate(beta, staleness));
            let value =
                shift_estimate(self.search_child(&child, 1, depth - 1, attempt, low, high), -staleness);
            moves[index].nodes += self.budget.own_nodes() - nodes_before;
            if self.budget.is_spent() {
                break;
            }
            best = best.max(value);
            if value > alpha {
                alpha = value;
                self.extend_pv(0, mv);
                (moves[index].pv, moves[index].value) = (self.frames[0].pv.to_vec(), value);
                moves[..=index].rotate_right(1);
            }
            if alpha >= beta {
                break;
            }
        }
        best
    }

    fn root_attempt(&self, index: usize, alpha: Value) -> Attempt {
        if index == 0 {
            return Attempt::First { should_cut: false };
        }
        let usual =
            self.tuning.late_move_reduction(self.root_depth, index as u32) / if alpha > ROUT { 2 } else { 1 };
        Attempt::Later {
            reduction: (usual * self.tuning.root_reduction / WHOLE / PLY).min(self.root_depth - 1),
        }
    }

    /// The percentage of a move's time within which to begin another depth, when the last `stability` depths kept the
    /// best move.
    fn pace(&self, best: &RootMove, stability: u32, earlier_value: Value) -> u32 {
        let tuning = &self.tuning;
        let elsewhere = 100 - (100 * best.nodes / self.budget.own_nodes().max(1)) as i32;
        let fall = (earlier_value - best.value).clamp(0, 100);
        let unease = (tuning.doubtful_pace * elsewhere + tuning.anxious_pace * fall) / 100;
        (tuning.settled_pace + (tuning.fickle_pace >> stability.min(8)) + unease) as u32
    }

    fn analysis(&mut self, best: &[RootMove], depth: u32) -> Analysis {
        // Staleness steers the choice, but is no part of the position's worth.
        let score = |value| Score::from_value(shift_estimate(value, best[0].staleness));
        let line = |line: &RootMove| Line { score: score(line.value), pv: line.pv.clone() };
        Analysis {
            lines: best.iter().map(line).collect(),
            depth,
            selective_depth: self.selective_depth as u32,
            nodes: self.budget.count_nodes(),
            elapsed: self.budget.elapsed(),
            table_use: self.table.thousandths_used(),
        }
    }
}

/// Keeps the items that pass a test, unless none does. Tells whether any did.
fn narrow<T>(items: &mut Vec<T>, keep: impl Fn(&T) -> bool) -> bool {
    let any = items.iter().any(&keep);
    if any {
        items.retain(keep);
    }
    any
}

/// Adds to a value, unless it is a forced end.
fn shift_estimate(value: Value, by: Value) -> Value {
    if value.abs() >= DECISIVE { value } else { (value + by).clamp(1 - DECISIVE, DECISIVE - 1) }
}
