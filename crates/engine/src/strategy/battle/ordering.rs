//! Which BattleChess moves look best before anything is known of them. Amounts are in the units of history.

use hpchess_rules::{Battle, Bitboard, Color, Move, MoveKind, Numbers, Position, Role, Rules};

use crate::strategy::{for_each_officer, king, occupant, pawn_reach, sight::Sight};

const KILL: i32 = 6000;
/// For a king's leaving the enemy's reach, and against its entering it.
const REFUGE: i32 = 8000;
/// For bringing an enemy other than a pawn within reach.
const AIM: i32 = 3000;
/// A turn is mostly idle, unless it opens the piece's view: for each square that it adds.
const TURN: i32 = -6000;
const VIEW: i32 = 700;

#[inline(always)]
pub(super) fn urgency(position: &Position, attack: Move) -> i32 {
    let damage = position.numbers().attack(occupant(position, attack.from()).role());
    KILL * i32::from(occupant(position, attack.to()).hp() <= damage)
}

/// By role. Its tables spare a branch on each move's piece, which the processor could not predict.
pub(super) struct Views(Box<[Sight; 6]>);

impl Views {
    pub(super) fn new(numbers: &Numbers) -> Views {
        Views(Box::new(Role::ALL.map(|role| Sight::of_attacks(numbers, numbers.kind(Color::White, role)))))
    }
}

pub(crate) struct Outlook {
    hostile: Bitboard,
    prey: Bitboard,
    /// What each of the mover's officers reaches now.
    reach: [Bitboard; 64],
}

impl Outlook {
    #[inline(always)]
    pub(super) fn new(position: &Position) -> Outlook {
        let them = !position.turn();
        let court = Battle::reach(Role::King, them.forward(), king(position, them), Bitboard::EMPTY);
        let (mut hostile, mut own) = (pawn_reach(position, them) | court, [Bitboard::EMPTY; 64]);
        for_each_officer::<Battle>(
            position,
            them,
            #[inline(always)]
            |_, _, _, reach| hostile |= reach,
        );
        for_each_officer::<Battle>(
            position,
            !them,
            #[inline(always)]
            |square, _, _, reach| own[square as usize] = reach,
        );
        Outlook { hostile, prey: position.by_color(them) & !position.by_role(Role::Pawn), reach: own }
    }

    #[inline(always)]
    pub(super) fn promise(&self, views: &Views, position: &Position, mv: Move) -> i32 {
        let piece = occupant(position, mv.from());
        let (view, facing) = (&views.0[piece.role() as usize], mv.facing().unwrap_or(piece.facing()));
        let before = self.reach[mv.from() as usize];
        let after = view.evenly_from(facing, mv.to(), position.occupied());
        let escapes = i32::from(self.hostile.contains(mv.from())) - i32::from(self.hostile.contains(mv.to()));
        let is_king = piece.role() == Role::King;
        AIM * i32::from(!(after & !before & self.prey).is_empty() & !is_king)
            + i32::from(is_king) * REFUGE * escapes
            + i32::from(mv.kind() == MoveKind::Turn)
                * (TURN + i32::from(!is_king) * VIEW * (after.count() as i32 - before.count() as i32))
    }
}
