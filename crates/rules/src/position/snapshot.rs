//! The part of a position that moves change, which is a third of its size.

use crate::{Color, Numbers, Position, board::Board, castling::Castling};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Snapshot {
    board: Board,
    turn: Color,
    castling: Castling,
    counter: u32,
    move_number: u32,
}

impl Snapshot {
    #[inline(always)]
    pub(crate) fn of(&Position { board, turn, castling, counter, move_number, .. }: &Position) -> Snapshot {
        Snapshot { board, turn, castling, counter, move_number }
    }

    pub(crate) fn under(&self, numbers: &Numbers) -> Position {
        let Snapshot { board, turn, castling, counter, move_number } = *self;
        Position { board, turn, castling, counter, move_number, numbers: *numbers }
    }

    /// Whether the two count as the same position for the rule of repetition.
    pub(crate) fn repeats(&self, other: &Snapshot) -> bool {
        self.board == other.board && self.turn == other.turn && self.castling == other.castling
    }
}

impl Position {
    /// Becomes `other`, which must be under the same rules. That is quicker than copying all of it, so a search
    /// can make one copy and bring it back before each move.
    #[inline(always)]
    pub fn return_to(&mut self, other: &Position) {
        debug_assert!(self.variant() == other.variant());
        (self.board, self.turn, self.castling) = (other.board, other.turn, other.castling);
        (self.counter, self.move_number) = (other.counter, other.move_number);
    }
}
