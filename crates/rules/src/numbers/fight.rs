//! What a blow deals, and what it brings back.

use std::cmp::Ordering;

use crate::{Direction, Numbers, Piece, Retaliation, RetaliationDamage, Square};

impl Numbers {
    /// The damage of a blow from one square to another, with flanking and armour. 255 stands for any more.
    ///
    /// ```
    /// use hpchess_rules::{Position, Ruleset, Square::*};
    ///
    /// let ruleset: Ruleset = "base = 'battle'\nrules.rear = 2\npieces.pawn.armour = 1".parse()?;
    /// let position = Position::from_fen("R3k3/8/8/p7/8/8/8/4K3", &ruleset)?;
    /// let [rook, pawn] = [A8, A5].map(|square| position.piece_at(square).unwrap());
    /// assert_eq!(ruleset.numbers().damage(rook, A8, pawn, A5), 4 + 2 - 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline(always)]
    pub fn damage(&self, attacker: Piece, from: Square, target: Piece, at: Square) -> u8 {
        let bonus = if self.has_flanking() { self.flanking_bonus(from, target, at) } else { 0 };
        let blow = u16::from(self.kind_of(attacker).attack) + u16::from(bonus);
        blow.saturating_sub(self.kind_of(target).armour.into()).min(255) as u8
    }

    /// What [`flank`](Numbers::flank) or [`rear`](Numbers::rear) adds to a blow from one square to another.
    #[inline]
    pub fn flanking_bonus(&self, from: Square, target: Piece, at: Square) -> u8 {
        match side_of(from, target, at) {
            Ordering::Greater => 0,
            Ordering::Equal => self.flank,
            Ordering::Less => self.rear,
        }
    }

    /// The damage that an attack on an enemy would bring back, if the defender would strike back at all. Both
    /// pieces are as they stand before the blow, which deals `damage`.
    ///
    /// `is_in_reach` tells whether the defender could attack the attacker's square, and is called only if that
    /// matters.
    #[inline(always)]
    pub fn retaliation_against(
        &self,
        attacker: Piece,
        defender: Piece,
        damage: u8,
        is_in_reach: impl FnOnce() -> bool,
    ) -> Option<u8> {
        let is_able = match self.retaliation {
            Retaliation::Always => true,
            Retaliation::InReach => is_in_reach(),
            Retaliation::Never => return None,
        };
        // A king's fall ends the turn.
        let stands = (defender.hp() > damage) | self.dying_blow & (defender.role() != crate::Role::King);
        let force = match self.retaliation_damage {
            RetaliationDamage::Attack => self.kind_of(defender).attack,
            RetaliationDamage::Hp => defender.hp(),
        };
        (is_able & stands).then_some(force.saturating_sub(self.kind_of(attacker).armour))
    }
}

/// Whether a square is ahead of, on, or behind the line through a target across its facing.
#[inline]
pub(crate) fn side_of(from: Square, target: Piece, at: Square) -> Ordering {
    match target.facing() {
        Direction::North => from.rank().cmp(&at.rank()),
        Direction::East => from.file().cmp(&at.file()),
        Direction::South => at.rank().cmp(&from.rank()),
        Direction::West => at.file().cmp(&from.file()),
    }
}
