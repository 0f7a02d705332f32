//! Iterative-deepening alpha-beta, compiled once for each game.
//!
//! `root` deepens, `node` searches a position to a depth, and `quiescence` plays out the fights at the
//! horizon. The last two are also compiled for newer x86-64 processors, and all that they call is inlined.

mod candidates;
mod correction;
mod evaluator;
mod fallibility;
mod history;
mod learning;
mod node;
mod past;
mod path;
mod picker;
mod pruning;
mod quiescence;
mod root;
mod threads;
mod tuning;

use std::{any::Any, sync::Arc};

use crate::time::Instant;
use arrayvec::ArrayVec;
use candidates::Candidates;
use correction::Corrections;
use evaluator::Evaluator;
use fallibility::Fallibility;
#[cfg(test)]
pub(crate) use fallibility::scramble;
use history::{History, PieceTo};
use hpchess_rules::{Game, Move, Numbers, Position, Rules};
pub(crate) use past::Past;
use path::Path;
pub(crate) use threads::run;
pub use tuning::{Dial, Tuning};

use crate::{
    Request,
    budget::Budget,
    network::{Weights, accumulator::Step},
    score::{DRAW, MAX_EVAL, MAX_PLY, Value},
    strategy::Strategy,
    table::Table,
};

/// What all the threads of a search share.
#[derive(Clone, Copy)]
pub(crate) struct Task<'a> {
    pub(crate) game: &'a Game,
    pub(crate) past: &'a Past,
    pub(crate) request: &'a Request,
    pub(crate) started: Instant,
    pub(crate) table: &'a Table,
    pub(crate) network: Option<&'a Arc<Weights>>,
}

/// What one thread keeps between searches: what it has learnt, and room that would be slow to make each time.
pub(crate) struct Memory {
    /// The last search's, and the numbers that it was worked out from.
    strategy: Option<(Numbers, Box<dyn Any + Send>)>,
    history: History,
    corrections: Corrections,
    frames: Vec<Frame>,
    evaluator: Evaluator,
}

impl Memory {
    pub(crate) fn new() -> Memory {
        Memory {
            strategy: None,
            history: History::new(),
            corrections: Corrections::new(),
            frames: vec![Frame::default(); MAX_PLY + 1],
            evaluator: Evaluator::new(),
        }
    }

    pub(crate) fn clear(&mut self) {
        self.history.clear();
        self.corrections.clear();
    }
}

/// One thread's search.
struct Search<'a, S> {
    strategy: &'a S,
    tuning: Tuning,
    table: &'a Table,
    history: &'a mut History,
    corrections: &'a mut Corrections,
    evaluator: &'a mut Evaluator,
    budget: Budget<'a>,
    fallibility: Option<Fallibility>,
    path: Path<'a>,
    frames: &'a mut [Frame],
    root_depth: i32,
    selective_depth: usize,
}

/// What the search keeps for one ply of its path.
#[derive(Clone, Default)]
struct Frame {
    /// What led here. The root and a null move have none.
    arrival: Option<PieceTo>,
    /// Once it has been needed.
    eval: Option<Value>,
    /// The last move to cut off at this ply.
    killer: Option<Move>,
    /// On the heap, so that a deep search needs little stack.
    candidates: Candidates,
    pv: ArrayVec<Move, MAX_PLY>,
}

impl<'a, S: Strategy> Search<'a, S> {
    fn new(task: Task<'a>, budget: Budget<'a>, memory: &'a mut Memory) -> Search<'a, S> {
        let Memory { strategy, history, corrections, frames, evaluator } = memory;
        let numbers = task.game.ruleset().numbers();
        strategy.take_if(|(old, _)| old != numbers);
        let (_, strategy) = strategy.get_or_insert_with(|| (*numbers, Box::new(S::new(numbers))));
        frames.iter_mut().for_each(|frame| (frame.eval, frame.killer) = (None, None));
        let strategy: &S = strategy.downcast_ref().expect("the numbers name their game");
        evaluator.begin::<S>(task.network, task.game.position());
        Search {
            strategy,
            tuning: task.request.tuning.as_deref().copied().unwrap_or_else(|| strategy.tuning()),
            table: task.table,
            history,
            corrections,
            evaluator,
            budget,
            fallibility: Fallibility::new(task.request, task.game.position()),
            path: Path::new(task.past),
            frames,
            root_depth: 0,
            selective_depth: 0,
        }
    }

    /// Makes `child`, which is under the same rules, what the position at `ply` becomes after a move.
    #[inline(always)]
    fn play(&mut self, position: &Position, child: &mut Position, ply: usize, mv: Move) {
        child.return_to(position);
        S::Rules::play_unchecked(child, mv);
        self.table.prefetch(Self::table_key(child));
        self.evaluator.advance::<S>(ply, Step { before: position, mv, after: child });
        self.path.enter(ply + 1, child, S::is_irreversible(position, child));
        (self.frames[ply + 1].arrival, self.frames[ply + 1].eval) = (Some(PieceTo::new(position, mv)), None);
    }

    /// The position after a null move from the one at `ply`.
    #[inline(always)]
    fn pass(&mut self, position: &Position, ply: usize) -> Position {
        let passed = position.swap_turn();
        self.evaluator.pass(ply);
        self.path.enter(ply + 1, &passed, true);
        (self.frames[ply + 1].arrival, self.frames[ply + 1].eval) = (None, None);
        passed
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

    /// The evaluation of the position at `ply`. One that is searched again is not evaluated again.
    #[inline(always)]
    fn evaluate(&mut self, position: &Position, ply: usize) -> Value {
        if let Some(eval) = self.frames[ply].eval {
            return eval;
        }
        let error = self.fallibility.map_or(0, |fallibility| fallibility.misjudgement(position));
        let correction = self.corrections.get(&self.tuning, self.frames[ply].arrival.unwrap_or_default());
        let eval = self.evaluator.evaluate(self.strategy, position, ply) + correction + error;
        *self.frames[ply].eval.insert(eval.clamp(-MAX_EVAL, MAX_EVAL))
    }

    #[inline(always)]
    fn overlooks(&self, position: &Position, mv: Move) -> bool {
        self.fallibility
            .is_some_and(|fallibility| fallibility.salience(position, mv) < fallibility.oversight())
    }

    /// The position's key in the table. Where the counter matters, the same board with another count is
    /// another position.
    #[inline(always)]
    fn table_key(position: &Position) -> u64 {
        let counter = if S::minds_counter(position) { position.counter() } else { 0 };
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
