//! The small changes that the games build their moves from. Each reports its own effect.

use crate::{Cause, Color, Effect, Move, Piece, Position, Square};

impl Position {
    /// Takes up a piece that is on its way to `to`.
    #[inline(always)]
    pub(crate) fn lift(&mut self, from: Square, to: Square, report: &mut impl FnMut(Effect)) -> Piece {
        let piece = self.board.take(from);
        report(Effect::Moved { piece, from, to });
        piece
    }

    /// Sets a lifted piece down at the end of its move, and promotes it if the move says so.
    #[inline(always)]
    pub(crate) fn land(&mut self, mut piece: Piece, mv: Move, report: &mut impl FnMut(Effect)) {
        if let Some(role) = mv.promotion() {
            let into = self.numbers.promoted(piece, role);
            report(Effect::Promoted { piece, square: mv.to(), into });
            piece = into;
        }
        self.board.put(mv.to(), piece);
    }

    /// Damages the piece on a square, and tells whether it survives.
    #[inline(always)]
    pub(crate) fn damage(
        &mut self,
        square: Square,
        amount: u8,
        cause: Cause,
        report: &mut impl FnMut(Effect),
    ) -> bool {
        let piece = self.board.occupant(square);
        report(Effect::Damaged { piece, square, amount: amount.min(piece.hp()), cause });
        let survives = amount < piece.hp();
        if survives {
            self.board.update(square, piece.with_hp(piece.hp() - amount));
        } else {
            self.board.take(square);
            report(Effect::Removed { piece, square, cause });
        }
        survives
    }

    #[inline(always)]
    pub(crate) fn end_turn(&mut self, resets_counter: bool) {
        self.counter = if resets_counter { 0 } else { self.counter.saturating_add(1) };
        self.move_number = self.move_number.saturating_add(u32::from(self.turn == Color::Black));
        self.turn = !self.turn;
    }
}
