//! Endings that are solved rather than searched: two `kings`, the hunt of a `lone` king, and the `siege` that never ends.

mod combat;
mod king_set;
mod kings;
mod lone;
mod siege;
mod symmetry;

use std::{cmp::Ordering, sync::atomic::AtomicU64};

use hpchess_rules::{Color, Game, Move, Numbers, Position, Retaliation, Variant};
#[cfg(test)]
pub(crate) use kings::Solver;
use lone::LoneSolver;
pub(crate) use lone::Verdict;
pub use siege::{Finding, defend};

use crate::{Analysis, Request, Score, budget::Budget, time::Instant};

/// A search with fewer nodes than this is meant to be quicker than solving an ending of three pieces is.
const NODES_TO_SOLVE: u64 = 10_000;
/// Two officers take seconds to solve, and a search mostly wins with them. So it is first given this many quiet plies.
const PLIES_TO_SOLVE_PAIR: u32 = 12;
/// What a win that is too long to count is said to be worth.
const SOLVED_WIN: i32 = 2000;
/// The most that a proof of deadlock may have, for each side.
const MAX_SIEGE_BYTES: usize = 100 << 20;

/// What has been solved. It is exact, so it cannot mislead a later search.
#[derive(Default)]
pub(crate) struct Endings {
    kings: kings::Solver,
    lone: LoneSolver,
}

impl Endings {
    /// The exact analysis of a game that is not over, or `None` if the search must answer instead.
    pub(crate) fn analyse(&mut self, game: &Game, request: &Request, started: Instant) -> Option<Analysis> {
        kings::analyse(&mut self.kings, game, request, started)
    }

    /// The moves that the search must choose among, if the ending is solved and the request leaves the choice open.
    pub(crate) fn judge(&mut self, game: &Game, request: &Request, started: Instant) -> Option<Verdict> {
        self.lone.age();
        let (root, no_nodes) = (game.position(), AtomicU64::new(0));
        let budget = Budget::start(request, started, &no_nodes);
        let is_open = request.search_moves.is_empty() && request.extra_lines == 0;
        let is_thorough = request.effort.unwrap_or(u64::MAX).min(budget.max_nodes()) >= NODES_TO_SOLVE;
        let is_due = root.occupied().count() == 3
            || root.counter() >= PLIES_TO_SOLVE_PAIR && request.strength.handicap().is_none();
        (is_open && is_thorough && is_due).then(|| self.lone.judge(root, &|| budget.allows_solving()))?
    }

    pub(crate) fn is_deadlock(&mut self, game: &Game, request: &Request) -> bool {
        let (root, no_nodes) = (game.position(), AtomicU64::new(0));
        if !can_stall(root.numbers()) || root.has_only_kings() || game.outcome().is_some() {
            return false;
        }
        let budget = Budget::start(request, Instant::now(), &no_nodes);
        if let Some(verdict) = self.lone.judge(root, &|| !budget.is_interrupted()) {
            return verdict.result == Ordering::Equal;
        }
        let may_go_on = |bytes| bytes <= MAX_SIEGE_BYTES && !budget.is_interrupted();
        Color::ALL.into_iter().all(|defender| defend(root, defender, &may_go_on) == Finding::Held)
    }
}

impl Verdict {
    /// Brings a search's estimate into line.
    pub(crate) fn correct(&self, mut analysis: Analysis) -> Analysis {
        if let Score::Centipawns(value) = &mut analysis.lines[0].score {
            *value = self.result as i32 * SOLVED_WIN.max(value.abs());
        }
        analysis
    }
}

/// Whether these are rules of BattleChess under which a game may never end, and the stand's result is known.
pub fn can_stall(numbers: &Numbers) -> bool {
    numbers.specialised() == Some(Variant::Battle)
        && numbers.retaliation() == Retaliation::Always
        && numbers.quiet_limit().is_none()
}

fn after(position: &Position, mv: Move) -> Position {
    let mut next = *position;
    next.play_unchecked(mv);
    next
}
