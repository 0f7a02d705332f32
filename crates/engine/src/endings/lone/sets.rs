//! Sets of placements of a king, its lone officer and a bare king, and how quiet moves lead into them.
//!
//! The board is turned so that the officer faces north. A set then has a bitboard of the bare king's squares for each
//! placement of the other two, so that one operation works on 64 positions.

use hpchess_rules::{Battle, Bitboard, Direction, Reach, Role, Rules, Square};

/// By the king's square and the officer's.
pub(super) type Set = Box<[[Bitboard; 64]; 64]>;

pub(super) fn set(of: impl Fn(Square, Square) -> Bitboard) -> Set {
    let free = |king: Square, officer| {
        if king == officer { Bitboard::EMPTY } else { !(Bitboard::from(king) | officer) }
    };
    let rows =
        Square::ALL.iter().map(|&king| Square::ALL.map(|officer| of(king, officer) & free(king, officer)));
    rows.collect::<Vec<_>>().try_into().expect("there is a row for each square")
}

/// How one kind of officer moves.
pub(super) struct Ways {
    role: Role,
    /// From one square to another: the squares on which the bare king would be in the way.
    obstacles: Set,
}

impl Ways {
    pub(super) fn new(role: Role) -> Ways {
        let reach = |from, blocker: Square| Battle::reach(role, Direction::North, from, blocker.into());
        let obstacles =
            set(|from, to| reach(from, to).into_iter().filter(|&it| !reach(from, it).contains(to)).collect());
        Ways { role, obstacles }
    }

    pub(super) fn reach(&self, king: Square, officer: Square) -> Bitboard {
        Battle::reach(self.role, Direction::North, officer, king.into())
    }

    /// The bare king's squares for which the other side has a quiet move into a set.
    pub(super) fn hunter_enters(&self, set: &Set, king: Square, officer: Square) -> Bitboard {
        let at = |king: Square, officer: Square| set[king as usize][officer as usize];
        let mut all = at(king, officer);
        for to in around(king.into()) {
            all |= at(to, officer);
        }
        for to in self.reach(king, officer) {
            all |= at(king, to) & !self.obstacles[officer as usize][to as usize];
        }
        // Turning the officer right is turning the board left, so its answer is turned back to the right.
        let (mut turned, mut answers) = ([king, officer], [Bitboard::EMPTY; 3]);
        for answer in &mut answers {
            turned = turned.map(turn_left);
            *answer = at(turned[0], turned[1]);
        }
        all | answers.into_iter().rev().fold(Bitboard::EMPTY, |later, answer| turn_all_right(later | answer))
    }
}

/// The bare king's squares from which it can step or pass into a set.
pub(super) fn prey_enters(set: &Set, king: Square, officer: Square) -> Bitboard {
    let squares = set[king as usize][officer as usize];
    squares | around(squares)
}

pub(super) fn around(squares: Bitboard) -> Bitboard {
    Reach::Both.around(squares)
}

/// Where a square goes when the board is turned a quarter to the left, which brings east to north.
pub(super) fn turn_left(square: Square) -> Square {
    Square::ALL[usize::from(8 * square.file() + 7 - square.rank())]
}

/// Undoes [`turn_left`] for each square.
fn turn_all_right(Bitboard(mut board): Bitboard) -> Bitboard {
    // Files and ranks are swapped, in blocks of four, two and one, and then the ranks are reversed.
    for (shift, mask) in
        [(28, 0x0000_0000_f0f0_f0f0), (14, 0x0000_cccc_0000_cccc), (7, 0x00aa_00aa_00aa_00aa)]
    {
        let differences = (board ^ board >> shift) & mask;
        board ^= differences ^ differences << shift;
    }
    Bitboard(board.swap_bytes())
}
