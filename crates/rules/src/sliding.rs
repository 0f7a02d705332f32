//! How far a slider sees along its lines, by obstruction difference: no branches, and 4 KB of tables that
//! stay in the cache.

use crate::{Bitboard, Square};

/// One line through a square, as the halves below and above the square's index.
#[derive(Clone, Copy)]
struct Line {
    below: u64,
    above: u64,
}

/// For each square: its rank, its file and its two diagonals.
static LINES: [[Line; 4]; 64] = {
    const UPWARD: [(i8, i8); 4] = [(1, 0), (0, 1), (1, 1), (-1, 1)];
    let mut lines = [[Line { below: 0, above: 0 }; 4]; 64];
    let mut i = 0;
    while i < 64 * 4 {
        let (square, (files, ranks)) = (Square::ALL[i / 4], UPWARD[i % 4]);
        lines[i / 4][i % 4] = Line { below: ray(square, -files, -ranks), above: ray(square, files, ranks) };
        i += 1;
    }
    lines
};

/// The squares reached on an empty board by repeating one step.
pub(crate) const fn ray(mut square: Square, files: i8, ranks: i8) -> u64 {
    let mut squares = 0;
    while let Some(next) = square.offset_by(files, ranks) {
        squares |= 1 << next as u32;
        square = next;
    }
    squares
}

/// A rook's view in chess, up to and including the first piece each way.
#[inline(always)]
pub(crate) fn straight(square: Square, occupied: Bitboard) -> Bitboard {
    let [rank, file, ..] = &LINES[square as usize];
    rank.open(occupied) | file.open(occupied)
}

/// A bishop's view in chess, up to and including the first piece each way.
#[inline(always)]
pub(crate) fn diagonal(square: Square, occupied: Bitboard) -> Bitboard {
    let [.., rising, falling] = &LINES[square as usize];
    rising.open(occupied) | falling.open(occupied)
}

/// The squares between two that share a line.
#[inline(always)]
pub(crate) fn between(a: Square, b: Square) -> Bitboard {
    let (low, high) = (&LINES[a.min(b) as usize], &LINES[a.max(b) as usize]);
    Bitboard((0..4).fold(0, |squares, way| squares | low[way].above & high[way].below))
}

impl Line {
    #[inline(always)]
    fn open(&self, occupied: Bitboard) -> Bitboard {
        let nearest_below = 1 << (self.below & occupied.0 | 1).ilog2();
        let above = self.above & occupied.0;
        // The subtraction borrows from the nearest blocker above, and so flips every bit between the two.
        Bitboard((above ^ above.wrapping_sub(nearest_below)) & (self.below | self.above))
    }
}
