//! The evaluation that a search uses: a network if it has one, or else the game's hand-written one.

use hpchess_rules::Position;

use crate::{
    network::{
        Weights,
        accumulator::{self, Accumulator, Step},
    },
    score::Value,
    strategy::Strategy,
};

pub(super) struct Evaluator<'a> {
    network: Option<&'a Weights>,
    /// One for each ply of the path.
    accumulators: &'a mut [Accumulator],
}

impl<'a> Evaluator<'a> {
    pub(super) fn new<S: Strategy>(
        network: Option<&'a Weights>,
        accumulators: &'a mut [Accumulator],
        root: &Position,
    ) -> Evaluator<'a> {
        if let Some(weights) = network {
            accumulators[0] = Accumulator::new::<S>(weights, root);
        }
        Evaluator { network, accumulators }
    }

    /// Follows a move from the position at `ply`.
    #[inline(always)]
    pub(super) fn advance<S: Strategy>(&mut self, ply: usize, step: Step<'_>) {
        if let (Some(weights), [parent, child, ..]) = (self.network, &mut self.accumulators[ply..]) {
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
    pub(super) fn evaluate<S: Strategy>(&self, strategy: &S, position: &Position, ply: usize) -> Value {
        let value = match self.network {
            Some(weights) => accumulator::evaluate::<S>(weights, position, &self.accumulators[ply]),
            None => strategy.evaluate(position),
        };
        strategy.temper(position, value)
    }
}
