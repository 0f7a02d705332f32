//! A list of moves that gives up its best without being sorted, since few of them are ever wanted.

use hpchess_rules::{Move, Position, Rules, Selection};

use crate::score::Value;

/// Keys are padded to a multiple of this, so that a vector loop over them has no remainder to go through singly.
const BLOCK: usize = 32;
/// The key of a move that has been taken or dropped, and of the padding.
const GONE: i32 = i32::MIN;
/// An order is kept in 16 bits, without its lowest ones.
const COARSENESS: u32 = 3;

#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub(super) mv: Move,
    pub(super) gain: Value,
}

#[derive(Clone, Default)]
pub(super) struct Candidates {
    moves: Vec<Move>,
    /// It has room for every move, and never shrinks.
    gains: Vec<Value>,
    /// Likewise. Each move's order lies above its index, so that the best is a plain maximum, which needs no branch.
    keys: Vec<i32>,
}

impl Candidates {
    #[inline(always)]
    pub(super) fn clear(&mut self) {
        self.moves.clear();
    }

    /// Adds the selected moves that `judge`, which gives a move's gain, tells it to keep.
    #[inline(always)]
    pub(super) fn generate<R: Rules>(
        &mut self,
        position: &Position,
        selections: &[Selection],
        judge: impl Fn(Move) -> (Value, bool),
        order: impl Fn(Move, Value) -> i32,
    ) {
        let first = self.moves.len();
        for &selection in selections {
            R::for_each_move(
                position,
                selection,
                #[inline(always)]
                |mv| self.moves.push(mv),
            );
        }
        let room = self.moves.len() + BLOCK;
        if self.keys.len() < room {
            self.gains.resize(room, 0);
            self.keys.resize(room, GONE);
        }

        let (moves, gains, mut kept) = (&mut self.moves[..], &mut self.gains[..], first);
        for index in first..moves.len() {
            // Every move is written, and some are then overwritten, so there is no branch to mispredict.
            let (mv, (gain, is_kept)) = (moves[index], judge(moves[index]));
            (moves[kept], gains[kept]) = (mv, gain);
            kept += usize::from(is_kept);
        }
        let keys = &mut self.keys[..];
        keys[kept..kept + BLOCK].fill(GONE);
        for (index, ((key, &mv), &gain)) in (first as u16..)
            .zip(keys[first..kept].iter_mut().zip(&moves[first..kept]).zip(&gains[first..kept]))
        {
            let order = (order(mv, gain) >> COARSENESS).clamp(-i32::from(i16::MAX), i16::MAX.into());
            *key = order << 16 | i32::from(!index);
        }
        self.moves.truncate(kept);
    }

    /// Drops the moves that gain less than this.
    #[inline(always)]
    pub(super) fn require(&mut self, least_gain: Value) {
        let padded = self.padded_length();
        for (key, &gain) in self.keys[..padded].iter_mut().zip(&self.gains[..padded]) {
            *key = if gain < least_gain { GONE } else { *key };
        }
    }

    /// The best that is left, unless it is ordered below `least_order`.
    #[inline(always)]
    pub(super) fn take_best(&mut self, least_order: i32) -> Option<Candidate> {
        let best = self.keys[..self.padded_length()].iter().fold(GONE, |best, &key| best.max(key));
        let (order, index) = (best >> 16 << COARSENESS, usize::from(!(best as u16)));
        if best == GONE || order < least_order {
            return None;
        }
        self.keys[index] = GONE;
        Some(Candidate { mv: self.moves[index], gain: self.gains[index] })
    }

    #[inline(always)]
    fn padded_length(&self) -> usize {
        self.moves.len().div_ceil(BLOCK) * BLOCK
    }
}
