//! The endings that a position shows, in the order that the rules test them.

use super::{General, safety};
use crate::{
    Color, NoMoves, Outcome, Position, QuietResult, Reason, Rules, Selection,
    rules::{on_kings_hp, sealed::Logic},
};

#[inline(always)]
pub(super) fn ending(position: &Position) -> Option<Outcome> {
    let (numbers, us) = (&position.numbers, position.turn);
    let on_goal = position.by_role(crate::Role::King) & numbers.goal;
    if !on_goal.is_empty() {
        let loser = if (on_goal & position.by_color(!us)).is_empty() { !us } else { us };
        return Some(Outcome::loss(loser, Reason::Goal));
    }
    if numbers.bare_king {
        match Color::ALL.map(|color| position.by_color(color).count() == 1) {
            [true, true] => return Some(Outcome::draw(Reason::BareKing)),
            [true, false] => return Some(Outcome::loss(Color::White, Reason::BareKing)),
            [false, true] => return Some(Outcome::loss(Color::Black, Reason::BareKing)),
            [false, false] => {}
        }
    }
    if !has_plain_step(position) && !has_any_move(position) {
        return Some(match numbers.no_moves {
            _ if numbers.check && safety::is_in_check(position, us) => Outcome::loss(us, Reason::Checkmate),
            NoMoves::Loss => Outcome::loss(us, Reason::NoMoves),
            NoMoves::Draw => Outcome::draw(Reason::NoMoves),
        });
    }
    if position.counter < General::counter_limit(position)? {
        return None;
    }
    let reason = General::counter_reason(position);
    let is_drawn = reason != Reason::Stand && numbers.quiet_result == QuietResult::Draw;
    Some(if is_drawn { Outcome::draw(reason) } else { on_kings_hp(position, reason) })
}

/// A piece that is free to step settles nearly every case without generating anything.
#[inline(always)]
fn has_plain_step(position: &Position) -> bool {
    let (numbers, mut free) = (&position.numbers, position.by_color(position.turn));
    if numbers.check {
        free &= !safety::Risks::of(position).movers;
    }
    let (blockers, empty) = (position.occupied() | numbers.walls, numbers.floor() & !position.occupied());
    for from in free {
        let piece = position.board.occupant(from);
        let kind = numbers.kind_of(piece);
        if kind.turns || !(kind.move_squares(piece.facing(), from, blockers) & empty).is_empty() {
            return true;
        }
    }
    false
}

#[inline(never)]
fn has_any_move(position: &Position) -> bool {
    General::count_moves(position, Selection::ALL) > 0
}
