use crate::{Piece, Role, Variant};

/// When a piece that survives an attack in BattleChess strikes back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Retaliation {
    /// Whatever its range and facing.
    Always,
    /// Only if, facing as it does, it could itself attack the attacker's square.
    InReach,
    /// It never does.
    Never,
}

impl Retaliation {
    /// Every choice.
    pub const ALL: &[Retaliation] = &[Retaliation::Always, Retaliation::InReach, Retaliation::Never];

    /// Its spelling in a ruleset file.
    pub const fn name(self) -> &'static str {
        match self {
            Retaliation::Always => "always",
            Retaliation::InReach => "in-reach",
            Retaliation::Never => "never",
        }
    }
}

/// A game with the numbers and switches that a [`Ruleset`](crate::Ruleset) gives it. Every
/// [`Position`](crate::Position) carries its own copy.
///
/// ```
/// use hpchess_rules::{Role, Ruleset};
///
/// let ruleset: Ruleset = "base = 'battle'\npieces.queen.hp = 4".parse()?;
/// assert_eq!(ruleset.numbers().hp(Role::Queen), 4);
/// assert_eq!(ruleset.numbers().attack(Role::Queen), 5);
/// # Ok::<(), hpchess_rules::RulesetError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Numbers {
    pub(crate) variant: Variant,
    pub(crate) hp: [u8; 6],
    pub(crate) attack: [u8; 6],
    pub(crate) heal: u8,
    pub(crate) fatigue: u8,
    pub(crate) retaliation: Retaliation,
    pub(crate) stand_moves: Option<u16>,
    pub(crate) quiet_moves: Option<u16>,
}

impl Numbers {
    pub(crate) const fn builtin(variant: Variant) -> Numbers {
        match variant {
            Variant::Hitpoint => Numbers {
                variant,
                hp: [30; 6],
                attack: [4, 3, 3, 3, 1, 2],
                heal: 3,
                fatigue: 1,
                retaliation: Retaliation::Never,
                stand_moves: None,
                quiet_moves: None,
            },
            Variant::Battle => Numbers {
                variant,
                hp: [5, 7, 7, 9, 10, 15],
                attack: [3, 4, 4, 4, 5, 4],
                heal: 0,
                fatigue: 0,
                retaliation: Retaliation::Always,
                stand_moves: Some(50),
                quiet_moves: None,
            },
        }
    }

    /// The game that these numbers are for.
    #[inline(always)]
    pub const fn variant(&self) -> Variant {
        self.variant
    }

    /// A role's full HP, from 1 to 99.
    #[inline(always)]
    pub const fn hp(&self, role: Role) -> u8 {
        self.hp[role as usize]
    }

    /// The damage that a role deals, from 0 to 99.
    #[inline(always)]
    pub const fn attack(&self, role: Role) -> u8 {
        self.attack[role as usize]
    }

    /// The HP that a heal restores: 0 in BattleChess.
    #[inline(always)]
    pub const fn heal(&self) -> u8 {
        self.heal
    }

    /// The HP that a quiet move or a heal costs the mover: 0 in BattleChess.
    #[inline(always)]
    pub const fn fatigue(&self) -> u8 {
        self.fatigue
    }

    /// When survivors strike back: never in Hit-point Chess.
    #[inline(always)]
    pub const fn retaliation(&self) -> Retaliation {
        self.retaliation
    }

    /// The moves that each side has in the stand of two lone kings. Hit-point Chess has no stand.
    #[inline(always)]
    pub const fn stand_moves(&self) -> Option<u16> {
        self.stand_moves
    }

    /// The quiet moves by each side after which BattleChess is decided on the kings' HP, if that rule is on.
    #[inline(always)]
    pub const fn quiet_moves(&self) -> Option<u16> {
        self.quiet_moves
    }

    /// What a pawn becomes. It keeps its wounds, but they cannot kill it.
    #[inline]
    pub(crate) fn promoted(&self, pawn: Piece, role: Role) -> Piece {
        let wounds = self.hp(Role::Pawn) - pawn.hp();
        Piece::new(pawn.color(), role, self.hp(role).saturating_sub(wounds).max(1), pawn.facing())
    }
}
