use std::fmt;

use crate::{Color, Direction, Role};

/// A piece as it stands on the board: its side, role, facing and remaining HP.
///
/// ```
/// use hpchess_rules::{Color, Direction, Position, Role, Ruleset, Square, Variant};
///
/// let position = Position::from_fen("4k3/8/8/8/8/8/8/R(6e)3K3", &Ruleset::builtin(Variant::Battle))?;
/// let rook = position.piece_at(Square::A1).unwrap();
/// assert_eq!((rook.color(), rook.role()), (Color::White, Role::Rook));
/// assert_eq!((rook.hp(), rook.facing()), (6, Direction::East));
/// # Ok::<(), hpchess_rules::FenError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Piece(u16);

const COLOR_SHIFT: u32 = 3;
const FACING_SHIFT: u32 = 4;
const HP_SHIFT: u32 = 8;

impl Piece {
    /// What an empty square holds. It never leaves the board's own module.
    pub(crate) const NONE: Piece = Piece(0);

    #[inline(always)]
    pub(crate) const fn new(color: Color, role: Role, hp: u8, facing: Direction) -> Piece {
        Piece(
            role as u16
                | (color as u16) << COLOR_SHIFT
                | (facing as u16) << FACING_SHIFT
                | (hp as u16) << HP_SHIFT,
        )
    }

    /// The side that owns the piece.
    #[inline(always)]
    pub const fn color(self) -> Color {
        if self.0 >> COLOR_SHIFT & 1 == 0 { Color::White } else { Color::Black }
    }

    /// The type of piece.
    #[inline(always)]
    pub const fn role(self) -> Role {
        Role::from_low_bits(self.0 as u32)
    }

    /// The hit points that it has left: at least 1.
    #[inline(always)]
    pub const fn hp(self) -> u8 {
        (self.0 >> HP_SHIFT) as u8
    }

    /// Where it faces. For a piece that cannot turn, that is always its side's [forward](Color::forward).
    #[inline(always)]
    pub const fn facing(self) -> Direction {
        Direction::from_low_bits((self.0 >> FACING_SHIFT) as u32)
    }

    /// Its FEN letter: a capital for White.
    pub const fn letter(self) -> char {
        self.role().letter_of(self.color())
    }

    #[inline(always)]
    pub(crate) const fn with_hp(self, hp: u8) -> Piece {
        Piece(self.0 & 0xff | (hp as u16) << HP_SHIFT)
    }

    #[inline(always)]
    pub(crate) const fn with_facing(self, facing: Direction) -> Piece {
        Piece(self.0 & !(3 << FACING_SHIFT) | (facing as u16) << FACING_SHIFT)
    }

    /// `role() as usize`, without the detour through the enum.
    #[inline(always)]
    pub(crate) const fn role_index(self) -> usize {
        self.0 as usize & 7
    }

    /// Role, colour and facing as one number below 64.
    #[inline(always)]
    pub(crate) const fn kind_index(self) -> usize {
        self.0 as usize & 63
    }
}

impl fmt::Debug for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}({}{})", self.letter(), self.hp(), self.facing().letter())
    }
}
