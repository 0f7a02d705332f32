//! Iterative-deepening alpha-beta, compiled once for each game.
//!
//! `root` deepens, `node` searches a position to a depth, and `quiescence` plays out the fights at the
//! horizon. The last two are also compiled for newer x86-64 processors, and all that they call is inlined.

mod evaluator;
mod fallibility;
mod history;
mod node;
mod path;
mod picker;
mod pruning;
mod quiescence;
mod root;
mod threads;
mod tuning;

use std::time::Instant;

use arrayvec::ArrayVec;
use evaluator::Evaluator;
use fallibility::Fallibility;
#[cfg(test)]
pub(crate) use fallibility::scramble;
use history::{Context, History};
use hpchess_rules::{Game, Move, Position, Rules};
use path::Path;
use picker::Candidate;
pub(crate) use threads::run;

use crate::{
    Request,
    budget::Budget,
    network::{
        Weights,
        accumulator::{Accumulator, Step},
    },
    score::{DRAW, MAX_EVAL, MAX_PLY, Value},
    strategy::Strategy,
    table::Table,
};

/// What all the threads of a search share.
#[derive(Clone, Copy)]
pub(crate) struct Task<'a> {
    pub(crate) game: &'a Game,
    pub(crate) request: &'a Request,
    pub(crate) started: Instant,
    pub(crate) table: &'a Table,
    pub(crate) network: Option<&'a Weights>,
}

/// What one thread keeps between searches: what it has learnt, and room that would be slow to make each time.
pub(crate) struct Memory {
    history: History,
    frames: Vec<Frame>,
    accumulators: Vec<Accumulator>,
    candidates: Vec<Candidate>,
}

impl Memory {
    pub(crate) fn new() -> Memory {
        Memory {
            history: History::new(),
            frames: vec![Frame::default(); MAX_PLY + 1],
            accumulators: vec![Accumulator::default(); MAX_PLY + 1],
            candidates: Vec::new(),
        }
    }

    pub(crate) fn clear(&mut self) {
        self.history.clear();
    }
}

/// One thread's search.
struct Search<'a, S> {
    strategy: S,
    table: &'a Table,
    history: &'a mut History,
    evaluator: Evaluator<'a>,
    budget: Budget<'a>,
    fallibility: Option<Fallibility>,
    path: Path,
    frames: &'a mut [Frame],
    /// The moves of every position on the path, on the heap so that a deep search needs little stack.
    candidates: &'a mut Vec<Candidate>,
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

impl<'a, S: Strategy> Search<'a, S> {
    fn new(task: Task<'a>, budget: Budget<'a>, memory: &'a mut Memory) -> Search<'a, S> {
        let Memory { history, frames, accumulators, candidates } = memory;
        frames.iter_mut().for_each(|frame| frame.killer = None);
        candidates.clear();
        Search {
            strategy: S::new(task.game.ruleset().numbers()),
            table: task.table,
            history,
            evaluator: Evaluator::new::<S>(task.network, accumulators, task.game.position()),
            budget,
            fallibility: Fallibility::new(task.request, task.game.position()),
            path: Path::new::<S>(task.game),
            frames,
            candidates,
            root_depth: 0,
            selective_depth: 0,
        }
    }

    /// Makes `child`, a copy of the position at `ply`, the position after a move.
    #[inline(always)]
    fn play(&mut self, position: &Position, child: &mut Position, ply: usize, mv: Move) {
        S::Rules::play_unchecked(child, mv);
        self.table.prefetch(Self::table_key(child));
        self.evaluator.advance::<S>(ply, Step { before: position, mv, after: child });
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
    fn evaluate(&self, position: &Position, ply: usize) -> Value {
        let error = self.fallibility.map_or(0, |fallibility| fallibility.misjudgement(position));
        (self.evaluator.evaluate(&self.strategy, position, ply) + error).clamp(-MAX_EVAL, MAX_EVAL)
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
