use std::{fmt, num::NonZeroU32};

use crate::{Direction, Role, Square, Wing};

/// What sort of turn a [`Move`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MoveKind {
    /// A piece goes to an empty square.
    Step,
    /// A piece damages its [target](Move::target).
    Attack,
    /// A piece heals its [target](Move::target).
    Heal,
    /// A king castles.
    Castle,
    /// A piece changes its [facing](Move::facing).
    Turn,
}

/// A move under any ruleset, in four bytes. It displays as UCI.
///
/// Moves usually come from [`Position::legal_moves`](crate::Position::legal_moves) or
/// [`Position::parse_move`](crate::Position::parse_move). One that is built by hand may be illegal.
///
/// ```
/// use hpchess_rules::{Direction, Move, Role, Square::*};
///
/// assert_eq!(Move::attack(G1, F3, F4).to_string(), "g1f3xf4"); // Hit-point Chess
/// assert_eq!(Move::attack(F3, E5, E5).to_string(), "f3e5"); // BattleChess
/// assert_eq!(Move::step(E7, E8).with_promotion(Some(Role::Rook)).to_string(), "e7e8r");
/// assert_eq!(Move::turn(A1, Direction::East).to_string(), "a1@e");
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move(NonZeroU32);

// The weight of each field. A turn keeps its facing in the target's field.
pub(crate) const FROM: u32 = 1;
pub(crate) const TO: u32 = 1 << 6;
pub(crate) const TARGET: u32 = 1 << 12;
const PROMOTION: u32 = 1 << 18;
/// In the field of the promotion, which a charge en passant never has.
const EN_PASSANT: u32 = 7 * PROMOTION;
const KIND: u32 = 1 << 21;
/// Always set, so that `Option<Move>` is four bytes too.
const PRESENT: NonZeroU32 = NonZeroU32::new(1 << 24).unwrap();

impl Move {
    /// A move to an empty square, with no attack.
    #[inline(always)]
    pub fn step(from: Square, to: Square) -> Move {
        Move::new(MoveKind::Step, from, to, 0)
    }

    /// An attack. A striker's `target` is next to `to`, and a charger's is `to` itself. A shooter's `to` is `from`.
    #[inline(always)]
    pub fn attack(from: Square, to: Square, target: Square) -> Move {
        Move::new(MoveKind::Attack, from, to, target as u32)
    }

    /// A pawn's charge through the square `to` at the pawn on `target`, which has just passed it.
    #[inline(always)]
    pub fn en_passant(from: Square, to: Square, target: Square) -> Move {
        Move::from_fields(Move::attack(from, to, target).to_bits() | EN_PASSANT)
    }

    /// A heal. A striker's `target` is next to `to`, and any other healer's `to` is `from`.
    #[inline(always)]
    pub fn heal(from: Square, to: Square, target: Square) -> Move {
        Move::new(MoveKind::Heal, from, to, target as u32)
    }

    /// Castling, given as the king's move.
    #[inline(always)]
    pub fn castle(from: Square, to: Square) -> Move {
        Move::new(MoveKind::Castle, from, to, 0)
    }

    /// A turn on the spot.
    #[inline(always)]
    pub fn turn(square: Square, facing: Direction) -> Move {
        Move::new(MoveKind::Turn, square, square, facing as u32)
    }

    /// The same move with another promotion, or with none.
    #[inline(always)]
    #[must_use]
    pub fn with_promotion(self, role: Option<Role>) -> Move {
        if role.is_none() && self.is_en_passant() {
            return self;
        }
        let field = role.map_or(0, |role| role as u32 + 1);
        Move::from_fields((self.to_bits() & !(7 * PROMOTION)) | (field * PROMOTION))
    }

    /// What sort of move this is.
    #[inline(always)]
    pub fn kind(self) -> MoveKind {
        match self.field(KIND) & 7 {
            0 => MoveKind::Step,
            1 => MoveKind::Attack,
            2 => MoveKind::Heal,
            3 => MoveKind::Castle,
            _ => MoveKind::Turn,
        }
    }

    /// Where the piece stands before the move.
    #[inline(always)]
    pub fn from(self) -> Square {
        Square::from_low_bits(self.field(FROM))
    }

    /// Where the piece is sent. A turn or a shot stays at [`from`](Move::from), and a charger arrives only if it
    /// kills.
    #[inline(always)]
    pub fn to(self) -> Square {
        Square::from_low_bits(self.field(TO))
    }

    /// The square of the piece that is attacked or healed.
    #[inline(always)]
    pub fn target(self) -> Option<Square> {
        matches!(self.kind(), MoveKind::Attack | MoveKind::Heal).then(|| self.target_field())
    }

    /// The new facing, if the move is a turn.
    #[inline(always)]
    pub fn facing(self) -> Option<Direction> {
        (self.kind() == MoveKind::Turn).then(|| Direction::from_low_bits(self.field(TARGET)))
    }

    /// What a pawn promotes to.
    #[inline(always)]
    pub fn promotion(self) -> Option<Role> {
        let role = (self.field(PROMOTION) & 7).wrapping_sub(1);
        (role < 6).then(|| Role::from_low_bits(role))
    }

    /// Whether it is a charge [en passant](Move::en_passant).
    #[inline(always)]
    pub fn is_en_passant(self) -> bool {
        self.0.get() & EN_PASSANT == EN_PASSANT
    }

    /// The move as a number below 2<sup>24</sup>, for a hash table. The layout may change between versions,
    /// so store UCI text instead.
    #[inline(always)]
    pub fn to_bits(self) -> u32 {
        self.0.get() ^ PRESENT.get()
    }

    /// The inverse of [`to_bits`](Move::to_bits). Numbers that stand for no move give `None`, and so does 0.
    #[inline(always)]
    pub fn from_bits(bits: u32) -> Option<Move> {
        let raw = Move::from_fields(bits);
        let (from, to) = (raw.from(), raw.to());
        let rebuilt = match raw.facing() {
            Some(facing) => Move::turn(from, facing),
            None if raw.is_en_passant() => Move::en_passant(from, to, raw.target_field()),
            None => Move::new(raw.kind(), from, to, raw.target().map_or(0, |target| target as u32)),
        };
        Some(rebuilt.with_promotion(raw.promotion())).filter(|mv| bits != 0 && mv.to_bits() == bits)
    }

    #[inline(always)]
    pub(crate) fn new(kind: MoveKind, from: Square, to: Square, target: u32) -> Move {
        Move::from_fields(from as u32 * FROM + to as u32 * TO + target * TARGET + kind as u32 * KIND)
    }

    #[inline(always)]
    pub(crate) fn from_fields(bits: u32) -> Move {
        Move(PRESENT | bits)
    }

    /// The target of a move that is known to have one.
    #[inline(always)]
    pub(crate) fn target_field(self) -> Square {
        Square::from_low_bits(self.field(TARGET))
    }

    /// The wing of a move that is known to castle.
    #[inline(always)]
    pub(crate) fn wing(self) -> Wing {
        if self.to() > self.from() { Wing::King } else { Wing::Queen }
    }

    #[inline(always)]
    fn field(self, weight: u32) -> u32 {
        self.0.get() / weight
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(facing) = self.facing() {
            return write!(f, "{}@{}", self.from(), facing.letter());
        }
        write!(f, "{}{}", self.from(), self.to())?;
        if let Some(role) = self.promotion() {
            write!(f, "{}", role.letter().to_ascii_lowercase())?;
        }
        match self.target() {
            Some(target) if self.kind() == MoveKind::Heal => write!(f, "h{target}"),
            Some(target) if target != self.to() && !self.is_en_passant() => write!(f, "x{target}"),
            _ => Ok(()),
        }
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
