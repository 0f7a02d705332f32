//! A turn, resolved in the order that the rules give.

use std::hint::cold_path;

use super::settle_en_passant;
use crate::{Cause, Effect, Move, MoveKind, Piece, Position, Role, Square, Style, Tiring};

/// What an attack comes to. Neither amount is cut down to the HP that its victim has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Exchange {
    /// What the target is dealt.
    pub damage: u8,
    /// What the attacker is dealt, if the target strikes back.
    pub retaliation: Option<u8>,
}

#[inline(always)]
pub(super) fn exchange(position: &Position, mv: Move) -> Exchange {
    let (numbers, at) = (&position.numbers, mv.target_field());
    let (attacker, target) = (position.board.occupant(mv.from()), position.board.occupant(at));
    let from = if numbers.kind_of(attacker).style == Style::Strike { mv.to() } else { mv.from() };
    let damage = numbers.damage(attacker, from, target, at);
    let is_in_reach = || {
        // A striker that has moved is a neighbour, so the square that it left is never in the way.
        let kind = numbers.kind_of(target);
        match kind.style {
            Style::Strike => kind.reach.around(at.into()),
            _ => kind.attack_squares(target.facing(), at, position.occupied() | numbers.walls),
        }
        .contains(from)
    };
    let retaliation = numbers.retaliation_against(attacker, target, damage, is_in_reach);
    Exchange { damage, retaliation: retaliation.filter(|_| target.color() != attacker.color()) }
}

/// The piece that moves, as the turn has left it so far. The board hears of it only at the end, in one write.
struct Mover {
    piece: Piece,
    square: Square,
}

impl Mover {
    #[inline(always)]
    fn go(&mut self, to: Square, report: &mut impl FnMut(Effect)) {
        report(Effect::Moved { piece: self.piece, from: self.square, to });
        self.square = to;
    }

    #[inline(always)]
    fn suffer(&mut self, amount: u8, cause: Cause, report: &mut impl FnMut(Effect)) {
        let Mover { piece, square } = *self;
        report(Effect::Damaged { piece, square, amount: amount.min(piece.hp()), cause });
        self.piece = piece.with_hp(piece.hp().saturating_sub(amount));
        if !self.lives() {
            report(Effect::Removed { piece, square, cause });
        }
    }

    #[inline(always)]
    fn lives(&self) -> bool {
        self.piece.hp() > 0
    }
}

#[inline(always)]
pub(super) fn apply(position: &mut Position, mv: Move, report: &mut impl FnMut(Effect)) {
    let (from, to, was_stand) = (mv.from(), mv.to(), position.is_stand());
    let piece = position.board.occupant(from);
    let (mut mover, mut resets_counter) = (Mover { piece, square: from }, piece.role() == Role::Pawn);
    let mut fatigue = position.numbers.kind_of(piece).fatigue;
    position.board.clear_en_passant();

    match mv.kind() {
        MoveKind::Step => mover.go(to, report),
        MoveKind::Attack => {
            fight(position, &mut mover, mv, report);
            if position.numbers.tiring == Tiring::QuietMoves || !mover.lives() || !position.has_both_kings() {
                fatigue = 0;
            }
            resets_counter = true;
        }
        MoveKind::Heal => {
            if to != from {
                mover.go(to, report);
            }
            position.heal(mv.target_field(), position.numbers.kind_of(piece).heal.unwrap_or(0), report);
        }
        MoveKind::Turn => return position.turn_piece(mv, report),
        MoveKind::Castle => {
            cold_path();
            let king = position.set_out(from, to, report);
            position.castling.vacate(from);
            return position.castle(king, mv, report);
        }
    }
    if fatigue > 0 {
        mover.suffer(fatigue, Cause::Fatigue, report);
    }

    if !mover.lives() {
        position.board.take(from);
        position.castling.vacate(from);
        resets_counter = true;
    } else if mover.square != from {
        position.arrive(piece, mover.piece.hp(), mv, report);
        position.castling.vacate(from);
    } else {
        position.board.update(from, mover.piece);
    }
    position.end_turn(resets_counter && !was_stand);

    if position.numbers.en_passant && piece.role() == Role::Pawn && (from as u8).abs_diff(to as u8) == 16 {
        let is_double_step = position.numbers.derived.double_steppers[piece.color() as usize].contains(from);
        if let Some(passed) =
            from.step(piece.facing()).filter(|_| is_double_step && mv.kind() == MoveKind::Step)
        {
            settle_en_passant(position, passed);
        }
    }
}

#[inline(always)]
fn fight(position: &mut Position, mover: &mut Mover, mv: Move, report: &mut impl FnMut(Effect)) {
    let (style, target) = (position.numbers.kind_of(mover.piece).style, mv.target_field());
    let Exchange { damage, retaliation } = exchange(position, mv);
    if style == Style::Strike {
        mover.go(mv.to(), report);
    }
    let survives = position.damage(target, damage, Cause::Attack, report);
    if let Some(amount) = retaliation {
        mover.suffer(amount, Cause::Retaliation, report);
    }
    if !survives {
        position.castling.vacate(target);
        if style == Style::Charge && mover.lives() {
            mover.go(mv.to(), report);
        }
    }
}
