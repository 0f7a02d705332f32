//! Check: who could kill a king, and which moves might let them.

use multiversion::multiversion;

use super::{apply::apply, generate};
use crate::{
    Bitboard, Color, Move, MoveKind, Piece, Position, Role, Selection, Square, Style, castling::Route,
    move_set::MoveSet, rules::Fault, sliding,
};

/// Visits each way that a side could attack a square, were just the `occupied` squares taken: the attacker, where
/// it stands, and where its blow would come from.
#[inline(always)]
pub(crate) fn attackers(
    position: &Position,
    by: Color,
    target: Square,
    occupied: Bitboard,
    mut visit: impl FnMut(Piece, Square, Square),
) {
    let (numbers, blockers) = (&position.numbers, occupied | position.numbers.walls);
    let in_sight = sliding::straight(target, blockers) | sliding::diagonal(target, blockers);
    let near = in_sight | numbers.derived.attack_leaps.reach(target, blockers);
    for from in position.by_color(by) & (near | strikers(position, by)) & !Bitboard::from(target) {
        let piece = position.board.occupant(from);
        let kind = numbers.kind_of(piece);
        let lines = kind.attack_squares(piece.facing(), from, blockers);
        if kind.style == Style::Strike {
            let doors = lines & kind.reach.around(target.into()) & numbers.floor() & !occupied;
            doors.into_iter().for_each(|door| visit(piece, from, door));
        } else if lines.contains(target) {
            visit(piece, from, from);
        }
    }
}

#[inline(always)]
fn strikers(position: &Position, color: Color) -> Bitboard {
    let roles = Bitboard(position.numbers.derived.strikers[color as usize].0.into());
    roles
        .into_iter()
        .fold(Bitboard::EMPTY, |all, bit| all | position.by_role(Role::from_low_bits(bit as u32)))
}

/// Whether one attack could kill `king`, if it stood on a square instead of where it does.
#[inline(always)]
fn would_be_in_check(position: &Position, king: Piece, home: Square, square: Square) -> bool {
    let mut is_lethal = false;
    attackers(position, !king.color(), square, position.occupied() ^ home | square, |attacker, _, from| {
        is_lethal |= position.numbers.damage(attacker, from, king, square) >= king.hp();
    });
    is_lethal
}

#[inline(always)]
pub(super) fn is_in_check(position: &Position, color: Color) -> bool {
    let king = position.king(color).filter(|_| position.has_both_kings());
    king.is_some_and(
        #[inline(always)]
        |square| would_be_in_check(position, position.board.occupant(square), square, square),
    )
}

/// The moves that might leave the mover's king dead or in check.
pub(super) struct Risks {
    /// Any move of these.
    pub(super) movers: Bitboard,
    /// Any attack on these.
    pub(super) targets: Bitboard,
    king: Square,
    /// In check, another piece's step or attack can help only if it ends on one of these, or hits one. They are those
    /// of one attacker, since each must be answered.
    answers: Bitboard,
}

impl Risks {
    /// A move of any piece but the king changes its safety only by emptying squares, of which there are at most
    /// two: its own and its target's.
    #[inline(always)]
    pub(super) fn of(position: &Position) -> Risks {
        let (numbers, us) = (&position.numbers, position.turn);
        let square = position.king(us).unwrap_or(Square::A1);
        let king = position.board.occupant(square);
        let mut everything =
            Risks { movers: Bitboard::FULL, targets: Bitboard::FULL, king: square, answers: Bitboard::FULL };
        let mut is_in_check = false;
        attackers(
            position,
            !us,
            square,
            position.occupied(),
            #[inline(always)]
            |attacker, _, from| {
                if numbers.damage(attacker, from, king, square) >= king.hp() {
                    is_in_check = true;
                    if numbers.kind_of(attacker).style != Style::Strike {
                        everything.answers =
                            sliding::between(square, from) | from | position.by_role(Role::King);
                    }
                }
            },
        );
        if is_in_check {
            return everything;
        }
        let bonus = numbers.flank.max(numbers.rear);
        let toughness = u16::from(king.hp()) + u16::from(numbers.kind_of(king).armour);
        let could_kill = |from| {
            u16::from(numbers.kind_of(position.board.occupant(from)).attack) + u16::from(bonus) >= toughness
        };
        let enemies = position.by_color(!us);
        if (enemies & strikers(position, !us)).into_iter().any(could_kill) {
            return everything;
        }

        let mut risks = Risks { movers: square.into(), targets: square.into(), ..everything };
        for from in
            enemies & (sliding::straight(square, numbers.walls) | sliding::diagonal(square, numbers.walls))
        {
            let piece = position.board.occupant(from);
            let kind = numbers.kind_of(piece);
            if kind.attack_lines.can_slide() && could_kill(from) {
                let line = kind.attack_squares(piece.facing(), from, square.into());
                let screen = line & sliding::between(square, from) & position.occupied();
                match screen.count() {
                    _ if !line.contains(square) => {}
                    1 => (risks.movers, risks.targets) = (risks.movers | screen, risks.targets | screen),
                    2 => risks.targets |= screen,
                    _ => {}
                }
            }
        }
        risks
    }
}

/// Visits those of the risky moves that are legal.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub(super) fn try_risky_moves(
    position: &Position,
    risks: &Risks,
    selection: Selection,
    visit: &mut dyn FnMut(Move),
) {
    let mut moves = crate::MoveList::default();
    let mut list = |set: MoveSet| set.for_each(|mv| moves.push(mv));
    let ours = position.by_color(position.turn);
    let risky_attacks = Selection::attacks_on(selection.targets & risks.targets);
    let has_targets = !(risky_attacks.targets & position.by_color(!position.turn)).is_empty();
    for (movers, selection) in [(ours & risks.movers, selection), (ours & !risks.movers, risky_attacks)] {
        generate::by_pieces(position, movers, selection, &mut list);
        if !has_targets && !position.numbers.friendly_fire {
            break;
        }
    }
    generate::special(position, selection, &mut list);

    let king = position.board.occupant(risks.king);
    let is_tireless = position.numbers.kind_of(king).fatigue == 0;
    let mut scratch = None;
    for &mv in &moves {
        let is_legal = if mv.from() == risks.king && mv.kind() == MoveKind::Step && is_tireless {
            !would_be_in_check(position, king, risks.king, mv.to())
        } else if mv.from() != risks.king
            && mv.kind() != MoveKind::Heal
            && !risks.answers.contains(mv.to())
            && !risks.answers.contains(mv.target_field())
        {
            false
        } else {
            // Copying a position costs more than a closure that may not be called.
            #[allow(clippy::unnecessary_lazy_evaluations)]
            try_out(position, scratch.get_or_insert_with(|| *position), mv).is_ok()
        };
        if is_legal {
            visit(mv);
        }
    }
}

/// Judges a move that is legal but for check, by playing it on `scratch`, which has the position's rules.
#[inline(always)]
pub(super) fn try_out(position: &Position, scratch: &mut Position, mv: Move) -> Result<(), Fault> {
    let us = position.turn;
    if mv.kind() == MoveKind::Castle {
        let (king, passed) = (position.board.occupant(mv.from()), Route::new(us, mv.wing()).rook.1);
        let is_barred =
            [mv.from(), passed].into_iter().any(|it| would_be_in_check(position, king, mv.from(), it));
        Fault::CastlingThroughCheck.unless(!is_barred)?;
    }
    scratch.return_to(position);
    apply(scratch, mv, &mut |_| ());
    Fault::KingWouldDie.unless(scratch.king(us).is_some())?;
    Fault::KingInCheck.unless(!is_in_check(scratch, us))
}

/// Notes that a pawn has just passed a square by a double step, if it still stands beyond and may be attacked so.
#[inline(never)]
pub(crate) fn settle_en_passant(position: &mut Position, passed: Square) {
    let them = !position.turn;
    let stands = passed
        .step(them.forward())
        .is_some_and(|it| (position.by_color(them) & position.by_role(Role::Pawn)).contains(it));
    // Only a pawn nearby can be that attacker, unless pawns slide.
    let pawn = position.numbers.kind(position.turn, Role::Pawn).attack_lines;
    let ours = position.by_color(position.turn) & position.by_role(Role::Pawn);
    if !stands || !pawn.can_slide() && !pawn.leap_all(ours).any(|(_, squares)| squares.contains(passed)) {
        return;
    }
    let is_legal = |mv| !position.numbers.check || try_out(position, &mut { *position }, mv).is_ok();
    if position.has_both_kings() && generate::en_passant(position, passed).any(is_legal) {
        position.board.set_en_passant(passed);
    }
}
