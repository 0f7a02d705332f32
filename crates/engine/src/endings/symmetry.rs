//! The eight ways to turn or mirror the board. None of them changes a result, if a pawn's direction goes with it.

use hpchess_rules::{Bitboard, Direction, Square};

/// Files and ranks may be swapped, and then either or both reversed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Symmetry {
    swaps: bool,
    reverses_ranks: bool,
    reverses_files: bool,
}

/// Each of those as three exchanges of bits: how far apart they are, and the lower ones.
type Exchanges = [(u32, u64); 3];
const SWAP: Exchanges =
    [(28, 0x0000_0000_f0f0_f0f0), (14, 0x0000_cccc_0000_cccc), (7, 0x00aa_00aa_00aa_00aa)];
const RANKS: Exchanges =
    [(32, 0x0000_0000_ffff_ffff), (16, 0x0000_ffff_0000_ffff), (8, 0x00ff_00ff_00ff_00ff)];
const FILES: Exchanges = [(4, 0x0f0f_0f0f_0f0f_0f0f), (2, 0x3333_3333_3333_3333), (1, 0x5555_5555_5555_5555)];

impl Symmetry {
    pub(super) const NONE: Symmetry = Symmetry { swaps: false, reverses_ranks: false, reverses_files: false };

    pub(super) fn all() -> impl Iterator<Item = Symmetry> {
        (0..8).map(|bits| Symmetry {
            swaps: bits & 1 != 0,
            reverses_ranks: bits & 2 != 0,
            reverses_files: bits & 4 != 0,
        })
    }

    /// The one that has a piece face north, on the left half of the board.
    pub(super) fn standardising(square: Square, facing: Direction) -> Symmetry {
        let swaps = matches!(facing, Direction::East | Direction::West);
        Symmetry {
            swaps,
            reverses_ranks: matches!(facing, Direction::South | Direction::West),
            reverses_files: (if swaps { square.rank() } else { square.file() }) >= 4,
        }
    }

    pub(super) fn of(self, square: Square) -> Square {
        let index = if self.swaps { 8 * square.file() + square.rank() } else { square as u8 };
        Square::ALL
            [usize::from(index ^ (56 * u8::from(self.reverses_ranks)) ^ (7 * u8::from(self.reverses_files)))]
    }

    pub(super) fn of_facing(self, facing: Direction) -> Direction {
        // North and east change places, and so do south and west.
        let facing = Direction::ALL[facing as usize ^ usize::from(self.swaps)];
        let is_along_files = matches!(facing, Direction::North | Direction::South);
        let is_reversed = if is_along_files { self.reverses_ranks } else { self.reverses_files };
        if is_reversed { facing.opposite() } else { facing }
    }

    /// Puts back each square of each board.
    pub(super) fn undo(self, boards: &mut [Bitboard; 64]) {
        if self.reverses_files {
            exchange(boards, FILES);
        }
        if self.reverses_ranks {
            exchange(boards, RANKS);
        }
        if self.swaps {
            exchange(boards, SWAP);
        }
    }
}

#[inline(always)]
fn exchange(boards: &mut [Bitboard; 64], exchanges: Exchanges) {
    for Bitboard(board) in boards {
        for (distance, lower) in exchanges {
            let differences = (*board ^ *board >> distance) & lower;
            *board ^= differences ^ differences << distance;
        }
    }
}
