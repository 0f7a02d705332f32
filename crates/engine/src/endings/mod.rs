//! Endings that are solved rather than searched: two `kings`, a `lone` officer, and the `siege` that never ends.

mod kings;
mod lone;
mod siege;

use std::{cmp::Ordering, sync::atomic::AtomicU64};

use hpchess_rules::{Color, Game, Move, Numbers, Position, Retaliation, Variant};
#[cfg(test)]
pub(crate) use kings::Solver;
use lone::LoneSolver;
pub(crate) use lone::Verdict;
pub use siege::{Finding, defend};

use crate::{Analysis, Request, Score, budget::Budget, time::Instant};

/// A search with fewer nodes than this is meant to be quicker than solving a lone officer's ending is.
const NODES_TO_SOLVE: u64 = 10_000;
/// What a win that is too long to count is said to be worth.
const SOLVED_WIN: i32 = 2000;
/// The most that a proof of deadlock may have, for each side.
const MAX_SIEGE_STATES: usize = 100_000;

/// What has been solved. It is exact, so it cannot mislead a later search, and is never cleared.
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
        let no_nodes = AtomicU64::new(0);
        let budget = Budget::start(request, started, &no_nodes);
        let is_open = request.search_moves.is_empty() && request.extra_lines == 0;
        (is_open
            && budget.max_nodes() >= NODES_TO_SOLVE
            && request.effort.is_none_or(|it| it >= NODES_TO_SOLVE))
        .then(|| self.lone.judge(game.ruleset(), game.position(), &|| budget.allows_solving()))?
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

/// Whether it can be proved that neither side can force a win, in a game that no rule would then end.
///
/// That is BattleChess with no limit on quiet moves, and any numbers. `false` proves nothing: a proof may be too large, or
/// outlast the request's time or its stop. With neither, it takes up to a few seconds and 50 MB.
///
/// ```
/// use hpchess_engine::{Request, is_deadlock};
/// use hpchess_rules::{Game, Ruleset, Variant};
///
/// let game = Game::from_fen(Ruleset::builtin(Variant::Battle), "8/8/8/4k(7)3/8/8/8/1N2K(7)3 w")?;
/// assert!(is_deadlock(&game, &Request::default()));
/// # Ok::<(), hpchess_rules::FenError>(())
/// ```
pub fn is_deadlock(game: &Game, request: &Request) -> bool {
    let (root, no_nodes) = (game.position(), AtomicU64::new(0));
    if !can_stall(root.numbers()) || root.has_only_kings() || game.outcome().is_some() {
        return false;
    }
    let budget = Budget::start(request, Instant::now(), &no_nodes);
    if let Some(verdict) = LoneSolver::default().judge(game.ruleset(), root, &|| !budget.is_interrupted()) {
        return verdict.result == Ordering::Equal;
    }
    let may_go_on = |states| states <= MAX_SIEGE_STATES && !budget.is_interrupted();
    Color::ALL.into_iter().all(|defender| defend(root, defender, &may_go_on) == Finding::Held)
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
