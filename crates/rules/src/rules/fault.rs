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
    PawnMustAttack,
    PawnCannotAttack,
    NotHealer,
    NoCastlingRight,
    CastlingBlocked,
    PawnCannotTurn,
    AlreadyFacing,
    PromotionMissing,
    PromotionNotDue,
    PromotionRole,
}

impl Fault {
    #[inline(always)]
    pub(crate) fn unless(self, fine: bool) -> Result<(), Fault> {
        if fine { Ok(()) } else { Err(self) }
    }
}
