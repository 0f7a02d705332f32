//! The rules' answers to where a kind of piece reaches, kept in a table, since a search asks so often.

use hpchess_rules::{Bitboard, Direction, Hitpoint, Kind, Numbers, Role, Rules, Square};

pub(super) struct Sight {
    /// By facing and square: what it reaches on a full board, and what more on an empty one.
    squares: [[(Bitboard, Bitboard); 64]; 4],
    slides_straight: bool,
    slides_diagonally: bool,
}

impl Sight {
    pub(super) fn of_attacks(numbers: &Numbers, kind: &Kind) -> Sight {
        Sight::new(numbers, &|facing, from, blockers| kind.attack_squares(facing, from, blockers))
    }

    pub(super) fn of_moves(numbers: &Numbers, kind: &Kind) -> Sight {
        Sight::new(numbers, &|facing, from, blockers| kind.move_squares(facing, from, blockers))
    }

    fn new(numbers: &Numbers, reach: &dyn Fn(Direction, Square, Bitboard) -> Bitboard) -> Sight {
        let squares = Direction::ALL.map(|facing| {
            Square::ALL.map(|from| {
                let [always, most] = [Bitboard::FULL, numbers.walls()].map(|it| reach(facing, from, it));
                (always & numbers.floor(), most & !always & numbers.floor())
            })
        });
        let slides_as = |role| {
            let crosses =
                |from: Square, slides: Bitboard| !(slides & view(role, from, Bitboard::EMPTY)).is_empty();
            squares
                .iter()
                .any(|table| Square::ALL.into_iter().any(|from| crosses(from, table[from as usize].1)))
        };
        Sight { slides_straight: slides_as(Role::Rook), slides_diagonally: slides_as(Role::Bishop), squares }
    }

    /// The squares of the board that it reaches, up to and including the first piece on each slide.
    #[inline(always)]
    pub(super) fn from(&self, facing: Direction, square: Square, occupied: Bitboard) -> Bitboard {
        let ((leaps, slides), mut open) = (self.squares[facing as usize][square as usize], Bitboard::EMPTY);
        if self.slides_straight {
            open |= view(Role::Rook, square, occupied);
        }
        if self.slides_diagonally {
            open |= view(Role::Bishop, square, occupied);
        }
        leaps | slides & open
    }

    /// The same with no branch, for a loop over pieces of different kinds.
    #[inline(always)]
    pub(super) fn evenly_from(&self, facing: Direction, square: Square, occupied: Bitboard) -> Bitboard {
        let (leaps, slides) = self.squares[facing as usize][square as usize];
        leaps | slides & (view(Role::Rook, square, occupied) | view(Role::Bishop, square, occupied))
    }

    /// What it would reach on an empty board.
    #[inline(always)]
    pub(super) fn range(&self, facing: Direction, square: Square) -> Bitboard {
        let (leaps, slides) = self.squares[facing as usize][square as usize];
        leaps | slides
    }

    pub(super) fn slides(&self) -> bool {
        self.slides_straight || self.slides_diagonally
    }
}

/// That of a rook or a bishop of chess, which Hit-point Chess has too.
#[inline(always)]
fn view(role: Role, square: Square, occupied: Bitboard) -> Bitboard {
    Hitpoint::reach(role, Direction::North, square, occupied)
}

#[cfg(test)]
mod tests {
    use hpchess_rules::{Color, Ruleset};

    use super::*;
    use crate::search::scramble;

    #[test]
    fn it_agrees_with_the_rules() {
        let ruleset: Ruleset = "base = 'chess'\nboard = '7x6'\nwalls = ['c3', 'e4']\nstart = 'k6/7/7/7/7/K6'
            pieces = { knight.moves = 'fRDZ', bishop.moves = 'B2H', rook.moves = 'mRcfB3', queen.moves = 'lRfrBA' }"
            .parse()
            .unwrap();
        let numbers = ruleset.numbers();
        for kind in Color::ALL.into_iter().flat_map(|color| Role::ALL.map(|role| numbers.kind(color, role))) {
            let (attacks, moves) = (Sight::of_attacks(numbers, kind), Sight::of_moves(numbers, kind));
            for (lot, from) in (0..).zip(numbers.floor().into_iter().cycle().take(400)) {
                let (facing, occupied) =
                    (Direction::ALL[scramble(lot) as usize % 4], Bitboard(scramble(lot) & scramble(!lot)));
                let blockers = occupied | numbers.walls();
                let truth = kind.attack_squares(facing, from, blockers) & numbers.floor();
                assert_eq!(
                    [attacks.from(facing, from, occupied), attacks.evenly_from(facing, from, occupied)],
                    [truth; 2]
                );
                assert_eq!(
                    moves.from(facing, from, occupied),
                    kind.move_squares(facing, from, blockers) & numbers.floor()
                );
            }
        }
    }
}
