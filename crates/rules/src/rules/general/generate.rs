//! The moves that pieces have, before the rule of check takes any away.

use std::hint::cold_path;

use super::apply::exchange;
use crate::{
    Bitboard, Direction, Kind, Move, MoveKind, Piece, Position, Reach, Role, Selection, Square, Style, Wing,
    castling::Route, move_set::MoveSet, rules::check_route,
};

/// The board as the side to move sees it.
struct Field {
    blockers: Bitboard,
    empty: Bitboard,
    /// What a charge may hit, what a shot or a strike may, and what may be healed.
    enemies: Bitboard,
    victims: Bitboard,
    patients: Bitboard,
    non_attacks: bool,
}

/// The selected moves of some pieces of the side to move, castling and en passant aside.
#[inline(always)]
pub(super) fn by_pieces(
    position: &Position,
    movers: Bitboard,
    selection: Selection,
    emit: &mut impl FnMut(MoveSet),
) {
    let (numbers, us, occupied) = (&position.numbers, position.turn, position.occupied());
    let anyone = if numbers.friendly_fire { occupied } else { Bitboard::EMPTY };
    let field = Field {
        blockers: occupied | numbers.walls,
        empty: numbers.floor() & !occupied,
        enemies: position.by_color(!us) & selection.targets,
        victims: (position.by_color(!us) | anyone) & selection.targets,
        patients: position.by_color(us) | anyone,
        non_attacks: selection.non_attacks,
    };

    let pawns = movers & position.by_role(Role::Pawn);
    let plain = pawns & numbers.derived.plain_pawns[us as usize];
    plain_pawns(position, &field, plain, emit);
    if plain != pawns {
        cold_path();
        other_pawns(position, &field, pawns ^ plain, &mut |mv| emit(MoveSet::single(mv)));
    }
    // Each role gets code of its own, whose branches then go the same way every time.
    macro_rules! officers {
        ($($role:ident)*) => {$(
            for from in movers & position.by_role(Role::$role) {
                piece(numbers.kind(us, Role::$role), position.board.occupant(from), from, &field, emit);
            }
        )*};
    }
    officers!(Knight Bishop Rook Queen King);
}

/// Castling and en passant.
#[inline(always)]
pub(super) fn special(position: &Position, selection: Selection, emit: &mut impl FnMut(MoveSet)) {
    if selection.non_attacks {
        for wing in [Wing::King, Wing::Queen] {
            let route = Route::new(position.turn, wing);
            if check_route(position, route, position.numbers.walls).is_ok() {
                emit(MoveSet::single(Move::castle(route.king.0, route.king.1)));
            }
        }
    }
    if let Some(passed) = position.board.en_passant() {
        cold_path();
        for mv in en_passant(position, passed).filter(|mv| selection.targets.contains(mv.target_field())) {
            emit(MoveSet::single(mv));
        }
    }
}

/// The charges through a square that a pawn of the other side has just passed.
pub(super) fn en_passant(position: &Position, passed: Square) -> impl Iterator<Item = Move> {
    let (us, blockers) = (position.turn, position.occupied() | position.numbers.walls);
    let pawn = position.numbers.kind(us, Role::Pawn);
    let is_able = move |&from: &Square| {
        let only_attacks = pawn.attack_squares(us.forward(), from, blockers)
            & !pawn.move_squares(us.forward(), from, blockers);
        pawn.style == Style::Charge && only_attacks.contains(passed)
    };
    let pawns = (position.by_color(us) & position.by_role(Role::Pawn)).into_iter().filter(is_able);
    pawns.filter_map(move |from| Some(Move::en_passant(from, passed, passed.step((!us).forward())?)))
}

/// Where the double steps of some pawns of the side to move end.
#[inline(always)]
pub(super) fn double_steps(position: &Position, pawns: Bitboard, empty: Bitboard) -> Bitboard {
    let advance = |squares: Bitboard| Bitboard(squares.0.rotate_left(8 + 48 * position.turn as u32)) & empty;
    advance(advance(pawns & position.numbers.derived.double_steppers[position.turn as usize]))
}

/// Whether a pawn's move, which is sound but for its promotion, must name one.
pub(super) fn is_promotion_due(position: &Position, pawn: Piece, mv: Move) -> bool {
    let is_charge = mv.kind() == MoveKind::Attack && position.numbers.kind_of(pawn).style == Style::Charge;
    position.numbers.last_rank(pawn.color()).contains(mv.to())
        && (!is_charge || exchange(position, mv).damage >= position.board.occupant(mv.target_field()).hp())
}

#[inline(always)]
fn piece(kind: &Kind, piece: Piece, from: Square, field: &Field, emit: &mut impl FnMut(MoveSet)) {
    let lines = kind.attack_squares(piece.facing(), from, field.blockers);
    let others = !Bitboard::from(from);
    let going = |kind| move |to| MoveSet::of_piece(kind, from, to);
    match kind.style {
        Style::Charge => emit(MoveSet::of_piece(MoveKind::Attack, from, lines & field.enemies).aimed(0)),
        // A striker that is hemmed in has nothing to do.
        Style::Strike if (lines & field.empty).is_empty() && kind.attacks_as_it_moves && !kind.turns => {
            return;
        }
        Style::Strike => {
            beside(kind.reach, field.victims & others, lines & field.empty, going(MoveKind::Attack), 0, emit);
        }
        Style::Shoot => emit(MoveSet::from_afar(MoveKind::Attack, from, lines & field.victims)),
    }
    if !field.non_attacks {
        return;
    }
    let moves = if kind.attacks_as_it_moves {
        lines
    } else {
        kind.move_squares(piece.facing(), from, field.blockers)
    };
    emit(MoveSet::of_piece(MoveKind::Step, from, moves & field.empty));
    if kind.turns {
        emit(MoveSet::of_turns(from, piece.facing()));
    }
    if kind.heal.is_some() {
        match kind.style {
            Style::Strike => {
                beside(
                    kind.reach,
                    field.patients & others,
                    lines & field.empty,
                    going(MoveKind::Heal),
                    0,
                    emit,
                );
            }
            _ => emit(MoveSet::from_afar(MoveKind::Heal, from, lines & field.patients)),
        }
    }
}

#[inline(always)]
fn plain_pawns(position: &Position, field: &Field, pawns: Bitboard, emit: &mut impl FnMut(MoveSet)) {
    let kind = position.numbers.kind(position.turn, Role::Pawn);
    for (offset, arrivals) in kind.attack_lines.leap_all(pawns) {
        let attacks = |to| MoveSet::of_pawns(MoveKind::Attack, offset, to, None);
        match kind.style {
            Style::Strike => {
                beside(kind.reach, field.victims, arrivals & field.empty, attacks, -offset, emit);
            }
            _ => emit(attacks(arrivals & field.enemies).aimed(0)),
        }
    }
    if field.non_attacks {
        for (offset, arrivals) in kind.move_lines.leap_all(pawns) {
            emit(MoveSet::of_pawns(MoveKind::Step, offset, arrivals & field.empty, None));
        }
        let offset = 2 * position.turn.forward().offset();
        emit(MoveSet::of_pawns(MoveKind::Step, offset, double_steps(position, pawns, field.empty), None));
    }
}

#[inline(never)]
fn other_pawns(position: &Position, field: &Field, pawns: Bitboard, visit: &mut dyn FnMut(Move)) {
    for from in pawns {
        let pawn = position.board.occupant(from);
        let mut promoting = |set: MoveSet| {
            set.for_each(|mv| match is_promotion_due(position, pawn, mv) {
                true => position.numbers.promotions().for_each(|role| visit(mv.with_promotion(Some(role)))),
                false => visit(mv),
            });
        };
        piece(position.numbers.kind_of(pawn), pawn, from, field, &mut promoting);
        if field.non_attacks {
            promoting(MoveSet::of_piece(
                MoveKind::Step,
                from,
                double_steps(position, from.into(), field.empty),
            ));
        }
    }
}

/// Emits the moves to `destinations` that end within reach of one of `targets`, one set for each side that the
/// target can lie on. The side at the offset `vacated` is left out.
#[inline(always)]
fn beside(
    reach: Reach,
    targets: Bitboard,
    destinations: Bitboard,
    moves_to: impl Fn(Bitboard) -> MoveSet,
    vacated: i32,
    emit: &mut impl FnMut(MoveSet),
) {
    if destinations.is_empty() {
        return;
    }
    let mut toward = |offset: i32, squares: Bitboard| {
        if offset != vacated {
            emit(moves_to(destinations & squares).aimed(offset));
        }
    };
    if reach != Reach::Diagonal {
        for way in Direction::ALL {
            toward(way.offset(), targets.shift(way.opposite()));
        }
    }
    if reach != Reach::Orthogonal {
        for way in Direction::ALL {
            let next = Direction::from_low_bits(way as u32 + 1);
            toward(way.offset() + next.offset(), targets.shift(way.opposite()).shift(next.opposite()));
        }
    }
}
