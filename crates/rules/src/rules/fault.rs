/// What makes a move illegal. Finding one costs nothing; `notation::explain` puts it into words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    GameOver,
    NoPiece,
    NotYours,
    /// This game has no such kind of move.
    OtherGame,
    /// The destination is out of the piece's range, or something is in the way.
    Unreachable,
    Occupied,
    NoTarget,
    TargetNotAdjacent,
    /// A wall, or no square of the board.
    NoFloor,
    /// An attack line leads there, but no move.
    OnlyAttacks,
    /// A move leads there, but no attack line.
    OnlyMoves,
    /// The attack or heal has the form of another style's.
    OtherStyle,
    /// An attack on a friend, or a heal of an enemy.
    WrongSide,
    NoEnPassant,
    KingInCheck,
    KingWouldDie,
    CastlingThroughCheck,
    NotHealer,
    NoCastlingRight,
    CastlingBlocked,
    CannotTurn,
    AlreadyFacing,
    PromotionMissing,
    PromotionNotDue,
    PromotionRole,
}

impl Fault {
    /// The piece is at fault only if another could make such a move.
    pub(crate) fn if_game_has(self, such_moves: bool) -> Fault {
        if such_moves { self } else { Fault::OtherGame }
    }

    #[inline(always)]
    pub(crate) fn unless(self, fine: bool) -> Result<(), Fault> {
        if fine { Ok(()) } else { Err(self) }
    }
}
