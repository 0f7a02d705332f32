//! A position's moves, likeliest first, and generated only when they are needed.

use hpchess_rules::{Bitboard, Move, Position, Rules, Selection};

use super::{Search, tuning::KILLER_ORDER};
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
    least_gain: Value,
    ply: usize,
    start: usize,
    next: usize,
}

impl Picker {
    /// Every move: the table's, then the attacks that look good, then the rest.
    #[inline(always)]
    pub(super) fn all<S: Strategy>(search: &Search<'_, S>, ply: usize, hash_move: Option<Move>) -> Picker {
        let start = search.candidates.len();
        Picker { stage: Stage::HashMove, hash_move, least_gain: Value::MIN, ply, start, next: start }
    }

    /// The forcing attacks on `targets`, for [`next_listed`](Picker::next_listed).
    #[inline(always)]
    pub(super) fn forcing<S: Strategy>(
        search: &mut Search<'_, S>,
        position: &Position,
        ply: usize,
        targets: Bitboard,
    ) -> Picker {
        let (picker, enemy_king) = (Picker::all(search, ply, None), position.king(!position.turn()));
        S::Rules::for_each_move(
            position,
            Selection::attacks_on(targets),
            #[inline(always)]
            |mv| search.candidates.push(Candidate { mv, gain: 0, order: 0 }),
        );
        picker.sift(
            search.candidates,
            #[inline(always)]
            |attack| {
                attack.gain = search.strategy.gain(position, attack.mv);
                // Killing the king comes first, however little its last HP was worth.
                attack.order = attack.gain + i32::from(attack.mv.target() == enemy_king) * KILLER_ORDER;
                search.strategy.is_forcing(position, attack.mv, attack.gain)
            },
        );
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
            self.generate(search, position, &[Selection::attacks_on(position.by_color(!position.turn()))]);
        }
        if self.stage == Stage::GoodAttacks {
            if let Some(attack) = self.take_best(search.candidates, S::STYLE.good_attack_order) {
                return Some(attack);
            }
            self.stage = Stage::Rest;
            if self.least_gain <= 0 || search.strategy.could_gain_quietly(position) {
                self.generate(
                    search,
                    position,
                    &[Selection::NON_ATTACKS, Selection::attacks_on(position.by_color(position.turn()))],
                );
            }
        }
        self.next_listed(search.candidates)
    }

    /// The best of the moves that have been generated.
    #[inline(always)]
    pub(super) fn next_listed(&mut self, candidates: &mut [Candidate]) -> Option<Candidate> {
        self.take_best(candidates, i32::MIN)
    }

    /// Drops the moves still to come that gain less than this.
    #[inline(always)]
    pub(super) fn require(&mut self, candidates: &mut Vec<Candidate>, gain: Value) {
        if gain > self.least_gain {
            self.least_gain = gain;
            self.sift(candidates, |candidate| candidate.gain >= gain);
        }
    }

    #[inline(always)]
    pub(super) fn release(self, candidates: &mut Vec<Candidate>) {
        candidates.truncate(self.start);
    }

    #[inline(always)]
    fn generate<S: Strategy>(
        &self,
        search: &mut Search<'_, S>,
        position: &Position,
        selections: &[Selection],
    ) {
        let first = search.candidates.len();
        for &selection in selections {
            S::Rules::for_each_move(
                position,
                selection,
                #[inline(always)]
                |mv| search.candidates.push(Candidate { mv, gain: 0, order: 0 }),
            );
        }
        Picker { next: first, ..*self }.sift(
            search.candidates,
            #[inline(always)]
            |Candidate { mv, gain, .. }| {
                *gain = search.strategy.gain(position, *mv);
                (*gain >= self.least_gain) & (Some(*mv) != self.hash_move) & !S::is_redundant(position, *mv)
            },
        );
        let (frame, outlook) = (&search.frames[self.ply], S::outlook(position));
        let (previous, killer) = (frame.arrival.unwrap_or_default(), frame.killer);
        for Candidate { mv, gain, order } in &mut search.candidates[first..] {
            *order = *gain * S::STYLE.gain_order
                + S::promise(position, &outlook, *mv)
                + search.history.get(position, previous, *mv)
                + i32::from(Some(*mv) == killer) * KILLER_ORDER;
        }
    }

    /// Keeps those of the moves still to come that pass a test. It has no branch to mispredict.
    #[inline(always)]
    fn sift(&self, candidates: &mut Vec<Candidate>, mut keep: impl FnMut(&mut Candidate) -> bool) {
        let (left, mut kept) = (&mut candidates[self.next..], 0);
        for index in 0..left.len() {
            let mut candidate = left[index];
            let is_kept = keep(&mut candidate);
            left[kept] = candidate;
            kept += usize::from(is_kept);
        }
        candidates.truncate(self.next + kept);
    }

    #[inline(always)]
    fn take_best(&mut self, candidates: &mut [Candidate], least_order: i32) -> Option<Candidate> {
        let left = &mut candidates[self.next..];
        // With its index in the low bits, the best is a plain maximum, which needs no branch either.
        let mut best = i64::MIN;
        for (index, candidate) in (0_u32..).zip(&*left) {
            best = best.max(i64::from(candidate.order) << 32 | i64::from(!index));
        }
        if left.is_empty() || best >> 32 < least_order.into() {
            return None;
        }
        left.swap(0, !(best as u32) as usize);
        self.next += 1;
        Some(left[0])
    }
}
