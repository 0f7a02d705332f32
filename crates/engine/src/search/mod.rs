//! Iterative-deepening alpha-beta, compiled once for each game.
//!
//! `root` deepens, `node` searches a position to a depth, and `quiescence` plays out the fights at the
//! horizon. The last two are also compiled for newer x86-64 processors, and all that they call is inlined.

mod fallibility;
mod history;
mod node;
mod path;
mod picker;
mod pruning;
mod quiescence;
mod root;
mod tuning;

use arrayvec::ArrayVec;
use fallibility::Fallibility;
use history::Context;
pub(crate) use history::History;
use hpchess_rules::{Game, Move, Position, Rules};
use path::Path;
use picker::Candidate;

use crate::{
    Analysis, Request,
    budget::Budget,
    score::{DRAW, MAX_EVAL, MAX_PLY, Value},
    strategy::Strategy,
    table::Table,
};

/// No position has more legal moves.
const MAX_MOVES: usize = 2800;

/// The state of one search.
struct Search<'a, S> {
    strategy: S,
    table: &'a mut Table,
    history: &'a mut History,
    budget: Budget,
    fallibility: Option<Fallibility>,
    path: Path,
    frames: Vec<Frame>,
    /// The moves of every position on the path, on the heap so that a deep search needs little stack.
    candidates: Vec<Candidate>,
    root_depth: i32,
    selective_depth: usize,
}

/// What the search keeps for one ply of its path.
#[derive(Clone, Default)]
struct Frame {
    /// The move that led here. A null move has none.
    arrival: Option<Move>,
    eval: Value,
    /// The last move to cut off at this ply.
    killer: Option<Move>,
    pv: ArrayVec<Move, MAX_PLY>,
}

/// Searches a game that is not over.
pub(crate) fn run<S: Strategy>(
    game: &Game,
    request: &Request,
    table: &mut Table,
    history: &mut History,
    progress: &mut dyn FnMut(&Analysis),
) -> Analysis {
    let mut search = Search {
        budget: Budget::start(request),
        strategy: S::new(game.ruleset().numbers()),
        table,
        history,
        fallibility: Fallibility::new(request, game.position()),
        path: Path::new::<S>(game),
        frames: vec![Frame::default(); MAX_PLY + 1],
        candidates: Vec::with_capacity(MAX_PLY * MAX_MOVES),
        root_depth: 0,
        selective_depth: 0,
    };
    root::deepen(&mut search, game.position(), request, progress)
}

impl<S: Strategy> Search<'_, S> {
    /// Makes `child`, a copy of the position at `ply`, the position after a move.
    #[inline(always)]
    fn play(&mut self, position: &Position, child: &mut Position, ply: usize, mv: Move) {
        S::Rules::play_unchecked(child, mv);
        self.path.enter(ply + 1, child, S::is_irreversible(position, child));
        self.frames[ply + 1].arrival = Some(mv);
    }

    /// Counts a node, and gives its value if the game, the path or the budget ends there.
    #[inline(always)]
    fn enter(&mut self, position: &Position, ply: usize) -> Option<Value> {
        self.frames[ply].pv.clear();
        if !self.budget.admit_node() {
            return Some(DRAW);
        }
        self.selective_depth = self.selective_depth.max(ply);
        self.path.ending::<S::Rules>(position, ply).or((ply == MAX_PLY).then_some(DRAW))
    }

    #[inline(always)]
    fn evaluate(&self, position: &Position) -> Value {
        let error = self.fallibility.map_or(0, |fallibility| fallibility.misjudgement(position));
        (self.strategy.evaluate(position) + error).clamp(-MAX_EVAL, MAX_EVAL)
    }

    #[inline(always)]
    fn overlooks(&self, mv: Move) -> bool {
        self.fallibility.is_some_and(|fallibility| fallibility.overlooks(mv))
    }

    #[inline(always)]
    fn context(&self, position: &Position, ply: usize) -> Context {
        Context::new(position.turn(), self.frames[ply].arrival)
    }

    /// The position's key in the table. Where the counter matters, the same board with another count is
    /// another position.
    #[inline(always)]
    fn table_key(position: &Position) -> u64 {
        let matters = S::Rules::counter_limit(position).is_some() || S::minds_counter(position);
        let counter = if matters { position.counter() } else { 0 };
        position.key() ^ u64::from(counter).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }

    /// Makes the best line at `ply` this move, followed by the line just found for it.
    fn extend_pv(&mut self, ply: usize, mv: Move) {
        let [frame, next] = &mut self.frames[ply..ply + 2] else { unreachable!() };
        frame.pv.clear();
        frame.pv.push(mv);
        frame.pv.extend(next.pv.iter().copied());
    }
}
