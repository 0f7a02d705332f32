//! What the attacker of a siege may do.

use hpchess_rules::{Direction, Move, MoveKind, Position};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Assault {
    Legal,
    /// Its officers turn without spending a move. A defence that holds even so is sound, and its proof is a
    /// quarter of the size for each officer.
    FreeTurns,
}

impl Assault {
    pub fn moves(self, position: &Position) -> Vec<Move> {
        let mut moves = position.legal_moves().to_vec();
        if self == Assault::FreeTurns {
            let is_king = |mv: &Move| Some(mv.from()) == position.king(position.turn());
            for turn in
                moves.extract_if(.., |mv| mv.kind() == MoveKind::Turn && !is_king(mv)).collect::<Vec<_>>()
            {
                let is_new = |mv: &Move| mv.from() == turn.from() && mv.kind() != MoveKind::Turn;
                moves.extend(turned(position, turn).legal_moves().into_iter().filter(is_new));
            }
            moves.sort_by_key(|mv| mv.to_bits());
            moves.dedup();
        }
        moves
    }
}

/// The position after a move, for which its piece first turns if it must.
pub fn after(position: &Position, mv: Move) -> Position {
    let facings = Direction::ALL.into_iter().map(|facing| Move::turn(mv.from(), facing));
    let others = facings.filter(|&turn| position.is_legal(turn)).map(|turn| turned(position, turn));
    let mut ready = [*position]
        .into_iter()
        .chain(others)
        .find(|ready| ready.is_legal(mv))
        .expect("some facing allows it");
    ready.play_unchecked(mv);
    ready
}

fn turned(position: &Position, turn: Move) -> Position {
    let mut next = *position;
    next.play_unchecked(turn);
    next.swap_turn()
}
