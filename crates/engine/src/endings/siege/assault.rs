//! What the attacker of a siege may do.

use hpchess_rules::{Battle, Direction, Move, MoveKind, Position, Rules, Selection};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Assault {
    Legal,
    /// Its officers turn without spending a move. A defence that holds even so is sound, and its proof is a
    /// quarter of the size for each officer.
    FreeTurns,
}

impl Assault {
    pub(super) fn moves(self, position: &Position) -> Vec<Move> {
        let (mut moves, king) = (moves(position), position.king(position.turn()));
        if self == Assault::FreeTurns {
            let is_officers_turn = |mv: &mut Move| mv.kind() == MoveKind::Turn && Some(mv.from()) != king;
            for turn in moves.extract_if(.., is_officers_turn).collect::<Vec<_>>() {
                let is_new = |mv: &Move| mv.from() == turn.from() && mv.kind() != MoveKind::Turn;
                moves.extend(self::moves(&turned(position, turn)).into_iter().filter(is_new));
            }
            moves.sort_by_key(|mv| mv.to_bits());
            moves.dedup();
        }
        moves
    }
}

pub(super) fn moves(position: &Position) -> Vec<Move> {
    let mut moves = Vec::with_capacity(64);
    Battle::for_each_move(position, Selection::ALL, |mv| moves.push(mv));
    moves
}

/// Plays a move, for which its piece first turns if it must.
pub(super) fn play(position: &mut Position, mv: Move) {
    if !position.is_legal(mv) {
        let turns = Direction::ALL.into_iter().map(|facing| Move::turn(mv.from(), facing));
        let mut others = turns.filter(|&turn| position.is_legal(turn)).map(|turn| turned(position, turn));
        *position = others.find(|ready| ready.is_legal(mv)).expect("some facing allows it");
    }
    position.play_unchecked(mv);
}

fn turned(position: &Position, turn: Move) -> Position {
    crate::endings::after(position, turn).swap_turn()
}
