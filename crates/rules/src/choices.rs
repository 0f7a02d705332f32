//! The rules that are a choice among a few words.

use crate::{Bitboard, Direction, Value, ruleset::Stored};

macro_rules! choices {
    ($($(#[$doc:meta])* $name:ident { $($(#[$choice_doc:meta])* $choice:ident = $word:literal,)* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $name {
            $($(#[$choice_doc])* $choice,)*
        }

        impl $name {
            /// Every choice.
            pub const ALL: &[$name] = &[$($name::$choice),*];
            pub(crate) const NAMES: &[&str] = &[$($word),*];

            /// Its spelling in a ruleset file.
            pub const fn name(self) -> &'static str {
                $name::NAMES[self as usize]
            }
        }

        impl From<$name> for Value {
            fn from(choice: $name) -> Value {
                choice.name().into()
            }
        }

        impl Stored for $name {
            fn of(value: Value) -> Option<$name> {
                $name::ALL.iter().copied().find(|&choice| value == choice.into())
            }
        }
    )*};
}

choices! {
    /// How a piece attacks.
    Style {
        /// It hits an enemy on an attack line, and takes the square if it kills and lives.
        Charge = "charge",
        /// It goes along an attack line to an empty square, and hits a neighbour within its [`Reach`].
        Strike = "strike",
        /// It hits a piece on an attack line, and stays where it is.
        Shoot = "shoot",
    }
    /// The neighbours that a striker can hit or heal.
    Reach {
        /// The four that share an edge with its square.
        Orthogonal = "orthogonal",
        /// The four that share only a corner.
        Diagonal = "diagonal",
        /// All eight.
        Both = "both",
    }
    /// When an attacked piece strikes back.
    Retaliation {
        /// Whatever its range and facing.
        Always = "always",
        /// Only if, facing as it does, it could itself attack the attacker's square.
        InReach = "in-reach",
        /// It never does.
        Never = "never",
    }
    /// What a piece strikes back with.
    RetaliationDamage {
        /// Its attack value.
        Attack = "attack",
        /// The HP that it had before the blow.
        Hp = "hp",
    }
    /// The turns that cost fatigue.
    Tiring {
        /// Steps and heals.
        QuietMoves = "quiet-moves",
        /// Attacks too.
        AllMoves = "all-moves",
    }
    /// The HP of a promoted pawn.
    PromotionHp {
        /// Its new full HP less its wounds, and at least 1.
        Wounded = "wounded",
        /// Its new full HP.
        Full = "full",
    }
    /// What comes of having no legal move, other than in check.
    NoMoves {
        /// The side to move loses.
        Loss = "loss",
        /// A stalemate.
        Draw = "draw",
    }
    /// What comes of the limit on quiet moves.
    QuietResult {
        /// A draw.
        Draw = "draw",
        /// The king with more HP wins.
        KingHp = "king-hp",
    }
}

impl Reach {
    /// The squares that are within this reach of one of `squares`.
    #[inline(always)]
    pub fn around(self, squares: Bitboard) -> Bitboard {
        let aside = squares.shift(Direction::East) | squares.shift(Direction::West);
        let above_and_below = |row: Bitboard| row.shift(Direction::North) | row.shift(Direction::South);
        match self {
            Reach::Orthogonal => aside | above_and_below(squares),
            Reach::Diagonal => above_and_below(aside),
            Reach::Both => aside | above_and_below(aside | squares),
        }
    }
}
