//! A position as numbers. Trained agents depend on this, so any change needs a new [version](super::VERSION).

use hpchess_rules::{Color, Position, Square, Wing};

use super::view::View;

pub const PLANES: usize = 24;
const ENEMY: usize = 6;
const HEALTH: usize = 12;
const HP: usize = 13;
const FACING: usize = 14;
const WALL: usize = 18;
const GOAL: usize = 19;
const EN_PASSANT: usize = 20;
const CASTLING: usize = 21;
const COUNTER: usize = 22;
const IS_BLACK: usize = 23;
/// What the counter is measured against where no rule limits it.
const USUAL_LIMIT: u32 = 100;
const ROOKS: [(Color, Wing, Square); 4] = [
    (Color::White, Wing::Queen, Square::A1),
    (Color::White, Wing::King, Square::H1),
    (Color::Black, Wing::Queen, Square::A8),
    (Color::Black, Wing::King, Square::H8),
];

/// Fills `planes`, which has those of each square in turn. `most_hp` is that of the ruleset's sturdiest piece.
pub fn observe(position: &Position, view: View, most_hp: u8, planes: &mut [f32]) {
    let (numbers, (squares, _)) = (position.numbers(), planes.as_chunks_mut::<PLANES>());
    let mut blank = [0.0; PLANES];
    blank[COUNTER] =
        (position.counter() as f32 / position.counter_limit().unwrap_or(USUAL_LIMIT) as f32).min(1.0);
    blank[IS_BLACK] = f32::from(view.color == Color::Black);
    squares.fill(blank);
    for (square, piece) in position.pieces() {
        let planes = &mut squares[view.index(square)];
        planes[piece.role() as usize + ENEMY * usize::from(piece.color() != view.color)] = 1.0;
        planes[HEALTH] = f32::from(piece.hp()) / f32::from(numbers.kind_of(piece).hp());
        planes[HP] = f32::from(piece.hp()) / f32::from(most_hp);
        planes[FACING + usize::from(view.facing(piece.facing()))] = 1.0;
    }
    let mut mark = |plane: usize, square: Square| squares[view.index(square)][plane] = 1.0;
    numbers.walls().into_iter().for_each(|square| mark(WALL, square));
    numbers.goal().into_iter().for_each(|square| mark(GOAL, square));
    position.en_passant().into_iter().for_each(|square| mark(EN_PASSANT, square));
    for (color, wing, square) in ROOKS {
        if position.can_castle(color, wing) {
            mark(CASTLING, square);
        }
    }
}
