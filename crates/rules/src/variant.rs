use std::{fmt, str::FromStr};

use crate::{UnknownName, words::same_name};

/// One of the games. To learn what a game has, ask its ruleset's [`Numbers`](crate::Numbers).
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
}

impl Variant {
    /// Every game.
    pub const ALL: &[Variant] = &[Variant::Hitpoint, Variant::Battle];

    /// The name for programs: `hitpoint` or `battle`.
    pub const fn name(self) -> &'static str {
        match self {
            Variant::Hitpoint => "hitpoint",
            Variant::Battle => "battle",
        }
    }

    /// The name for people.
    pub const fn title(self) -> &'static str {
        match self {
            Variant::Hitpoint => "Hit-point Chess",
            Variant::Battle => "BattleChess",
        }
    }

    /// Whether the players may agree to a draw. Where they may not, they can abandon the game.
    pub const fn allows_agreed_draw(self) -> bool {
        matches!(self, Variant::Hitpoint)
    }

    /// Whether a position that arises a third time draws the game.
    pub const fn draws_by_repetition(self) -> bool {
        matches!(self, Variant::Hitpoint)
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
        let found = Variant::ALL.iter().copied().find(named);
        found.ok_or_else(|| UnknownName::new(text, "one of the games: hitpoint or battle"))
    }
}
