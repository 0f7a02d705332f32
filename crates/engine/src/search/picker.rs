//! A position's moves, likeliest first, and generated only when they are needed.

use hpchess_rules::{Bitboard, Move, Position, Rules, Selection};

use super::{
    Search,
    history::Context,
    tuning::{GAIN_ORDER, KILLER_ORDER},
};
use crate::{score::Value, strategy::Strategy};

#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub(super) mv: Move,
    pub(super) gain: Value,
    order: i32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    HashMove,
    GenerateAttacks,
    GoodAttacks,
    Rest,
}

/// It keeps its moves on top of the search's stack of candidates, and whoever made it must call
/// [`release`](Picker::release).
pub(super) struct Picker {
    stage: Stage,
    hash_move: Option<Move>,
    context: Context,
    ply: usize,
    start: usize,
    next: usize,
}

impl Picker {
    /// Every move: the table's, then the attacks that look good, then the rest.
    #[inline(always)]
    pub(super) fn all<S: Strategy>(
        search: &Search<'_, S>,
        position: &Position,
        ply: usize,
        hash_move: Option<Move>,
    ) -> Picker {
        let (start, context) = (search.candidates.len(), search.context(position, ply));
        Picker { stage: Stage::HashMove, hash_move, context, ply, start, next: start }
    }

    /// The forcing attacks on `targets`.
    #[inline(always)]
    pub(super) fn forcing<S: Strategy>(
        search: &mut Search<'_, S>,
        position: &Position,
        ply: usize,
        targets: Bitboard,
    ) -> Picker {
        let picker = Picker { stage: Stage::Rest, ..Picker::all(search, position, ply, None) };
        S::Rules::for_each_move(position, Selection::attacks_on(targets), |mv| {
            let gain = search.strategy.gain(position, mv);
            if search.strategy.is_forcing(position, mv, gain) {
                // Killing the king comes first, however little its last HP was worth.
                let hits_king = mv.target() == position.king(!position.turn());
                search.candidates.push(Candidate {
                    mv,
                    gain,
                    order: gain + i32::from(hits_king) * KILLER_ORDER,
                });
            }
        });
        picker
    }

    #[inline(always)]
    pub(super) fn next<S: Strategy>(
        &mut self,
        search: &mut Search<'_, S>,
        position: &Position,
    ) -> Option<Candidate> {
        if self.stage == Stage::HashMove {
            self.stage = Stage::GenerateAttacks;
            if let Some(mv) = self.hash_move.filter(|&mv| S::Rules::is_legal(position, mv)) {
                return Some(Candidate { mv, gain: search.strategy.gain(position, mv), order: 0 });
            }
        }
        if self.stage == Stage::GenerateAttacks {
            self.stage = Stage::GoodAttacks;
            self.generate(search, position, Selection::attacks_on(position.by_color(!position.turn())));
        }
        if self.stage == Stage::GoodAttacks {
            if let Some(attack) = self.take_best(search.candidates, 1) {
                return Some(attack);
            }
            self.stage = Stage::Rest;
            self.generate(search, position, Selection::NON_ATTACKS);
            self.generate(search, position, Selection::attacks_on(position.by_color(position.turn())));
        }
        self.take_best(search.candidates, i32::MIN)
    }

    /// Drops the moves still to come that gain less than `gain`.
    #[inline(always)]
    pub(super) fn skip_below(&mut self, candidates: &mut Vec<Candidate>, gain: Value) {
        let mut end = self.next;
        for index in self.next..candidates.len() {
            candidates[end] = candidates[index];
            end += usize::from(candidates[end].gain >= gain);
        }
        candidates.truncate(end);
    }

    #[inline(always)]
    pub(super) fn release(self, candidates: &mut Vec<Candidate>) {
        candidates.truncate(self.start);
    }

    #[inline(always)]
    fn generate<S: Strategy>(&self, search: &mut Search<'_, S>, position: &Position, selection: Selection) {
        let first = search.candidates.len();
        S::Rules::for_each_move(
            position,
            selection,
            #[inline(always)]
            |mv| {
                if Some(mv) != self.hash_move && !S::is_redundant(position, mv) {
                    search.candidates.push(Candidate { mv, gain: 0, order: 0 });
                }
            },
        );
        let killer = search.frames[self.ply].killer;
        for Candidate { mv, gain, order } in &mut search.candidates[first..] {
            *gain = search.strategy.gain(position, *mv);
            *order = *gain * GAIN_ORDER
                + search.history.get(self.context, *mv)
                + i32::from(Some(*mv) == killer) * KILLER_ORDER;
        }
    }

    #[inline(always)]
    fn take_best(&mut self, candidates: &mut [Candidate], least_order: i32) -> Option<Candidate> {
        let left = &mut candidates[self.next..];
        let (mut best, mut order) = (0, left.first()?.order);
        for (index, candidate) in left.iter().enumerate() {
            if candidate.order > order {
                (best, order) = (index, candidate.order);
            }
        }
        (order >= least_order).then(|| {
            left.swap(0, best);
            self.next += 1;
            left[0]
        })
    }
}
