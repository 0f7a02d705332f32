//! The one layer that writes to the board, and so keeps its three views and its hash in step.

use crate::{Bitboard, Color, Piece, Role, Square, zobrist};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Board {
    // First, so that comparing two boards usually stops here.
    hash: u64,
    by_color: [Bitboard; 2],
    by_role: [Bitboard; 6],
    squares: [Piece; 64],
}

impl Board {
    pub(crate) const EMPTY: Board = Board {
        hash: 0,
        by_color: [Bitboard::EMPTY; 2],
        by_role: [Bitboard::EMPTY; 6],
        squares: [Piece::NONE; 64],
    };

    #[inline(always)]
    pub(crate) fn hash(&self) -> u64 {
        self.hash
    }

    #[inline(always)]
    pub(crate) fn by_color(&self, color: Color) -> Bitboard {
        self.by_color[color as usize]
    }

    #[inline(always)]
    pub(crate) fn by_role(&self, role: Role) -> Bitboard {
        self.by_role[role as usize]
    }

    #[inline(always)]
    pub(crate) fn get(&self, square: Square) -> Option<Piece> {
        Some(self.squares[square as usize]).filter(|&piece| piece != Piece::NONE)
    }

    /// The piece on a square that is known to hold one.
    #[inline(always)]
    pub(crate) fn occupant(&self, square: Square) -> Piece {
        debug_assert!(self.get(square).is_some(), "{square} is empty");
        self.squares[square as usize]
    }

    #[inline(always)]
    pub(crate) fn put(&mut self, square: Square, piece: Piece) {
        debug_assert!(self.get(square).is_none() && piece.hp() > 0);
        self.squares[square as usize] = piece;
        self.toggle(square, piece);
    }

    #[inline(always)]
    pub(crate) fn take(&mut self, square: Square) -> Piece {
        let piece = self.occupant(square);
        self.squares[square as usize] = Piece::NONE;
        self.toggle(square, piece);
        piece
    }

    /// Gives a piece another HP or facing.
    #[inline(always)]
    pub(crate) fn update(&mut self, square: Square, piece: Piece) {
        let old = self.occupant(square);
        debug_assert!(old.role() == piece.role() && old.color() == piece.color() && piece.hp() > 0);
        self.squares[square as usize] = piece;
        self.hash ^= zobrist::piece(old, square) ^ zobrist::piece(piece, square);
    }

    #[inline(always)]
    fn toggle(&mut self, square: Square, piece: Piece) {
        self.by_color[piece.color() as usize] ^= square;
        self.by_role[piece.role() as usize] ^= square;
        self.hash ^= zobrist::piece(piece, square);
    }
}
