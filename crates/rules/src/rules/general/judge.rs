//! Whether any move at all is one that its piece has, and if not, why.

use super::generate::{double_steps, en_passant, is_promotion_due};
use crate::{
    Move, MoveKind, Piece, Position, Role, Style,
    castling::Route,
    rules::{Fault, check_promotion, check_route},
};

#[inline]
pub(super) fn but_for_check(position: &Position, mv: Move, mover: Piece) -> Result<(), Fault> {
    let (numbers, kind) = (&position.numbers, position.numbers.kind_of(mover));
    match mv.kind() {
        MoveKind::Turn => {
            Fault::CannotTurn.unless(kind.turns).map_err(|fault| fault.if_game_has(numbers.has_facing()))?;
            Fault::AlreadyFacing.unless(mv.facing() != Some(mover.facing()))?;
        }
        MoveKind::Castle => {
            Fault::OtherGame.unless(numbers.castling)?;
            let route = Route::of_king(mv.from(), mv.to()).filter(|route| route.color == mover.color());
            check_route(position, route.ok_or(Fault::NoCastlingRight)?, numbers.walls)?;
        }
        MoveKind::Attack if mv.is_en_passant() => {
            let is_open = position.board.en_passant() == Some(mv.to());
            return Fault::NoEnPassant
                .unless(is_open && en_passant(position, mv.to()).any(|other| other == mv));
        }
        MoveKind::Step => step(position, mv, mover)?,
        MoveKind::Attack | MoveKind::Heal => act(position, mv, mover)?,
    }
    check_promotion(position, mv, mover.role() == Role::Pawn && is_promotion_due(position, mover, mv))
}

fn step(position: &Position, mv: Move, mover: Piece) -> Result<(), Fault> {
    let (numbers, from, to, occupied) = (&position.numbers, mv.from(), mv.to(), position.occupied());
    let (kind, blockers) = (numbers.kind_of(mover), occupied | numbers.walls);
    Fault::NoFloor.unless(numbers.floor().contains(to))?;
    let pawn = position.by_role(Role::Pawn) & from;
    let moves = kind.move_squares(mover.facing(), from, blockers)
        | double_steps(position, pawn, numbers.floor() & !occupied);
    if !moves.contains(to) {
        let could_attack = kind.attack_squares(mover.facing(), from, blockers).contains(to);
        return Err(if could_attack && !occupied.contains(to) {
            Fault::OnlyAttacks
        } else {
            Fault::Unreachable
        });
    }
    Fault::Occupied.unless(!occupied.contains(to))
}

/// An attack or a heal.
fn act(position: &Position, mv: Move, mover: Piece) -> Result<(), Fault> {
    let (numbers, from, to, target) = (&position.numbers, mv.from(), mv.to(), mv.target_field());
    let (kind, occupied, is_heal) =
        (numbers.kind_of(mover), position.occupied(), mv.kind() == MoveKind::Heal);
    if is_heal && kind.heal.is_none() {
        return Err(Fault::NotHealer.if_game_has(numbers.has_healing()));
    }
    let is_charge = kind.style == Style::Charge && !is_heal;
    let (has_its_form, aim) = match kind.style {
        Style::Strike => (to != from && to != target, to),
        _ => (to == if is_charge { target } else { from }, target),
    };
    Fault::OtherStyle.unless(has_its_form)?;
    Fault::NoFloor.unless(numbers.floor().contains(aim))?;
    let blockers = occupied | numbers.walls;
    if !kind.attack_squares(mover.facing(), from, blockers).contains(aim) {
        let could_go = kind.move_squares(mover.facing(), from, blockers).contains(aim);
        return Err(if could_go { Fault::OnlyMoves } else { Fault::Unreachable });
    }
    if kind.style == Style::Strike {
        Fault::Occupied.unless(!occupied.contains(to))?;
        Fault::TargetNotAdjacent.unless(kind.reach.around(to.into()).contains(target))?;
    }
    Fault::NoTarget.unless((occupied ^ from).contains(target))?;
    let is_friend = position.by_color(mover.color()).contains(target);
    Fault::WrongSide.unless(is_friend == is_heal || numbers.friendly_fire && !is_charge)
}
