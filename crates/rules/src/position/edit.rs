//! The small changes that the games build their moves from. Each reports its own effect.

use std::hint::cold_path;

use crate::{Cause, Color, Effect, Move, Piece, Position, Square};

impl Position {
    /// Announces a piece's move. The board changes only when it [arrives](Position::arrive), in one write.
    #[inline(always)]
    pub(crate) fn set_out(&self, from: Square, to: Square, report: &mut impl FnMut(Effect)) -> Piece {
        let piece = self.board.occupant(from);
        report(Effect::Moved { piece, from, to });
        piece
    }

    /// Ends a piece's move with `hp` left, and promotes it if the move says so.
    #[inline(always)]
    pub(crate) fn arrive(&mut self, piece: Piece, hp: u8, mv: Move, report: &mut impl FnMut(Effect)) {
        let Some(role) = mv.promotion() else { return self.board.relocate(mv.from(), mv.to(), piece, hp) };
        cold_path();
        let pawn = piece.with_hp(hp);
        let into = self.numbers.promoted(pawn, role);
        report(Effect::Promoted { piece: pawn, square: mv.to(), into });
        self.board.take(mv.from());
        self.board.put(mv.to(), into);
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
