//! Which BattleChess moves look best before anything is known of them. Amounts are in the units of history.

use hpchess_rules::{Battle, Bitboard, Move, MoveKind, Position, Role, Rules};

use crate::strategy::{for_each_officer, king, occupant, pawn_reach};

const KILL: i32 = 6000;
/// For a king's leaving the enemy's reach, and against its entering it.
const REFUGE: i32 = 8000;
/// For bringing an enemy other than a pawn within reach.
const AIM: i32 = 3000;
/// A turn is mostly idle, unless it opens the piece's view: for each square that it adds.
const TURN: i32 = -6000;
const VIEW: i32 = 700;

pub(crate) struct Outlook {
    hostile: Bitboard,
    prey: Bitboard,
}

impl Outlook {
    #[inline(always)]
    pub(super) fn new(position: &Position) -> Outlook {
        let them = !position.turn();
        let court = Battle::reach(Role::King, them.forward(), king(position, them), Bitboard::EMPTY);
        let mut hostile = pawn_reach(position, them) | court;
        for_each_officer::<Battle>(
            position,
            them,
            #[inline(always)]
            |_, _, _, reach| hostile |= reach,
        );
        Outlook { hostile, prey: position.by_color(them) & !position.by_role(Role::Pawn) }
    }

    #[inline(always)]
    pub(super) fn promise(&self, position: &Position, mv: Move) -> i32 {
        let piece = occupant(position, mv.from());
        let (role, occupied) = (piece.role(), position.occupied());
        if mv.kind() == MoveKind::Attack {
            return KILL * i32::from(occupant(position, mv.to()).hp() <= position.numbers().attack(role));
        }
        let before = Battle::reach(role, piece.facing(), mv.from(), occupied);
        let after = Battle::reach(role, mv.facing().unwrap_or(piece.facing()), mv.to(), occupied);
        let escapes = i32::from(self.hostile.contains(mv.from())) - i32::from(self.hostile.contains(mv.to()));
        AIM * i32::from(!(after & !before & self.prey).is_empty())
            + i32::from(role == Role::King) * REFUGE * escapes
            + i32::from(mv.kind() == MoveKind::Turn)
                * (TURN + VIEW * (after.count() as i32 - before.count() as i32))
    }
}
