//! One key for positions that play alike.

use hpchess_rules::{Color, Position, Role};

use crate::{endings::symmetry::Symmetry, search::scramble};

/// A hash of the board that leaves out the facings of the kings and of a side that turns freely, and is
/// shared by most of its mirror images.
pub(super) fn key(position: &Position, turns_freely: Option<Color>) -> u64 {
    let anchor = position.king(Color::White).expect("the game goes on");
    let pawnless = position.by_role(Role::Pawn).is_empty();
    let symmetry = if pawnless { Symmetry::to_corner(anchor) } else { Symmetry::to_left(anchor) };
    position.pieces().fold(0, |hash, (square, piece)| {
        let is_unfaced = piece.role() == Role::King || Some(piece.color()) == turns_freely;
        let facing = if is_unfaced { 0 } else { symmetry.of_facing(piece.facing()) as u8 };
        let fields =
            [symmetry.of(square) as u8, facing, piece.hp(), piece.role() as u8, piece.color() as u8, 0, 0, 0];
        hash ^ scramble(u64::from_le_bytes(fields))
    })
}

#[cfg(test)]
mod tests {
    use hpchess_rules::{Ruleset, Variant};

    use super::*;

    #[test]
    fn keys_reflect_facings_with_the_board() {
        let key = |fen| key(&Position::from_fen(fen, &Ruleset::builtin(Variant::Battle)).unwrap(), None);
        assert_eq!(key("7k/8/8/8/8/8/8/1K1R4 w"), key("7k/8/8/8/R(e)7/8/K(s)7/8 w"));
        assert_eq!(key("7k/8/8/8/8/8/8/1K1R4 w"), key("4R(s)1K1/8/8/8/8/8/8/k7 w"));
        assert_eq!(key("7k/8/8/8/8/8/P7/1K1R(e)4 w"), key("k7/8/8/8/8/8/7P/4R(w)1K1 w"));
        assert_ne!(key("7k/8/8/8/8/8/8/1K1R4 w"), key("7k/8/8/8/R7/8/K7/8 w"));
        assert_ne!(key("7k/8/8/8/8/8/P7/1K6 w"), key("1K6/P7/8/8/8/8/8/7k w"));
    }
}
