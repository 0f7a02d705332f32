//! Perfect play with two lone kings, solved when it is first needed.
//!
//! Such a position is a `placement` (where the kings stand) at a `stage` (their HP and the counter). Where a
//! move leads on the board does not depend on the stage, and what it does to the stage depends only on its
//! kind. So the rules are asked once for each placement and once for each stage, not for every pair of them,
//! and the `solver` works out all the placements of a stage together.

mod placement;
mod solver;
mod stage;
mod worth;

use std::{cmp::Reverse, iter, sync::atomic::AtomicU64};

use crate::time::Instant;
use hpchess_rules::{Game, Move, Position};
pub(crate) use solver::Solver;
use worth::Worth;

use super::after;
use crate::{
    Analysis, Line, Request,
    budget::Budget,
    strategy::{Strategy, code, with_strategy},
};

/// The exact analysis of a game that is not over, or `None` if the search must answer instead.
pub(crate) fn analyse(
    solver: &mut Solver,
    game: &Game,
    request: &Request,
    started: Instant,
) -> Option<Analysis> {
    let root = game.position();
    // Under other rules the kings may differ, or go further than a step.
    if !root.has_only_kings()
        || root.numbers().specialised().is_none()
        || request.strength.handicap().is_some()
    {
        return None;
    }
    let no_nodes = AtomicU64::new(0);
    let budget = Budget::start(request, started, &no_nodes);
    if !solver.solve(game.ruleset(), root, || budget.allows_solving()) {
        return None;
    }

    let mut moves = root_moves(root, request);
    moves.sort_by_cached_key(|&mv| Reverse(worth_of_move(solver, root, mv)));
    moves.truncate(request.extra_lines.saturating_add(1));
    let lines: Vec<Line> = moves.into_iter().map(|mv| line(solver, root, mv)).collect();
    let lengths = || lines.iter().map(|line| line.pv.len());
    Some(Analysis {
        // No depth could say more.
        depth: budget.max_depth(),
        selective_depth: lengths().max().unwrap_or(0) as u32,
        // The work of solving is left out: it depends on earlier searches, and the count must repeat.
        nodes: budget.max_nodes().min(lengths().sum::<usize>() as u64),
        elapsed: budget.elapsed(),
        table_use: 0,
        lines,
    })
}

/// The moves that the search would choose among, in an order that the seed decides.
fn root_moves(root: &Position, request: &Request) -> Vec<Move> {
    let mut moves = root.legal_moves().to_vec();
    if moves.iter().any(|mv| request.search_moves.contains(mv)) {
        moves.retain(|mv| request.search_moves.contains(mv));
    } else {
        moves.retain(|&mv| !with_strategy!(code(root.numbers()), S => S::is_redundant(root, mv)));
    }
    let first = request.seed % moves.len() as u64;
    moves.rotate_left(first as usize);
    moves
}

/// A move, and the best play after it to the end of the game.
fn line(solver: &Solver, root: &Position, first: Move) -> Line {
    let mut position = *root;
    let reply = |&mv: &Move| {
        position.play_unchecked(mv);
        let best =
            || position.legal_moves().into_iter().max_by_key(|&mv| worth_of_move(solver, &position, mv));
        position.outcome().is_none().then(best).flatten()
    };
    Line {
        score: worth_of_move(solver, root, first).score(),
        pv: iter::successors(Some(first), reply).collect(),
    }
}

fn worth_of_move(solver: &Solver, position: &Position, mv: Move) -> Worth {
    solver.worth(&after(position, mv)).a_ply_earlier()
}
