//! What comes of a charger's taking a square: the enemy hits it there, it is avenged, and so on.

use hpchess_rules::{Bitboard, Color, Piece, Position, Role, Square, Style};

use super::GeneralStrategy;
use crate::{score::Value, strategy::occupant};

/// Longer exchanges are cut short.
const MAX_BLOWS: usize = 8;

impl GeneralStrategy {
    /// What the enemy can gain from a piece that has come to a square with this HP, if each side strikes with its lowest
    /// role, and stops when it likes. `occupied` are the squares taken once it is there.
    #[inline(always)]
    pub(super) fn reprisal(
        &self,
        position: &Position,
        (mut victim, mut hp): (Piece, u8),
        square: Square,
        mut occupied: Bitboard,
    ) -> Value {
        let (numbers, worths) = (position.numbers(), &self.worths);
        let (mut gains, mut blows) = ([0; MAX_BLOWS], 0);
        while let Some(from) = self.lowest_attacker(position, !victim.color(), square, occupied) {
            let attacker = occupant(position, from);
            let left = hp.saturating_sub(numbers.damage(attacker, from, victim, square));
            let damage = if left == 0 { u8::MAX } else { 0 };
            let retaliation = numbers.retaliation_against(attacker, victim, damage, || false).unwrap_or(0);
            gains[blows] =
                worths.at(victim, hp) - worths.at(victim, left) - worths.loss(attacker, retaliation);
            blows += 1;
            let takes_square = left == 0 && numbers.kind_of(attacker).style() == Style::Charge;
            if !takes_square
                || retaliation >= attacker.hp()
                || victim.role() == Role::King
                || blows == MAX_BLOWS
            {
                break;
            }
            (victim, hp, occupied) = (attacker, attacker.hp() - retaliation, occupied ^ from);
        }
        gains[..blows].iter().rev().fold(0, |reply, gain| (gain - reply).max(0))
    }

    /// Strikers are left out, since whether they can land beside the square says little.
    #[inline(always)]
    fn lowest_attacker(
        &self,
        position: &Position,
        by: Color,
        target: Square,
        occupied: Bitboard,
    ) -> Option<Square> {
        for (role, profile) in Role::ALL.into_iter().zip(&*self.terms.side(by).profiles) {
            let (pieces, sight) =
                (position.by_color(by) & position.by_role(role) & occupied, &profile.attacks);
            let pieces = if profile.strikes { Bitboard::EMPTY } else { pieces & !Bitboard::from(target) };
            if position.numbers().kind(by, role).turns() {
                for from in pieces {
                    let facing = occupant(position, from).facing();
                    if sight.range(facing, from).contains(target)
                        && sight.from(facing, from, occupied).contains(target)
                    {
                        return Some(from);
                    }
                }
            } else if !(sight.range(by.forward().opposite(), target) & pieces).is_empty()
                && let Some(from) = (sight.from(by.forward().opposite(), target, occupied) & pieces).first()
            {
                return Some(from);
            }
        }
        None
    }
}
