use crate::{Color, Piece, Role, Variant};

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
/// Ask it what a ruleset has, rather than which game it is based on. What may differ from piece to piece is asked
/// of a side's role.
///
/// ```
/// use hpchess_rules::{Color, Role, Ruleset};
///
/// let ruleset: Ruleset = "base = 'battle'\npieces.queen.hp = 4".parse()?;
/// assert_eq!(ruleset.numbers().hp(Role::Queen), 4);
/// assert_eq!(ruleset.numbers().attack(Role::Queen), 5);
/// assert!(ruleset.numbers().has_facing() && !ruleset.numbers().turns(Color::White, Role::Pawn));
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
    /// What a ruleset's keys are written over. Their defaults are in `ruleset/key/list.rs`.
    pub(crate) const fn blank(variant: Variant) -> Numbers {
        Numbers {
            variant,
            hp: [0; 6],
            attack: [0; 6],
            heal: 0,
            fatigue: 0,
            retaliation: Retaliation::Never,
            stand_moves: None,
            quiet_moves: None,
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

    /// The damage that an attack would bring back on the attacker, if the defender would strike back at all.
    /// Both pieces are as they stand before the blow.
    ///
    /// `is_in_reach` tells whether the defender could attack the attacker's square, and is called only if that
    /// matters. [`Rules::retaliation`](crate::Rules::retaliation) works it out from a position.
    ///
    /// ```
    /// use hpchess_rules::{Position, Ruleset, Square, Variant};
    ///
    /// let position = Position::from_fen("4k3/8/8/p7/8/8/8/R3K3", &Ruleset::builtin(Variant::Battle))?;
    /// let [rook, pawn] = [Square::A1, Square::A5].map(|square| position.piece_at(square).unwrap());
    /// assert_eq!(position.numbers().retaliation_against(rook, pawn, || false), Some(3));
    /// # Ok::<(), hpchess_rules::FenError>(())
    /// ```
    #[inline(always)]
    pub fn retaliation_against(
        &self,
        attacker: Piece,
        defender: Piece,
        is_in_reach: impl FnOnce() -> bool,
    ) -> Option<u8> {
        let is_able = match self.retaliation {
            Retaliation::Always => true,
            Retaliation::InReach => is_in_reach(),
            Retaliation::Never => false,
        };
        let survives = defender.hp() > self.attack(attacker.role());
        (is_able & survives).then_some(self.attack(defender.role()))
    }

    /// What a pawn becomes. It keeps its wounds, but they cannot kill it.
    #[inline]
    pub(crate) fn promoted(&self, pawn: Piece, role: Role) -> Piece {
        let wounds = self.hp(Role::Pawn) - pawn.hp();
        Piece::new(pawn.color(), role, self.hp(role).saturating_sub(wounds).max(1), pawn.facing())
    }
}

/// What the ruleset has.
impl Numbers {
    /// Whether any piece [turns](Numbers::turns), so that pieces face a direction.
    #[inline(always)]
    pub const fn has_facing(&self) -> bool {
        self.variant.has_facing()
    }

    /// Whether any piece [heals](Numbers::heals).
    #[inline(always)]
    pub const fn has_healing(&self) -> bool {
        matches!(self.variant, Variant::Hitpoint)
    }

    /// Whether any piece [strikes](Numbers::strikes).
    #[inline(always)]
    pub const fn has_strikes(&self) -> bool {
        matches!(self.variant, Variant::Hitpoint)
    }

    /// Whether a piece may attack its own side, or heal the other.
    #[inline(always)]
    pub const fn has_friendly_fire(&self) -> bool {
        matches!(self.variant, Variant::Hitpoint)
    }

    /// Whether any piece pays HP to move.
    #[inline(always)]
    pub const fn has_fatigue(&self) -> bool {
        self.fatigue > 0
    }

    /// Whether an attacked piece may ever strike back.
    #[inline(always)]
    pub const fn has_retaliation(&self) -> bool {
        !matches!(self.retaliation, Retaliation::Never)
    }

    /// Whether kings may castle.
    #[inline(always)]
    pub const fn has_castling(&self) -> bool {
        matches!(self.variant, Variant::Hitpoint)
    }

    /// Whether two lone kings make a stand, which their HP decides.
    #[inline(always)]
    pub const fn has_stand(&self) -> bool {
        self.stand_moves.is_some()
    }

    /// Whether a position that arises a third time draws the game.
    #[inline(always)]
    pub const fn has_repetition(&self) -> bool {
        self.variant.draws_by_repetition()
    }

    /// Whether the players may agree to a draw. Where they may not, they can abandon the game.
    #[inline(always)]
    pub const fn has_agreed_draw(&self) -> bool {
        self.variant.allows_agreed_draw()
    }

    /// Whether a piece can turn to another facing.
    #[inline(always)]
    pub const fn turns(&self, _color: Color, role: Role) -> bool {
        self.has_facing() && !matches!(role, Role::Pawn)
    }

    /// Whether a piece has the move of healing, even if that restores 0 HP.
    #[inline(always)]
    pub const fn heals(&self, _color: Color, role: Role) -> bool {
        self.has_healing() && matches!(role, Role::HEALER)
    }

    /// Whether a piece attacks by going to an empty square and hitting a neighbour of it.
    #[inline(always)]
    pub const fn strikes(&self, _color: Color, _role: Role) -> bool {
        self.has_strikes()
    }

    /// What a piece is called in a sentence, such as "queen" or "healer".
    pub const fn name(&self, _color: Color, role: Role) -> &str {
        role.name(self.variant)
    }

    /// The picture that stands for a piece: `healer`, or one of the six of chess, such as `queen`.
    pub const fn figure(&self, _color: Color, role: Role) -> &str {
        role.name(self.variant)
    }
}
