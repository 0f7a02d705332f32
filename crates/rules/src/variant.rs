use std::{fmt, str::FromStr};

use crate::{
    UnknownName,
    words::{did_you_mean, same_name},
};

/// A ruleset's base: one of the two games, or chess. To learn what a ruleset has, ask its
/// [`Numbers`](crate::Numbers).
///
/// It is read from its name or its title, in any letter case:
///
/// ```
/// use hpchess_rules::Variant;
///
/// assert_eq!("Hit-point Chess".parse(), Ok(Variant::Hitpoint));
/// assert_eq!(Variant::Battle.to_string(), "battle");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Variant {
    /// Hit-point Chess: move, then strike or heal a neighbour. Quiet moves cost HP.
    Hitpoint,
    /// BattleChess: pieces face a direction, and survivors strike back.
    Battle,
    /// Orthodox chess, in which every piece has 1 HP.
    Chess,
}

impl Variant {
    /// The two games with hit points.
    pub const ALL: &[Variant] = &[Variant::Hitpoint, Variant::Battle];

    /// Every base.
    pub const BASES: &[Variant] = &[Variant::Hitpoint, Variant::Battle, Variant::Chess];

    /// The name for programs: `hitpoint`, `battle` or `chess`.
    pub const fn name(self) -> &'static str {
        match self {
            Variant::Hitpoint => "hitpoint",
            Variant::Battle => "battle",
            Variant::Chess => "chess",
        }
    }

    /// The name for people.
    pub const fn title(self) -> &'static str {
        match self {
            Variant::Hitpoint => "Hit-point Chess",
            Variant::Battle => "BattleChess",
            Variant::Chess => "Chess",
        }
    }

    /// Whether the players may agree to a draw. Where they may not, they can abandon the game.
    pub const fn allows_agreed_draw(self) -> bool {
        !matches!(self, Variant::Battle)
    }

    /// Whether a position that arises a third time draws the game.
    pub const fn draws_by_repetition(self) -> bool {
        !matches!(self, Variant::Battle)
    }

    /// Whether pieces face a direction and can turn.
    pub const fn has_facing(self) -> bool {
        matches!(self, Variant::Battle)
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Variant {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Variant, UnknownName> {
        let named = |variant: &Variant| same_name(text, variant.name()) || same_name(text, variant.title());
        let found = Variant::BASES.iter().copied().find(named);
        found.ok_or_else(|| {
            UnknownName::new(text, "one of the games: hitpoint, battle or chess")
                .with_hint(did_you_mean(text, &["hitpoint", "battle", "chess"]))
        })
    }
}
