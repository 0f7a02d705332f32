use crate::{Color, Variant};

/// A type of piece. How it moves depends on the game, and its HP and attack on the ruleset.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs)]
pub enum Role {
    Pawn,
    Knight,
    Bishop,
    Rook,
    /// The queen in BattleChess, and the healer in Hit-point Chess.
    Queen,
    King,
}

impl Role {
    /// Every role, pawn first. `role as usize` indexes this.
    pub const ALL: [Role; 6] = [Role::Pawn, Role::Knight, Role::Bishop, Role::Rook, Role::Queen, Role::King];

    /// The healer of Hit-point Chess, which takes the queen's place and letter.
    pub const HEALER: Role = Role::Queen;

    #[inline]
    pub(crate) const fn from_low_bits(bits: u32) -> Role {
        // A load, where a match would become branches.
        static ROLES: [Role; 8] = [
            Role::Pawn,
            Role::Knight,
            Role::Bishop,
            Role::Rook,
            Role::Queen,
            Role::King,
            Role::King,
            Role::King,
        ];
        ROLES[bits as usize & 7]
    }

    pub(crate) fn from_letter(letter: char) -> Option<Role> {
        Role::ALL.into_iter().find(|role| role.letter() == letter.to_ascii_uppercase())
    }

    /// The capital letter that stands for the role in FEN and SAN.
    pub const fn letter(self) -> char {
        ['P', 'N', 'B', 'R', 'Q', 'K'][self as usize]
    }

    pub(crate) const fn letter_of(self, color: Color) -> char {
        match color {
            Color::White => self.letter(),
            Color::Black => self.letter().to_ascii_lowercase(),
        }
    }

    /// What the role is called in a game.
    ///
    /// ```
    /// use hpchess_rules::{Role, Variant};
    ///
    /// assert_eq!(Role::Queen.name(Variant::Battle), "queen");
    /// assert_eq!(Role::Queen.name(Variant::Hitpoint), "healer");
    /// ```
    pub const fn name(self, variant: Variant) -> &'static str {
        match (self, variant) {
            (Role::HEALER, Variant::Hitpoint) => "healer",
            _ => self.chess_name(),
        }
    }

    /// The name that stands for it in a ruleset with any base.
    pub(crate) const fn chess_name(self) -> &'static str {
        ["pawn", "knight", "bishop", "rook", "queen", "king"][self as usize]
    }
}
