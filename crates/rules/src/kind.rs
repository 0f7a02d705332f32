use crate::{Bitboard, Direction, Line, Reach, Square, Style, betza::Betza, lines::Lines};

/// What one side's pieces of one role are under a ruleset: how they move, and how they fight.
///
/// ```
/// use hpchess_rules::{Color, Role, Ruleset, Style};
///
/// let ruleset: Ruleset = "base = 'chess'\nblack.pieces.rook = { moves = 'mWmF cR3', style = 'shoot' }".parse()?;
/// let archer = ruleset.numbers().kind(Color::Black, Role::Rook);
/// assert_eq!((archer.style(), archer.betza()), (Style::Shoot, "mKcR3".into()));
/// # Ok::<(), hpchess_rules::RulesetError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Kind {
    /// Both sets are kept turned to `forward`, which is how most pieces face.
    pub(crate) move_lines: Lines,
    pub(crate) attack_lines: Lines,
    pub(crate) forward: Direction,
    pub(crate) hp: u8,
    pub(crate) attack: u8,
    pub(crate) armour: u8,
    pub(crate) heal: Option<u8>,
    pub(crate) fatigue: u8,
    pub(crate) style: Style,
    pub(crate) reach: Reach,
    pub(crate) turns: bool,
    pub(crate) attacks_as_it_moves: bool,
}

impl Kind {
    pub(crate) const fn blank(forward: Direction) -> Kind {
        Kind {
            move_lines: Lines::NONE,
            attack_lines: Lines::NONE,
            forward,
            hp: 0,
            attack: 0,
            armour: 0,
            heal: None,
            fatigue: 0,
            style: Style::Charge,
            reach: Reach::Orthogonal,
            turns: false,
            attacks_as_it_moves: true,
        }
    }

    /// Its full HP.
    #[inline(always)]
    pub const fn hp(&self) -> u8 {
        self.hp
    }

    /// The damage of its blow, before armour and flanking.
    #[inline(always)]
    pub const fn attack(&self) -> u8 {
        self.attack
    }

    /// What is taken off each blow and retaliation that it suffers.
    #[inline(always)]
    pub const fn armour(&self) -> u8 {
        self.armour
    }

    /// The HP that its heal restores, if it can heal.
    #[inline(always)]
    pub const fn heal(&self) -> Option<u8> {
        self.heal
    }

    /// The HP that a [tiring](crate::Numbers::tiring) turn costs it.
    #[inline(always)]
    pub const fn fatigue(&self) -> u8 {
        self.fatigue
    }

    /// How it attacks.
    #[inline(always)]
    pub const fn style(&self) -> Style {
        self.style
    }

    /// The neighbours that it hits, if it is a striker.
    #[inline(always)]
    pub const fn reach(&self) -> Reach {
        self.reach
    }

    /// Whether it can turn to another facing.
    #[inline(always)]
    pub const fn turns(&self) -> bool {
        self.turns
    }

    /// Its moves and attack lines in Betza notation. Equal moves give equal text.
    pub fn betza(&self) -> String {
        self.facing_north().to_string()
    }

    /// The ways that it goes to an empty square, a pawn's double step and castling aside.
    pub fn moves(&self) -> impl Iterator<Item = Line> + Clone + use<> {
        self.facing_north().moves.list()
    }

    /// The ways that it attacks and heals.
    pub fn attack_lines(&self) -> impl Iterator<Item = Line> + Clone + use<> {
        self.facing_north().attacks.list()
    }

    /// Where its moves lead on a board of 8 by 8, up to and including the first of the `blockers` on each slide.
    #[inline(always)]
    pub fn move_squares(&self, facing: Direction, from: Square, blockers: Bitboard) -> Bitboard {
        self.move_lines.turned(self.forward, facing).reach(from, blockers)
    }

    /// As [`move_squares`](Kind::move_squares), for its attack lines.
    #[inline(always)]
    pub fn attack_squares(&self, facing: Direction, from: Square, blockers: Bitboard) -> Bitboard {
        self.attack_lines.turned(self.forward, facing).reach(from, blockers)
    }

    /// Whether its moves are its attack lines too.
    #[inline(always)]
    pub const fn attacks_as_it_moves(&self) -> bool {
        self.attacks_as_it_moves
    }

    pub(crate) fn all_lines(&self) -> impl Iterator<Item = Line> {
        self.moves().chain(self.attack_lines())
    }

    /// Whether its lines are the same whichever way it faces.
    pub(crate) fn is_round(&self) -> bool {
        let is_round = |lines: Lines| lines.turned(Direction::North, Direction::East) == lines;
        is_round(self.move_lines) && is_round(self.attack_lines)
    }

    pub(crate) fn set_lines(&mut self, betza: Betza) {
        self.move_lines = betza.moves.turned(Direction::North, self.forward);
        self.attack_lines = betza.attacks.turned(Direction::North, self.forward);
        self.attacks_as_it_moves = betza.moves == betza.attacks;
    }

    fn facing_north(&self) -> Betza {
        let north = |lines: Lines| lines.turned(self.forward, Direction::North);
        Betza { moves: north(self.move_lines), attacks: north(self.attack_lines) }
    }
}
