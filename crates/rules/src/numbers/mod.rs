//! A ruleset's resolved values: all that playing by it takes.

mod derived;
mod fight;
mod questions;

pub(crate) use derived::Derived;
pub(crate) use fight::side_of;

use crate::{
    Bitboard, Color, Direction, Kind, NoMoves, Piece, PromotionHp, QuietResult, Retaliation,
    RetaliationDamage, Role, Tiring, Variant,
};

/// The rules that a [`Ruleset`](crate::Ruleset) resolves to, without its labels. Every
/// [`Position`](crate::Position) carries its own copy, so it needs no registry and no lifetime.
///
/// Ask it what a ruleset has, rather than which game it is based on. What may differ from piece to piece is asked
/// of a [`Kind`].
///
/// ```
/// use hpchess_rules::{Color, Role, Ruleset};
///
/// let ruleset: Ruleset = "base = 'battle'\npieces.queen.hp = 4".parse()?;
/// let queen = ruleset.numbers().kind(Color::Black, Role::Queen);
/// assert_eq!((queen.hp(), queen.attack()), (4, 5));
/// assert!(ruleset.numbers().has_facing() && !ruleset.numbers().has_check());
/// # Ok::<(), hpchess_rules::RulesetError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Numbers {
    pub(crate) variant: Variant,
    pub(crate) size: Size,
    pub(crate) walls: Bitboard,
    pub(crate) kinds: [[Kind; 6]; 2],
    pub(crate) retaliation: Retaliation,
    pub(crate) retaliation_damage: RetaliationDamage,
    pub(crate) dying_blow: bool,
    pub(crate) flank: u8,
    pub(crate) rear: u8,
    pub(crate) friendly_fire: bool,
    pub(crate) tiring: Tiring,
    pub(crate) double_step: bool,
    pub(crate) en_passant: bool,
    pub(crate) castling: bool,
    pub(crate) promotion: Roles,
    pub(crate) promotion_hp: PromotionHp,
    pub(crate) check: bool,
    pub(crate) no_moves: NoMoves,
    pub(crate) goal: Bitboard,
    pub(crate) bare_king: bool,
    pub(crate) repetition: bool,
    pub(crate) stand_moves: Option<u16>,
    pub(crate) quiet_moves: Option<u16>,
    pub(crate) quiet_result: QuietResult,
    pub(crate) agreed_draw: bool,
    pub(crate) derived: Derived,
}

/// A board's files and ranks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Size {
    pub(crate) files: u8,
    pub(crate) ranks: u8,
}

impl Size {
    pub(crate) const FULL: Size = Size { files: 8, ranks: 8 };
    pub(crate) const LEAST: u8 = 4;

    pub(crate) const fn squares(self) -> Bitboard {
        Bitboard((0x0101_0101_0101_0101 * (0xff >> (8 - self.files))) & u64::MAX >> (64 - 8 * self.ranks))
    }
}

impl std::fmt::Display for Size {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}x{}", self.files, self.ranks)
    }
}

/// A bit for each role.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Roles(pub(crate) u8);

impl Roles {
    #[inline(always)]
    pub(crate) fn contains(self, role: Role) -> bool {
        self.0 >> role as u8 & 1 == 1
    }
}

impl Numbers {
    /// What a ruleset's keys are written over. Their defaults are in `ruleset/key/list.rs`.
    pub(crate) const fn blank(variant: Variant) -> Numbers {
        Numbers {
            variant,
            size: Size::FULL,
            walls: Bitboard::EMPTY,
            kinds: [[Kind::blank(Direction::North); 6], [Kind::blank(Direction::South); 6]],
            retaliation: Retaliation::Never,
            retaliation_damage: RetaliationDamage::Attack,
            dying_blow: false,
            flank: 0,
            rear: 0,
            friendly_fire: false,
            tiring: Tiring::QuietMoves,
            double_step: false,
            en_passant: false,
            castling: false,
            promotion: Roles(0),
            promotion_hp: PromotionHp::Wounded,
            check: false,
            no_moves: NoMoves::Loss,
            goal: Bitboard::EMPTY,
            bare_king: false,
            repetition: false,
            stand_moves: None,
            quiet_moves: None,
            quiet_result: QuietResult::Draw,
            agreed_draw: false,
            derived: Derived::BLANK,
        }
    }

    /// The base that supplied the defaults.
    #[inline(always)]
    pub const fn variant(&self) -> Variant {
        self.variant
    }

    /// The game whose own [`Rules`](crate::Rules) type can play these rules, because they differ from it only in
    /// small numbers. Any other rules need [`General`](crate::General).
    #[inline(always)]
    pub const fn specialised(&self) -> Option<Variant> {
        self.derived.specialised
    }

    /// What one side's pieces of a role are.
    #[inline(always)]
    pub const fn kind(&self, color: Color, role: Role) -> &Kind {
        &self.kinds[color as usize][role as usize]
    }

    /// What a piece is.
    #[inline(always)]
    pub const fn kind_of(&self, piece: Piece) -> &Kind {
        self.kind(piece.color(), piece.role())
    }

    /// A role's full HP. Where the sides differ, this and the next three are White's.
    #[inline(always)]
    pub const fn hp(&self, role: Role) -> u8 {
        self.kind(Color::White, role).hp
    }

    /// The damage that a role deals.
    #[inline(always)]
    pub const fn attack(&self, role: Role) -> u8 {
        self.kind(Color::White, role).attack
    }

    /// The HP that the queen's heal restores: 0 if it has none.
    #[inline(always)]
    pub const fn heal(&self) -> u8 {
        match self.kind(Color::White, Role::HEALER).heal {
            Some(amount) => amount,
            None => 0,
        }
    }

    /// The HP that a quiet move or a heal costs a pawn, and in the two games every piece.
    #[inline(always)]
    pub const fn fatigue(&self) -> u8 {
        self.kind(Color::White, Role::Pawn).fatigue
    }

    /// How many files the board has.
    #[inline(always)]
    pub const fn files(&self) -> u8 {
        self.size.files
    }

    /// How many ranks the board has.
    #[inline(always)]
    pub const fn ranks(&self) -> u8 {
        self.size.ranks
    }

    /// The squares on which nothing stands, and before which a slide ends.
    #[inline(always)]
    pub const fn walls(&self) -> Bitboard {
        self.walls
    }

    /// The board's squares, but for its walls.
    #[inline(always)]
    pub const fn floor(&self) -> Bitboard {
        self.derived.floor
    }

    /// The squares on which a king wins.
    #[inline(always)]
    pub const fn goal(&self) -> Bitboard {
        self.goal
    }

    /// When an attacked piece strikes back.
    #[inline(always)]
    pub const fn retaliation(&self) -> Retaliation {
        self.retaliation
    }

    /// What it strikes back with.
    pub const fn retaliation_damage(&self) -> RetaliationDamage {
        self.retaliation_damage
    }

    /// The damage that is added to a blow from the side.
    pub const fn flank(&self) -> u8 {
        self.flank
    }

    /// The damage that is added to a blow from behind.
    pub const fn rear(&self) -> u8 {
        self.rear
    }

    /// The turns that cost [fatigue](Kind::fatigue).
    #[inline(always)]
    pub const fn tiring(&self) -> Tiring {
        self.tiring
    }

    /// What a pawn may become, the queen first.
    #[inline(always)]
    pub fn promotions(&self) -> impl Iterator<Item = Role> + use<> {
        let allowed = self.promotion;
        [Role::Queen, Role::Rook, Role::Bishop, Role::Knight]
            .into_iter()
            .filter(move |&it| allowed.contains(it))
    }

    /// The HP that it then has.
    pub const fn promotion_hp(&self) -> PromotionHp {
        self.promotion_hp
    }

    /// What comes of having no legal move.
    pub const fn no_moves(&self) -> NoMoves {
        self.no_moves
    }

    /// The moves that each side has in the stand of two lone kings, if there is one.
    #[inline(always)]
    pub const fn stand_moves(&self) -> Option<u16> {
        self.stand_moves
    }

    /// The quiet moves by each side that end the game, with what comes of them, if there is such a limit.
    #[inline(always)]
    pub const fn quiet_limit(&self) -> Option<(u16, QuietResult)> {
        match self.quiet_moves {
            Some(moves) => Some((moves, self.quiet_result)),
            None => None,
        }
    }

    /// The moves of the [`quiet_limit`](Numbers::quiet_limit), unless that is chess's draw by fifty moves.
    #[inline(always)]
    pub const fn quiet_moves(&self) -> Option<u16> {
        if self.has_fifty_moves() { None } else { self.quiet_moves }
    }

    /// A rank as a side counts them, from 0.
    #[inline(always)]
    pub(crate) const fn rank(&self, color: Color, number: u8) -> Bitboard {
        Bitboard(
            0xff << (8 * if matches!(color, Color::White) { number } else { self.size.ranks - 1 - number }),
        )
    }

    #[inline(always)]
    pub(crate) const fn last_rank(&self, color: Color) -> Bitboard {
        self.rank(color, self.size.ranks - 1)
    }

    /// The HP of what a pawn becomes. Any wounds that it keeps cannot kill it.
    #[doc(hidden)]
    #[inline(always)]
    pub fn promoted_hp(&self, color: Color, pawn_hp: u8, role: Role) -> u8 {
        let keeps_wounds = self.promotion_hp != PromotionHp::Full;
        let wounds = if keeps_wounds { self.kind(color, Role::Pawn).hp - pawn_hp } else { 0 };
        self.kind(color, role).hp.saturating_sub(wounds).max(1)
    }

    #[inline(always)]
    pub(crate) fn promoted(&self, pawn: Piece, role: Role) -> Piece {
        let hp = self.promoted_hp(pawn.color(), pawn.hp(), role);
        Piece::new(pawn.color(), role, hp, pawn.facing())
    }
}
