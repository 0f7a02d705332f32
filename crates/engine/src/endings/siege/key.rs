//! One key for positions that play alike.

use hpchess_rules::{Color, Direction, Position, Role, Square};

use crate::search::scramble;

/// A hash of the board that leaves out the facings of the kings and of a side that turns freely, and is
/// shared by most of its mirror images.
pub(super) fn key(position: &Position, turns_freely: Option<Color>) -> u64 {
    let anchor = position.king(Color::White).expect("the game goes on");
    let pawnless = position.by_role(Role::Pawn).is_empty();
    // From the board's centre, in half squares, so that squares and facings are reflected alike.
    let centred = |square: Square| (2 * square.file() as i8 - 7, 2 * square.rank() as i8 - 7);
    let (x, y) = centred(anchor);
    let (x_sign, y_sign) = (x.signum(), if pawnless { y.signum() } else { 1 });
    let transposed = pawnless && y.abs() > x.abs();
    let reflect = |(x, y): (i8, i8)| {
        let (x, y) = ((x * x_sign) as u8, (y * y_sign) as u8);
        if transposed { (y, x) } else { (x, y) }
    };
    position.pieces().fold(0, |hash, (square, piece)| {
        let (x, y) = reflect(centred(square));
        let is_unfaced = piece.role() == Role::King || Some(piece.color()) == turns_freely;
        let (dx, dy) = if is_unfaced { (0, 0) } else { reflect(vector(piece.facing())) };
        let fields = [x, y, dx, dy, piece.hp(), piece.role() as u8, piece.color() as u8, 0];
        hash ^ scramble(u64::from_le_bytes(fields))
    })
}

fn vector(facing: Direction) -> (i8, i8) {
    match facing {
        Direction::North => (0, 1),
        Direction::East => (1, 0),
        Direction::South => (0, -1),
        Direction::West => (-1, 0),
    }
}

#[cfg(test)]
mod tests {
    use hpchess_rules::{Ruleset, Variant};

    use super::*;

    #[test]
    fn keys_reflect_facings_with_the_board() {
        let key = |fen| key(&Position::from_fen(fen, &Ruleset::builtin(Variant::Battle)).unwrap(), None);
        assert_eq!(key("7k/8/8/8/8/8/8/1K1R4 w"), key("7k/8/8/8/R(e)7/8/K(s)7/8 w"));
        assert_ne!(key("7k/8/8/8/8/8/8/1K1R4 w"), key("7k/8/8/8/R7/8/K7/8 w"));
        assert_ne!(key("7k/8/8/8/8/8/P7/1K6 w"), key("1K6/P7/8/8/8/8/8/7k w"));
    }
}
