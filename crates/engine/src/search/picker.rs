//! A position's moves, likeliest first, and generated only when they are needed.

use hpchess_rules::{Move, MoveKind, Position, Rules, Selection};

use super::{Search, candidates::Candidate, node::Node, tuning::WHOLE};
use crate::{score::Value, strategy::Strategy};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    HashMove,
    GenerateAttacks,
    GoodAttacks,
    GenerateRest,
    Rest,
}

/// It gives the table's move, then the attacks that look good, then a trusted killer, and then the rest.
pub(super) struct Picker {
    stage: Stage,
    hash_move: Option<Move>,
    /// Once it has had a turn of its own.
    killer: Option<Move>,
    least_gain: Value,
}

impl Picker {
    #[inline(always)]
    pub(super) fn new<S>(search: &mut Search<'_, S>, node: &Node, hash_move: Option<Move>) -> Picker {
        search.frames[node.ply].candidates.clear();
        Picker { stage: Stage::HashMove, hash_move, killer: None, least_gain: Value::MIN }
    }

    #[inline(always)]
    pub(super) fn next<S: Strategy>(
        &mut self,
        search: &mut Search<'_, S>,
        position: &Position,
        node: &Node,
    ) -> Option<Candidate> {
        let (us, strategy) = (position.turn(), search.strategy);
        if self.stage == Stage::HashMove {
            self.stage = Stage::GenerateAttacks;
            if let Some(mv) = self.hash_move.filter(|&mv| S::Rules::is_legal(position, mv)) {
                return Some(Candidate { mv, gain: search.strategy.gain(position, mv) });
            }
        }
        if self.stage == Stage::GenerateAttacks {
            self.stage = Stage::GoodAttacks;
            let attacks = Selection::attacks_on(position.by_color(!us));
            self.generate(
                search,
                position,
                node,
                &[attacks],
                #[inline(always)]
                |mv| strategy.urgency(position, mv),
            );
        }
        if self.stage == Stage::GoodAttacks {
            if let Some(attack) =
                search.frames[node.ply].candidates.take_best(search.tuning.good_attack_order)
            {
                return Some(attack);
            }
            self.stage = Stage::GenerateRest;
            if let Some(killer) = self.trusted_killer(search, position, node) {
                self.killer = Some(killer.mv);
                return Some(killer);
            }
        }
        if self.stage == Stage::GenerateRest {
            self.stage = Stage::Rest;
            if self.least_gain <= 0 || search.strategy.could_gain_quietly(position) {
                let outlook = strategy.outlook(position);
                self.generate(
                    search,
                    position,
                    node,
                    &[Selection::NON_ATTACKS, Selection::attacks_on(position.by_color(us))],
                    #[inline(always)]
                    |mv| strategy.promise(position, &outlook, mv),
                );
            }
        }
        search.frames[node.ply].candidates.take_best(i32::MIN)
    }

    /// Drops the moves still to come that gain less than this.
    #[inline(always)]
    pub(super) fn require<S>(&mut self, search: &mut Search<'_, S>, node: &Node, gain: Value) {
        if gain > self.least_gain {
            self.least_gain = gain;
            search.frames[node.ply].candidates.require(gain);
        }
    }

    #[inline(always)]
    fn trusted_killer<S: Strategy>(
        &self,
        search: &Search<'_, S>,
        position: &Position,
        node: &Node,
    ) -> Option<Candidate> {
        let mv = search.frames[node.ply].killer?;
        let order = search.history.get(&search.tuning, position, mv);
        let is_new = mv.kind() != MoveKind::Attack && Some(mv) != self.hash_move;
        if !(is_new && order >= search.tuning.trusted_killer && S::Rules::is_legal(position, mv)) {
            return None;
        }
        let gain = search.strategy.gain(position, mv);
        (gain >= self.least_gain).then_some(Candidate { mv, gain })
    }

    #[inline(always)]
    fn generate<S: Strategy>(
        &self,
        search: &mut Search<'_, S>,
        position: &Position,
        node: &Node,
        selections: &[Selection],
        promise: impl Fn(Move) -> i32,
    ) {
        let Search { strategy, tuning, history, frames, .. } = search;
        frames[node.ply].candidates.generate::<S::Rules>(
            position,
            selections,
            #[inline(always)]
            |mv| {
                let (gain, is_new) =
                    (strategy.gain(position, mv), (Some(mv) != self.hash_move) & (Some(mv) != self.killer));
                (gain, is_new & (gain >= self.least_gain) & !S::is_redundant(position, mv))
            },
            #[inline(always)]
            |mv, gain| {
                gain * tuning.gain_order
                    + ((promise(mv) * tuning.promise) >> WHOLE.ilog2())
                    + history.get(tuning, position, mv)
            },
        );
    }
}
