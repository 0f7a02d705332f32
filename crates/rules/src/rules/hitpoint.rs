//! Hit-point Chess, by A. Black: move to an empty square, then strike or heal a neighbour.

use std::hint::cold_path;

use super::{
    Fault, Rules, Selection, check_promotion, check_route, for_each_officer, pawns::Pawns, sealed::Logic,
};
use crate::{
    Bitboard, Cause, Direction, Effect, Move, MoveKind, Outcome, Piece, Position, Reason, Role, Square,
    Variant, Wing,
    castling::Route,
    move_set::MoveSet,
    movement::{ALL_AROUND, FORWARD_DIAGONALS, Movement, Ranges},
};

/// The [`Rules`] of Hit-point Chess.
#[derive(Clone, Copy, Debug)]
pub enum Hitpoint {}

impl Rules for Hitpoint {
    const VARIANT: Variant = Variant::Hitpoint;
}

const PROMOTIONS: [Role; 3] = [Role::Rook, Role::Knight, Role::Bishop];

static RANGES: Ranges = Ranges::new(Hitpoint::MOVEMENT);

impl Logic for Hitpoint {
    const MOVEMENT: [Movement; 6] = [
        Movement::leaps(FORWARD_DIAGONALS),
        Movement::leaps(&[(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]),
        Movement::slides(&[(1, 1), (1, -1), (-1, -1), (-1, 1)]),
        Movement::slides(&[(0, 1), (1, 0), (0, -1), (-1, 0)]),
        Movement::leaps(ALL_AROUND),
        Movement::leaps(ALL_AROUND),
    ];

    #[inline(always)]
    fn range(role: Role, facing: Direction, square: Square) -> Bitboard {
        // Only a pawn has a front, and sharing one table for the rest spares the cache.
        RANGES.get(role, if role == Role::Pawn { facing } else { Direction::North }, square)
    }

    #[inline(always)]
    fn generate(position: &Position, selection: Selection, mut emit: impl FnMut(MoveSet)) {
        let occupied = position.occupied();
        let targets = occupied & selection.targets;

        let (pawns, promoting) = Pawns::of_mover(position);
        pawn_moves(pawns, None, occupied, selection, &mut emit);
        if let Some(pawns) = promoting {
            for role in PROMOTIONS {
                pawn_moves(pawns, Some(role), occupied, selection, &mut emit);
            }
        }

        for_each_officer::<Self>(
            position,
            #[inline(always)]
            |from, role, _, reach| {
                let destinations = reach & !occupied;
                if destinations.is_empty() {
                    return;
                }
                let others = !Bitboard::from(from);
                let attacks = |to| MoveSet::of_piece(MoveKind::Attack, from, to);
                beside(targets & others, destinations, attacks, &mut emit);
                if selection.non_attacks {
                    emit(MoveSet::of_piece(MoveKind::Step, from, destinations));
                    if role == Role::HEALER {
                        let heals = |to| MoveSet::of_piece(MoveKind::Heal, from, to);
                        beside(occupied & others, destinations, heals, &mut emit);
                    }
                }
            },
        );

        if selection.non_attacks {
            for wing in [Wing::King, Wing::Queen] {
                let route = Route::new(position.turn(), wing);
                if check_route(position, route, Bitboard::EMPTY).is_ok() {
                    emit(MoveSet::of_piece(MoveKind::Castle, route.king.0, route.king.1.into()));
                }
            }
        }
    }

    #[inline]
    fn check(position: &Position, mv: Move, mover: Piece) -> Result<(), Fault> {
        let (from, to, occupied) = (mv.from(), mv.to(), position.occupied());
        let is_pawn = mover.role() == Role::Pawn;
        match mv.kind() {
            MoveKind::Turn => return Err(Fault::OtherGame),
            MoveKind::Castle => {
                let route = Route::of_king(from, to).filter(|route| route.color == mover.color());
                check_route(position, route.ok_or(Fault::NoCastlingRight)?, Bitboard::EMPTY)?;
                return check_promotion(position, mv, false);
            }
            MoveKind::Heal => Fault::NotHealer.unless(mover.role() == Role::HEALER)?,
            MoveKind::Attack if mv.is_en_passant() => return Err(Fault::NoEnPassant),
            MoveKind::Step | MoveKind::Attack => {}
        }

        let in_reach = Self::reach(mover.role(), mover.facing(), from, occupied).contains(to);
        Fault::Unreachable.unless(in_reach || is_pawn && Pawns::can_step(position, from, to))?;
        Fault::Occupied.unless(!occupied.contains(to))?;
        match mv.target() {
            None => Fault::OnlyAttacks.unless(!(is_pawn && in_reach))?,
            Some(target) => {
                Fault::OnlyMoves.unless(in_reach)?;
                Fault::TargetNotAdjacent.unless(Bitboard::from(to).neighbours().contains(target))?;
                Fault::NoTarget.unless((occupied ^ from).contains(target))?;
            }
        }
        check_promotion(position, mv, is_pawn && Bitboard::BACK_RANKS.contains(to))
    }

    #[inline(always)]
    fn apply(position: &mut Position, mv: Move, report: &mut impl FnMut(Effect)) {
        let (from, to) = (mv.from(), mv.to());
        let mover = position.set_out(from, to, report);
        position.castling.vacate(from);

        match mv.kind() {
            MoveKind::Attack => {
                let target = mv.target_field();
                if !position.damage(target, position.numbers.attack(mover.role()), Cause::Attack, report) {
                    position.castling.vacate(target);
                }
                position.arrive(mover, mover.hp(), mv, report);
                position.end_turn(true);
            }
            MoveKind::Step => arrive_tired(position, mover, mv, report),
            MoveKind::Heal => {
                position.heal(mv.target_field(), position.numbers.heal(), report);
                arrive_tired(position, mover, mv, report);
            }
            MoveKind::Castle | MoveKind::Turn => {
                cold_path();
                position.castle(mover, mv, report);
            }
        }
    }

    #[inline]
    fn moves_allowed(_: &Position) -> Option<u16> {
        Some(50)
    }

    #[inline]
    fn counter_reason(_: &Position) -> Reason {
        Reason::FiftyMoves
    }

    #[inline(always)]
    fn ending(position: &Position) -> Option<Outcome> {
        if !can_move(position) {
            Some(Outcome::loss(position.turn(), Reason::NoMoves))
        } else {
            (position.counter() >= Self::counter_limit(position)?)
                .then(|| Outcome::draw(Self::counter_reason(position)))
        }
    }
}

/// Emits the moves to `destinations` that end next to one of `targets`, one set for each side that the
/// target can lie on.
#[inline(always)]
fn beside(
    targets: Bitboard,
    destinations: Bitboard,
    moves_to: impl Fn(Bitboard) -> MoveSet,
    emit: &mut impl FnMut(MoveSet),
) {
    for direction in Direction::ALL {
        emit(moves_to(destinations & targets.shift(direction.opposite())).aimed(direction.offset()));
    }
}

#[inline(always)]
fn pawn_moves(
    pawns: Pawns,
    promotion: Option<Role>,
    occupied: Bitboard,
    selection: Selection,
    emit: &mut impl FnMut(MoveSet),
) {
    for (offset, destinations) in pawns.diagonals() {
        let attacks = |to| MoveSet::of_pawns(MoveKind::Attack, offset, to, promotion);
        beside(occupied & selection.targets, destinations & !occupied, attacks, emit);
    }
    if selection.non_attacks {
        pawns.steps(!occupied, promotion, emit);
    }
}

/// A king with room to step settles nearly every case without generating anything.
#[inline(always)]
fn can_move(position: &Position) -> bool {
    let has_room =
        |king| !(Hitpoint::range(Role::King, Direction::North, king) & !position.occupied()).is_empty();
    position.king(position.turn()).is_some_and(has_room) || has_any_move(position)
}

#[inline(never)]
fn has_any_move(position: &Position) -> bool {
    Hitpoint::count_moves(position, Selection::ALL) > 0
}

/// Ends a turn that costs fatigue.
#[inline(always)]
fn arrive_tired(position: &mut Position, piece: Piece, mv: Move, report: &mut impl FnMut(Effect)) {
    let (square, fatigue, cause) = (mv.to(), position.numbers.fatigue(), Cause::Fatigue);
    if fatigue > 0 {
        report(Effect::Damaged { piece, square, amount: fatigue.min(piece.hp()), cause });
    }
    if fatigue < piece.hp() {
        position.arrive(piece, piece.hp() - fatigue, mv, report);
        position.end_turn(piece.role() == Role::Pawn);
    } else {
        report(Effect::Removed { piece, square, cause });
        position.board.take(mv.from());
        position.end_turn(true);
    }
}
