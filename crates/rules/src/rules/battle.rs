//! BattleChess: pieces face a direction, captures are attacks, and survivors strike back.

use super::{
    Fault, Rules, Selection, check_promotion, for_each_officer, on_kings_hp, pawns::Pawns, sealed::Logic,
};
use crate::{
    Bitboard, Cause, Direction, Effect, Move, MoveKind, Outcome, Piece, Position, Reason, Role, Square,
    Variant,
    move_set::MoveSet,
    movement::{ALL_AROUND, FORWARD_DIAGONALS, Movement, Ranges},
};

/// The [`Rules`] of BattleChess.
#[derive(Clone, Copy, Debug)]
pub enum Battle {}

impl Rules for Battle {
    const VARIANT: Variant = Variant::Battle;
}

impl Battle {
    /// The damage that the piece on `from` would take back for attacking the one on `target`, if that would
    /// strike back. The attack must be a legal one, for whichever side is to move.
    #[inline(always)]
    pub fn retaliation(position: &Position, from: Square, target: Square) -> Option<u8> {
        let (attacker, defender) = (position.board.occupant(from), position.board.occupant(target));
        // The attack comes along an open line or by a leap, so nothing can be in the way back.
        let is_in_reach = || Self::range(defender.role(), defender.facing(), target).contains(from);
        position.numbers.retaliation_against(
            attacker,
            defender,
            position.numbers.attack(attacker.role()),
            is_in_reach,
        )
    }
}

const PROMOTIONS: [Role; 4] = [Role::Queen, Role::Rook, Role::Bishop, Role::Knight];

static RANGES: Ranges = Ranges::new(Battle::MOVEMENT);

impl Logic for Battle {
    const MOVEMENT: [Movement; 6] = [
        Movement::leaps(FORWARD_DIAGONALS),
        Movement::leaps(&[(-2, 1), (-1, 2), (1, 2), (2, 1)]),
        Movement::slides(FORWARD_DIAGONALS),
        Movement::slides(&[(-1, 0), (0, 1), (1, 0)]),
        Movement::slides(&[(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0)]),
        Movement::leaps(ALL_AROUND),
    ];

    #[inline(always)]
    fn range(role: Role, facing: Direction, square: Square) -> Bitboard {
        RANGES.get(role, facing, square)
    }

    #[inline(always)]
    fn generate(position: &Position, selection: Selection, mut emit: impl FnMut(MoveSet)) {
        let empty = !position.occupied();
        let targets = position.by_color(!position.turn()) & selection.targets;

        let (pawns, promoting) = Pawns::of_mover(position);
        pawn_attacks(pawns, targets, None, &mut emit);
        if selection.non_attacks {
            pawns.steps(empty, None, &mut emit);
        }
        if let Some(pawns) = promoting {
            let on_back_ranks = (targets & Bitboard::BACK_RANKS).into_iter();
            let doomed: Bitboard =
                on_back_ranks.filter(|&square| kills(position, Role::Pawn, square)).collect();
            pawn_attacks(pawns, targets ^ doomed, None, &mut emit);
            for role in PROMOTIONS {
                pawn_attacks(pawns, doomed, Some(role), &mut emit);
                if selection.non_attacks {
                    pawns.steps(empty, Some(role), &mut emit);
                }
            }
        }

        for_each_officer::<Self>(
            position,
            #[inline(always)]
            |from, _, piece, reach| {
                emit(MoveSet::of_piece(MoveKind::Attack, from, reach & targets).aimed(0));
                if selection.non_attacks {
                    emit(MoveSet::of_piece(MoveKind::Step, from, reach & empty));
                    emit(MoveSet::of_turns(from, piece.facing()));
                }
            },
        );
    }

    #[inline]
    fn check(position: &Position, mv: Move, mover: Piece) -> Result<(), Fault> {
        let (from, to, occupied) = (mv.from(), mv.to(), position.occupied());
        let is_pawn = mover.role() == Role::Pawn;
        let in_reach = Self::reach(mover.role(), mover.facing(), from, occupied).contains(to);
        let arrives = match mv.kind() {
            MoveKind::Step => {
                Fault::Unreachable.unless(in_reach || is_pawn && Pawns::can_step(position, from, to))?;
                Fault::Occupied.unless(!occupied.contains(to))?;
                Fault::OnlyAttacks.unless(!(is_pawn && in_reach))?;
                true
            }
            MoveKind::Attack if mv.target_field() == to && !mv.is_en_passant() => {
                Fault::Unreachable.unless(in_reach)?;
                Fault::NoTarget.unless(occupied.contains(to))?;
                Fault::Occupied.unless(!position.by_color(mover.color()).contains(to))?;
                kills(position, mover.role(), to)
            }
            MoveKind::Turn => {
                Fault::CannotTurn.unless(!is_pawn)?;
                Fault::AlreadyFacing.unless(mv.facing() != Some(mover.facing()))?;
                false
            }
            MoveKind::Attack => return Err(Fault::OtherStyle),
            MoveKind::Heal | MoveKind::Castle => return Err(Fault::OtherGame),
        };
        check_promotion(position, mv, is_pawn && arrives && Bitboard::BACK_RANKS.contains(to))
    }

    #[inline(always)]
    fn apply(position: &mut Position, mv: Move, report: &mut impl FnMut(Effect)) {
        let (from, to) = (mv.from(), mv.to());
        let piece = position.board.occupant(from);
        if mv.kind() == MoveKind::Turn {
            return position.turn_piece(mv, report);
        }

        let mut resets_counter = piece.role() == Role::Pawn;
        if mv.kind() == MoveKind::Attack {
            resets_counter = !position.has_only_kings();
            let attack = position.numbers.attack(piece.role());
            if !kills(position, piece.role(), to) {
                let retaliation = Self::retaliation(position, from, to);
                position.damage(to, attack, Cause::Attack, report);
                if let Some(amount) = retaliation {
                    position.damage(from, amount, Cause::Retaliation, report);
                }
                return position.end_turn(resets_counter);
            }
            position.damage(to, attack, Cause::Attack, report);
        }
        position.set_out(from, to, report);
        position.arrive(piece, piece.hp(), mv, report);
        position.end_turn(resets_counter);
    }

    #[inline]
    fn moves_allowed(position: &Position) -> Option<u16> {
        if position.has_only_kings() { position.numbers.stand_moves } else { position.numbers.quiet_moves }
    }

    #[inline]
    fn counter_reason(position: &Position) -> Reason {
        if position.has_only_kings() { Reason::Stand } else { Reason::QuietMoves }
    }

    #[inline]
    fn ending(position: &Position) -> Option<Outcome> {
        if position.counter() < Self::counter_limit(position)? {
            return None;
        }
        Some(on_kings_hp(position, Self::counter_reason(position)))
    }
}

#[inline(always)]
fn pawn_attacks(pawns: Pawns, targets: Bitboard, promotion: Option<Role>, emit: &mut impl FnMut(MoveSet)) {
    for (offset, destinations) in pawns.diagonals() {
        emit(MoveSet::of_pawns(MoveKind::Attack, offset, destinations & targets, promotion).aimed(0));
    }
}

#[inline(always)]
fn kills(position: &Position, attacker: Role, target: Square) -> bool {
    position.board.occupant(target).hp() <= position.numbers.attack(attacker)
}
