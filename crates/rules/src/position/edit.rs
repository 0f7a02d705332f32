//! The small changes that the games build their moves from. Each reports its own effect.

use std::hint::cold_path;

use crate::{Cause, Color, Direction, Effect, Move, Piece, Position, Square, castling::Route};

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
    pub(crate) fn heal(&mut self, square: Square, most: u8, report: &mut impl FnMut(Effect)) {
        let piece = self.board.occupant(square);
        let amount = most.min(self.numbers.kind_of(piece).hp - piece.hp());
        report(Effect::Healed { piece, square, amount });
        self.board.update(square, piece.with_hp(piece.hp() + amount));
    }

    /// A whole turn that changes a piece's facing.
    #[inline(always)]
    pub(crate) fn turn_piece(&mut self, mv: Move, report: &mut impl FnMut(Effect)) {
        let (square, facing) = (mv.from(), Direction::from_low_bits(mv.target_field() as u32));
        let piece = self.board.occupant(square);
        report(Effect::Turned { piece, square, facing });
        self.board.update(square, piece.with_facing(facing));
        self.end_turn(false);
    }

    /// The rest of a turn in which a king has [set out](Position::set_out) to castle.
    #[inline(always)]
    pub(crate) fn castle(&mut self, king: Piece, mv: Move, report: &mut impl FnMut(Effect)) {
        let (from, to) = Route::new(self.turn, mv.wing()).rook;
        let rook = self.set_out(from, to, report);
        self.board.relocate(mv.from(), mv.to(), king, king.hp());
        self.board.relocate(from, to, rook, rook.hp());
        self.end_turn(false);
    }

    #[inline(always)]
    pub(crate) fn end_turn(&mut self, resets_counter: bool) {
        self.counter = if resets_counter { 0 } else { self.counter.saturating_add(1) };
        self.move_number = self.move_number.saturating_add(u32::from(self.turn == Color::Black));
        self.turn = !self.turn;
    }
}
