use crate::{
    Bitboard, Direction, Move, MoveKind, Role, Square,
    moves::{FROM, TARGET, TO},
};

/// Many moves of one shape: what the generators produce, and what makes counting moves a popcount.
///
/// Each member `n` stands for the move whose bits are `base + n * stride`. A field in the stride follows
/// the member, and any other is fixed. So one piece's steps vary only `to`, while the steps of all pawns at
/// once vary `from` and `to` together.
#[derive(Clone, Copy, Debug)]
pub struct MoveSet {
    base: u32,
    stride: u32,
    members: Bitboard,
}

impl MoveSet {
    /// One piece's moves to each of `destinations`.
    #[inline(always)]
    pub(crate) fn of_piece(kind: MoveKind, from: Square, destinations: Bitboard) -> MoveSet {
        MoveSet { base: Move::new(kind, from, Square::A1, 0).to_bits(), stride: TO, members: destinations }
    }

    /// One piece's shots or heals at each of `targets`, from where it stands.
    #[inline(always)]
    pub(crate) fn from_afar(kind: MoveKind, from: Square, targets: Bitboard) -> MoveSet {
        MoveSet { base: Move::new(kind, from, from, 0).to_bits(), stride: TARGET, members: targets }
    }

    #[inline(always)]
    pub(crate) fn single(mv: Move) -> MoveSet {
        MoveSet { base: mv.to_bits(), stride: 0, members: Bitboard(1) }
    }

    /// Moves to each of `destinations` by whichever pawn gets there by adding `offset` to its square.
    #[inline(always)]
    pub(crate) fn of_pawns(
        kind: MoveKind,
        offset: i32,
        destinations: Bitboard,
        promotion: Option<Role>,
    ) -> MoveSet {
        let base = Move::new(kind, Square::A1, Square::A1, 0).with_promotion(promotion).to_bits();
        MoveSet { base: base.wrapping_add_signed(-offset), stride: FROM + TO, members: destinations }
    }

    /// A piece's turns to the three facings that it does not have.
    #[inline(always)]
    pub(crate) fn of_turns(square: Square, facing: Direction) -> MoveSet {
        let base = Move::turn(square, Direction::North).to_bits();
        MoveSet { base, stride: TARGET, members: Bitboard(0b1111 ^ 1 << facing as u32) }
    }

    /// The same moves, each with the target that lies at `offset` from its destination.
    #[inline(always)]
    pub(crate) fn aimed(self, offset: i32) -> MoveSet {
        let base = self.base.wrapping_add_signed(offset * TARGET as i32);
        MoveSet { base, stride: self.stride + TARGET, ..self }
    }

    #[inline(always)]
    pub(crate) fn count(self) -> u32 {
        self.members.count()
    }

    #[inline(always)]
    pub(crate) fn for_each(self, mut visit: impl FnMut(Move)) {
        for member in self.members {
            visit(Move::from_fields(self.base.wrapping_add(member as u32 * self.stride)));
        }
    }
}
