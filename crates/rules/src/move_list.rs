use std::ops::{Deref, DerefMut};

use arrayvec::ArrayVec;

use crate::{Move, Position, Rules, Selection, Variant};

/// The legal moves of a position. It derefs to a slice, and allocates only for more than the two games can have.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MoveList {
    inline: ArrayVec<Move, INLINE>,
    /// Every move, once there are too many.
    spilled: Vec<Move>,
}

/// In Hit-point Chess a piece has at most 72 moves (a healer's 8 steps, each with 9 follow-ups), and at most 112
/// moves end on one empty square (8 lines of 9, and 8 knights of 5). With `n` pieces, the smaller of `72n` and
/// `112(64 - n)` peaks at 2,800. A BattleChess piece has at most 30.
const INLINE: usize = 2800;

impl MoveList {
    /// Adds the legal moves. Those of the two games always fit, and are listed faster for not having to spill.
    #[inline(always)]
    pub(crate) fn fill<R: Rules>(&mut self, position: &Position) {
        let may_spill = R::VARIANT == Variant::Chess;
        R::for_each_move(position, Selection::ALL, |mv| {
            if may_spill { self.push(mv) } else { self.inline.push(mv) }
        });
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, mv: Move) {
        if self.inline.try_push(mv).is_err() {
            self.spill(mv);
        }
    }

    #[cold]
    fn spill(&mut self, mv: Move) {
        if self.spilled.is_empty() {
            self.spilled.extend(&self.inline);
        }
        self.spilled.push(mv);
    }
}

impl Deref for MoveList {
    type Target = [Move];

    #[inline]
    fn deref(&self) -> &[Move] {
        if self.spilled.is_empty() { &self.inline } else { &self.spilled }
    }
}

impl DerefMut for MoveList {
    #[inline]
    fn deref_mut(&mut self) -> &mut [Move] {
        if self.spilled.is_empty() { &mut self.inline } else { &mut self.spilled }
    }
}

impl IntoIterator for MoveList {
    type Item = Move;
    type IntoIter = MoveListIter;

    #[inline]
    fn into_iter(self) -> MoveListIter {
        MoveListIter { moves: self, next: 0 }
    }
}

impl<'a> IntoIterator for &'a MoveList {
    type Item = &'a Move;
    type IntoIter = std::slice::Iter<'a, Move>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

/// The moves of a [`MoveList`], by value.
#[derive(Clone, Debug)]
pub struct MoveListIter {
    moves: MoveList,
    next: usize,
}

impl Iterator for MoveListIter {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        let mv = *self.moves.get(self.next)?;
        self.next += 1;
        Some(mv)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = self.moves.len() - self.next;
        (left, Some(left))
    }
}

impl ExactSizeIterator for MoveListIter {}
