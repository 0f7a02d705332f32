//! Pawn geometry, which the games share, for many pawns at once.

use crate::{Bitboard, Color, Direction, MoveKind, Position, Role, Square, move_set::MoveSet};

/// Some pawns of one side.
#[derive(Clone, Copy)]
pub(super) struct Pawns {
    color: Color,
    squares: Bitboard,
}

impl Pawns {
    /// The pawns of the side to move: those short of their seventh rank, and those on it.
    #[inline(always)]
    pub(super) fn of_mover(position: &Position) -> (Pawns, Option<Pawns>) {
        let color = position.turn();
        let all = position.by_color(color) & position.by_role(Role::Pawn);
        let seventh = all & Bitboard([0xff << 48, 0xff << 8][color as usize]);
        let promoting = (!seventh.is_empty()).then_some(Pawns { color, squares: seventh });
        (Pawns { color, squares: all ^ seventh }, promoting)
    }

    /// Whether the mover's pawn on `from` can step straight ahead to `to`.
    #[inline]
    pub(super) fn can_step(position: &Position, from: Square, to: Square) -> bool {
        let pawn = Pawns { color: position.turn(), squares: from.into() };
        let (single, double) = pawn.step_destinations(!position.occupied());
        (single | double).contains(to)
    }

    /// Emits the steps of one and two squares straight ahead.
    #[inline(always)]
    pub(super) fn steps(self, empty: Bitboard, promotion: Option<Role>, emit: &mut impl FnMut(MoveSet)) {
        let (single, double) = self.step_destinations(empty);
        emit(MoveSet::of_pawns(MoveKind::Step, self.offset(), single, promotion));
        emit(MoveSet::of_pawns(MoveKind::Step, 2 * self.offset(), double, None));
    }

    /// The squares diagonally ahead on each side, with the offset that leads there.
    #[inline(always)]
    pub(super) fn diagonals(self) -> [(i32, Bitboard); 2] {
        let ahead = self.advance(self.squares);
        [(self.offset() + 1, ahead.shift(Direction::East)), (self.offset() - 1, ahead.shift(Direction::West))]
    }

    #[inline(always)]
    fn step_destinations(self, empty: Bitboard) -> (Bitboard, Bitboard) {
        let third_rank = Bitboard([0xff << 16, 0xff << 40][self.color as usize]);
        let single = self.advance(self.squares) & empty;
        (single, self.advance(single & third_rank) & empty)
    }

    /// No pawn stands on a back rank, so a rotation serves both colours without a branch.
    #[inline(always)]
    fn advance(self, squares: Bitboard) -> Bitboard {
        Bitboard(squares.0.rotate_left(self.offset() as u32))
    }

    #[inline(always)]
    fn offset(self) -> i32 {
        8 - 16 * self.color as i32
    }
}
