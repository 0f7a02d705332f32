//! The trait that each game implements, and what the games share.

mod battle;
mod fault;
mod general;
mod hitpoint;
mod pawns;

use std::cmp::Ordering;

pub use battle::Battle;
pub(crate) use fault::Fault;
pub(crate) use general::settle_en_passant;
pub use general::{Exchange, General};
pub use hitpoint::Hitpoint;

use crate::{
    Bitboard, Color, Direction, Move, Outcome, Piece, Position, Reason, Role, Square, Variant,
    castling::Route, move_set::MoveSet,
};

/// Evaluates `$body` with `$rules` as the [`Rules`] type that suits a position.
macro_rules! with_rules {
    ($position:expr, $rules:ident => $body:expr) => {
        match $position.numbers().specialised() {
            Some($crate::Variant::Hitpoint) => {
                type $rules = $crate::Hitpoint;
                $body
            }
            Some($crate::Variant::Battle) => {
                type $rules = $crate::Battle;
                $body
            }
            _ => {
                type $rules = $crate::General;
                $body
            }
        }
    };
}
pub(crate) use with_rules;

/// Which of a position's legal moves to generate, so that a search can work in stages.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Selection {
    targets: Bitboard,
    non_attacks: bool,
}

impl Selection {
    /// Every legal move.
    pub const ALL: Selection = Selection { targets: Bitboard::FULL, non_attacks: true };

    /// Steps, heals, castling and turns.
    pub const NON_ATTACKS: Selection = Selection { targets: Bitboard::EMPTY, non_attacks: true };

    /// Attacks on the pieces that stand on `targets`.
    #[inline(always)]
    pub const fn attacks_on(targets: Bitboard) -> Selection {
        Selection { targets, non_attacks: false }
    }
}

/// One game as a type, for hot loops that are compiled once for each game.
///
/// The methods of [`Position`] choose the game at each call. A search can instead choose once, and be
/// generic over this trait. [`General`] takes any position. [`Hitpoint`] and [`Battle`] take only those that
/// are [specialised](crate::Numbers::specialised) for them; with any other the answers mean nothing.
/// Only this crate implements the trait.
///
/// ```
/// use hpchess_rules::{Battle, Position, Rules, Ruleset, Selection, Variant};
///
/// fn leaves<R: Rules>(position: &Position, depth: u32) -> u32 {
///     if depth == 1 {
///         return R::count_moves(position, Selection::ALL);
///     }
///     let mut total = 0;
///     R::for_each_move(position, Selection::ALL, |mv| {
///         let mut next = *position;
///         R::play_unchecked(&mut next, mv);
///         total += leaves::<R>(&next, depth - 1);
///     });
///     total
/// }
///
/// assert_eq!(leaves::<Battle>(Ruleset::builtin(Variant::Battle).start(), 3), 86_638);
/// ```
pub trait Rules: sealed::Logic {
    /// The game that this type stands for.
    const VARIANT: Variant;

    /// The squares that a piece could go to or, in BattleChess, attack: up to and including the first
    /// occupied one on each line. For a pawn these are its two diagonal squares.
    #[inline(always)]
    fn reach(role: Role, facing: Direction, square: Square, occupied: Bitboard) -> Bitboard {
        Self::MOVEMENT[role as usize].unblocked(Self::range(role, facing, square), square, occupied)
    }

    /// Visits the selected legal moves. A position that lacks a king has none.
    #[inline(always)]
    fn for_each_move(position: &Position, selection: Selection, mut visit: impl FnMut(Move)) {
        if position.has_both_kings() {
            Self::generate(
                position,
                selection,
                #[inline(always)]
                |set: MoveSet| set.for_each(&mut visit),
            );
        }
    }

    /// Counts the selected legal moves, without making them.
    #[inline(always)]
    fn count_moves(position: &Position, selection: Selection) -> u32 {
        let mut count = 0;
        if position.has_both_kings() {
            Self::generate(
                position,
                selection,
                #[inline(always)]
                |set: MoveSet| count += set.count(),
            );
        }
        count
    }

    /// As [`Position::is_legal`].
    #[inline]
    fn is_legal(position: &Position, mv: Move) -> bool {
        check::<Self>(position, mv).is_ok()
    }

    /// As [`Position::play_unchecked`].
    #[inline(always)]
    fn play_unchecked(position: &mut Position, mv: Move) {
        debug_assert!(
            (Self::VARIANT == Variant::Chess || position.numbers.specialised() == Some(Self::VARIANT))
                && Self::is_legal(position, mv),
            "{mv} in {position}"
        );
        Self::apply(position, mv, &mut |_| ());
    }

    /// As [`Position::is_in_check`].
    #[inline(always)]
    fn can_lose_king(position: &Position, color: Color) -> bool {
        Self::is_in_check(position, color)
    }

    /// As [`Position::outcome`].
    #[inline(always)]
    fn outcome(position: &Position) -> Option<Outcome> {
        match Color::ALL.into_iter().find(|&color| position.king(color).is_none()) {
            Some(loser) => Some(Outcome::loss(loser, Reason::KingLost)),
            None => Self::ending(position),
        }
    }

    /// As [`Position::counter_limit`].
    #[inline]
    fn counter_limit(position: &Position) -> Option<u32> {
        Self::moves_allowed(position).map(|moves| 2 * u32::from(moves))
    }
}

pub(crate) mod sealed {
    use super::{Fault, Selection};
    use crate::{
        Bitboard, Color, Direction, Effect, Move, Outcome, Piece, Position, Reason, Role, Square,
        move_set::MoveSet, movement::Movement,
    };

    /// All that a game has to say for itself. But for `apply`, the functions may assume both kings.
    #[doc(hidden)]
    pub trait Logic: Copy + Send + Sync + 'static {
        /// Indexed by role.
        const MOVEMENT: [Movement; 6];

        /// Where a piece could go on an empty board.
        fn range(role: Role, facing: Direction, square: Square) -> Bitboard;

        fn generate(position: &Position, selection: Selection, emit: impl FnMut(MoveSet));

        /// Judges a move by `mover`, which belongs to the side to move.
        fn check(position: &Position, mv: Move, mover: Piece) -> Result<(), Fault>;

        /// Plays a legal move.
        fn apply(position: &mut Position, mv: Move, report: &mut impl FnMut(Effect));

        /// The attacks that there would be but for the rule of check.
        #[inline(always)]
        fn threats(position: &Position, selection: Selection, emit: impl FnMut(MoveSet)) {
            Self::generate(position, selection, emit);
        }

        #[inline]
        fn is_in_check(position: &Position, color: Color) -> bool {
            super::threat_to_king::<Self>(position, color).is_some()
        }

        /// The moves by each side after which the counter ends the game.
        fn moves_allowed(position: &Position) -> Option<u16>;

        /// Why the game ends once they are made.
        fn counter_reason(position: &Position) -> Reason;

        fn ending(position: &Position) -> Option<Outcome>;
    }
}

/// Judges any move at all, and says what is wrong with an illegal one.
#[inline]
pub(crate) fn check<R: Rules>(position: &Position, mv: Move) -> Result<(), Fault> {
    Fault::GameOver.unless(position.has_both_kings())?;
    let mover = position.piece_at(mv.from()).ok_or(Fault::NoPiece)?;
    Fault::NotYours.unless(mover.color() == position.turn())?;
    R::check(position, mv, mover)
}

/// Judges a move's promotion, given whether one is due.
#[inline]
fn check_promotion(position: &Position, mv: Move, due: bool) -> Result<(), Fault> {
    match mv.promotion() {
        None => Fault::PromotionMissing.unless(!due),
        Some(_) if !due => Err(Fault::PromotionNotDue),
        Some(role) => Fault::PromotionRole.unless(position.numbers.promotion.contains(role)),
    }
}

#[inline(always)]
fn check_route(position: &Position, route: Route, walls: Bitboard) -> Result<(), Fault> {
    Fault::NoCastlingRight.unless(position.can_castle(route.color, route.wing))?;
    Fault::CastlingBlocked.unless((route.between & (position.occupied() | walls)).is_empty())
}

#[inline]
fn on_kings_hp(position: &Position, reason: Reason) -> Outcome {
    match position.king_hp(Color::White).cmp(&position.king_hp(Color::Black)) {
        Ordering::Less => Outcome::loss(Color::White, reason),
        Ordering::Equal => Outcome::draw(reason),
        Ordering::Greater => Outcome::loss(Color::Black, reason),
    }
}

pub(crate) fn threat_to_king<R: sealed::Logic>(position: &Position, color: Color) -> Option<Move> {
    let theirs = if position.turn == color { position.swap_turn() } else { *position };
    let (mut next, mut threat) = (theirs, None);
    let king = position.king(color).filter(|_| position.has_both_kings())?;
    R::threats(&theirs, Selection::attacks_on(king.into()), |attacks| {
        attacks.for_each(|mv| {
            next.return_to(&theirs);
            R::apply(&mut next, mv, &mut |_| ());
            threat = threat.or(next.king(color).is_none().then_some(mv));
        });
    });
    threat
}

/// Visits each piece of the side to move but its pawns, with its role and reach. The roles are spelled out
/// so that each gets a loop of its own, with its movement known at compile time.
#[inline(always)]
fn for_each_officer<R: Rules>(position: &Position, mut visit: impl FnMut(Square, Role, Piece, Bitboard)) {
    let (ours, occupied) = (position.by_color(position.turn()), position.occupied());
    macro_rules! visit_each {
        ($($role:expr),*) => {$(
            for square in ours & position.by_role($role) {
                let piece = position.board.occupant(square);
                visit(square, $role, piece, R::reach($role, piece.facing(), square, occupied));
            }
        )*};
    }
    visit_each!(Role::Knight, Role::Bishop, Role::Rook, Role::Queen, Role::King);
}
