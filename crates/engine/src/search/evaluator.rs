//! The evaluation that a search uses: a network if it has one, or else the game's hand-written one.

use std::sync::Arc;

use hpchess_rules::{Numbers, Position};

use crate::{
    memory_hints::prefetch,
    network::{
        Weights,
        accumulator::{self, Accumulator, Step},
    },
    score::{MAX_EVAL, MAX_PLY, Value},
    strategy::Strategy,
};

const CACHE_BITS: u32 = 16;

/// It gives the same values whatever it has seen before, so it need never be cleared for a search to repeat.
pub(super) struct Evaluator {
    numbers: Option<Numbers>,
    network: Option<Arc<Weights>>,
    /// One for each ply of the path.
    accumulators: Box<[Accumulator; MAX_PLY + 1]>,
    /// Each deeper search meets much of the last one's tree again. An entry is a key, with a value in place of
    /// the low bits that index it.
    cache: Box<[u64; 1 << CACHE_BITS]>,
}

impl Evaluator {
    pub(super) fn new() -> Evaluator {
        let accumulators = vec![Accumulator::default(); MAX_PLY + 1].try_into().expect("there is one a ply");
        let cache = vec![0; 1 << CACHE_BITS].try_into().expect("it has that size");
        Evaluator { numbers: None, network: None, accumulators, cache }
    }

    pub(super) fn begin<S: Strategy>(&mut self, network: Option<&Arc<Weights>>, root: &Position) {
        let is_same = self.numbers.as_ref() == Some(root.numbers())
            && self.network.as_ref().map(Arc::as_ptr) == network.map(Arc::as_ptr);
        if !is_same {
            (self.numbers, self.network) = (Some(*root.numbers()), network.cloned());
            self.cache.fill(0);
        }
        if let Some(weights) = network {
            self.accumulators[0] = Accumulator::new::<S>(weights, root);
        }
    }

    /// Follows a move from the position at `ply`.
    #[inline(always)]
    pub(super) fn advance<S: Strategy>(&mut self, ply: usize, step: Step<'_>) {
        prefetch(&self.cache[usize::from(step.after.key() as u16)]);
        if let (Some(weights), [parent, child, ..]) = (&self.network, &mut self.accumulators[ply..]) {
            accumulator::advance::<S>(weights, step, parent, child);
        }
    }

    /// Follows a null move from the position at `ply`.
    #[inline(always)]
    pub(super) fn pass(&mut self, ply: usize) {
        self.accumulators[ply + 1] = self.accumulators[ply];
    }

    /// What the unfinished position at `ply` is worth to the side to move.
    #[inline(always)]
    pub(super) fn evaluate<S: Strategy>(&mut self, strategy: &S, position: &Position, ply: usize) -> Value {
        let key = position.key();
        let entry = &mut self.cache[usize::from(key as u16)];
        if (*entry ^ key) >> CACHE_BITS != 0 {
            let value = match (strategy.recognise(position), &self.network) {
                (Some(value), _) => value,
                (None, Some(weights)) => {
                    accumulator::evaluate::<S>(weights, position, &self.accumulators[ply])
                }
                (None, None) => strategy.evaluate(position),
            };
            *entry = key >> CACHE_BITS << CACHE_BITS | u64::from(value.clamp(-MAX_EVAL, MAX_EVAL) as u16);
        }
        strategy.temper(position, Value::from(*entry as i16))
    }
}
