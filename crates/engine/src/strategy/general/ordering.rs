//! Which moves look best under any rules, before anything is known of them. Amounts are in the units of history.

use hpchess_rules::{Bitboard, General, Move, MoveKind, Position, Role};

use super::GeneralStrategy;
use crate::strategy::{doorways, king, occupant};

/// Against a turn, unless it opens the piece's view: for each square that it adds.
const TURN: i32 = -6000;
const VIEW: i32 = 700;
/// For aiming at the king from a safe square.
const AIM_AT_KING: i32 = 5000;

/// The amounts that depend on a ruleset's temperament.
pub(super) struct Hunches {
    /// By role: for leaving the reach of an enemy, and of one with a lower role. Entering it counts against a move twice.
    refuge: [i32; 6],
    flight: i32,
    /// For bringing an enemy other than a pawn within reach.
    aim: i32,
    /// For a blow that kills.
    kill: i32,
    /// For leaving a square beside one's king, where a striker could then land.
    opening_a_door: i32,
}

impl Hunches {
    pub(super) fn new([lethal, trading, striking]: [f64; 3]) -> Hunches {
        let mut refuge = [(1500.0 * lethal) as i32; 6];
        refuge[Role::King as usize] = (5000.0 * trading) as i32;
        Hunches {
            refuge,
            flight: (3000.0 * lethal) as i32,
            aim: (3000.0 * trading) as i32,
            kill: (6000.0 * trading) as i32,
            opening_a_door: (-6000.0 * striking) as i32,
        }
    }
}

pub(crate) struct Outlook {
    /// By role: what the enemies of lower roles could hit. A king fears them all.
    lower: [Bitboard; 6],
    /// By role: where a piece that has not turned would aim at the enemy king.
    aims: [Bitboard; 6],
    prey: Bitboard,
    doorways: Bitboard,
}

impl GeneralStrategy {
    #[inline(always)]
    pub(super) fn look_out(&self, position: &Position) -> Outlook {
        let (us, occupied) = (position.turn(), position.occupied());
        let [ours, theirs] = [us, !us].map(|color| &*self.terms.side(color).profiles);
        let (mut lower, mut aims, mut hostile) =
            ([Bitboard::EMPTY; 6], [Bitboard::EMPTY; 6], Bitboard::EMPTY);
        if !theirs[0].strikes {
            hostile = General::pawn_attack_squares(position, !us);
        }
        for (index, role) in Role::ALL.into_iter().enumerate().skip(1) {
            // A knight's threat to a bishop is only a trade.
            lower[index] = if role == Role::Bishop { lower[index - 1] } else { hostile };
            if !theirs[index].strikes {
                for square in position.by_color(!us) & position.by_role(role) {
                    hostile |=
                        theirs[index].attacks.from(occupant(position, square).facing(), square, occupied);
                }
            }
            if !ours[index].strikes && role != Role::King && self.hunches.aim == 0 {
                aims[index] =
                    ours[index].attacks.from(us.forward().opposite(), king(position, !us), occupied);
            }
        }
        lower[Role::King as usize] = hostile;
        Outlook {
            lower,
            aims,
            prey: position.by_color(!us) & !position.by_role(Role::Pawn),
            doorways: doorways(position),
        }
    }

    #[inline(always)]
    pub(super) fn weigh_quiet(&self, position: &Position, outlook: &Outlook, mv: Move) -> i32 {
        let (hunches, piece, from, to) = (&self.hunches, occupant(position, mv.from()), mv.from(), mv.to());
        let (role, is_turn) = (piece.role() as usize, mv.kind() == MoveKind::Turn);
        let escapes =
            |squares: Bitboard| i32::from(squares.contains(from)) - 2 * i32::from(squares.contains(to));
        let mut promise = hunches.refuge[role] * escapes(outlook.lower[Role::King as usize])
            + hunches.flight * escapes(outlook.lower[role])
            + AIM_AT_KING * i32::from((outlook.aims[role] & !outlook.lower[role]).contains(to))
            + hunches.opening_a_door * i32::from(outlook.doorways.contains(from));
        promise = if is_turn { TURN } else { promise };
        if hunches.aim > 0 {
            let profile = &self.terms.side(piece.color()).profiles[role];
            let before = profile.attacks.evenly_from(piece.facing(), from, position.occupied());
            let after =
                profile.attacks.evenly_from(mv.facing().unwrap_or(piece.facing()), to, position.occupied());
            promise += hunches.aim
                * i32::from(!(after & !before & outlook.prey).is_empty() & !profile.strikes)
                + VIEW * i32::from(is_turn) * (after.count() as i32 - before.count() as i32);
        }
        promise
    }

    #[inline(always)]
    pub(super) fn weigh_attack(&self, position: &Position, attack: Move) -> i32 {
        let damage = position.numbers().kind_of(occupant(position, attack.from())).attack();
        let kills = attack.target().is_some_and(|square| occupant(position, square).hp() <= damage);
        self.hunches.kill * i32::from(kills)
            + self.hunches.opening_a_door * i32::from(doorways(position).contains(attack.from()))
    }
}
