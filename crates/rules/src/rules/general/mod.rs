//! Any ruleset at all, read from its [`Numbers`](crate::Numbers) as the game is played.

mod apply;
mod endings;
mod generate;
mod judge;
mod safety;

pub use apply::Exchange;
pub(crate) use safety::{attackers, settle_en_passant};

use super::{Fault, Rules, Selection, sealed::Logic};
use crate::{
    Bitboard, Color, Direction, Effect, Move, Outcome, Piece, Position, Reason, Role, Square, Variant,
    move_set::MoveSet,
    movement::{ALL_AROUND, Movement},
    rules::Hitpoint,
};

/// The [`Rules`] of any position, whatever its ruleset. The two games' own types are about twice as fast.
///
/// Its [`VARIANT`](Rules::VARIANT) and [`reach`](Rules::reach), which are told no position, are those of orthodox
/// chess. For another ruleset's reach, ask a [`Kind`](crate::Kind).
#[derive(Clone, Copy, Debug)]
pub enum General {}

impl Rules for General {
    const VARIANT: Variant = Variant::Chess;
}

impl General {
    /// What a legal attack would deal and bring back, without playing it.
    #[inline(always)]
    pub fn exchange(position: &Position, attack: Move) -> Exchange {
        apply::exchange(position, attack)
    }

    /// Where the attack lines of all a side's pawns lead, as [`Kind::attack_squares`](crate::Kind::attack_squares)
    /// gives them one by one.
    #[inline(always)]
    pub fn pawn_attack_squares(position: &Position, color: Color) -> Bitboard {
        let lines = position.numbers.kind(color, Role::Pawn).attack_lines;
        let pawns = position.by_color(color) & position.by_role(Role::Pawn);
        if lines.can_slide() {
            let blockers = position.occupied() | position.numbers.walls;
            return pawns.into_iter().fold(Bitboard::EMPTY, |all, from| all | lines.reach(from, blockers));
        }
        lines.leap_all(pawns).fold(Bitboard::EMPTY, |all, (_, arrivals)| all | arrivals)
    }

    /// The most damage that one attack of a side could deal to `piece`, if that stood on `square`. Check and whose
    /// turn it is are ignored.
    #[inline(always)]
    pub fn worst_blow(position: &Position, by: Color, piece: Piece, square: Square) -> Option<u8> {
        let mut worst = None;
        attackers(position, by, square, position.occupied() | square, |attacker, _, from| {
            worst = worst.max(Some(position.numbers.damage(attacker, from, piece, square)));
        });
        worst
    }
}

impl Logic for General {
    const MOVEMENT: [Movement; 6] = {
        let mut movement = Hitpoint::MOVEMENT;
        movement[Role::Queen as usize] = Movement::slides(ALL_AROUND);
        movement
    };

    fn range(role: Role, facing: Direction, square: Square) -> Bitboard {
        Self::MOVEMENT[role as usize].range(facing, square)
    }

    #[inline(always)]
    fn generate(position: &Position, selection: Selection, mut emit: impl FnMut(MoveSet)) {
        let ours = position.by_color(position.turn);
        if !position.numbers.check {
            generate::by_pieces(position, ours, selection, &mut emit);
            return generate::special(position, selection, &mut emit);
        }
        // Most moves cannot expose the king. Only the others are tried out.
        let risks = safety::Risks::of(position);
        let safe = Selection { targets: selection.targets & !risks.targets, ..selection };
        generate::by_pieces(position, ours & !risks.movers, safe, &mut emit);
        safety::try_risky_moves(position, &risks, selection, &mut |mv| emit(MoveSet::single(mv)));
    }

    #[inline]
    fn check(position: &Position, mv: Move, mover: Piece) -> Result<(), Fault> {
        judge::but_for_check(position, mv, mover)?;
        if position.numbers.check { safety::try_out(position, &mut { *position }, mv) } else { Ok(()) }
    }

    #[inline(always)]
    fn apply(position: &mut Position, mv: Move, report: &mut impl FnMut(Effect)) {
        apply::apply(position, mv, report);
    }

    #[inline(always)]
    fn is_in_check(position: &Position, color: Color) -> bool {
        safety::is_in_check(position, color)
    }

    fn threats(position: &Position, selection: Selection, mut emit: impl FnMut(MoveSet)) {
        generate::by_pieces(position, position.by_color(position.turn), selection, &mut emit);
    }

    #[inline]
    fn moves_allowed(position: &Position) -> Option<u16> {
        if position.is_stand() { position.numbers.stand_moves } else { position.numbers.quiet_moves }
    }

    #[inline]
    fn counter_reason(position: &Position) -> Reason {
        match position.numbers.has_fifty_moves() {
            _ if position.is_stand() => Reason::Stand,
            true => Reason::FiftyMoves,
            false => Reason::QuietMoves,
        }
    }

    #[inline(always)]
    fn ending(position: &Position) -> Option<Outcome> {
        endings::ending(position)
    }
}
