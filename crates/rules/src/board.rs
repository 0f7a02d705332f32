//! The one layer that writes to the board, and so keeps its three views and its hash in step.

use crate::{Bitboard, Color, Piece, Role, Square, zobrist};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Board {
    // First, so that comparing two boards usually stops here.
    hash: u64,
    by_color: [Bitboard; 2],
    /// Two spare entries let a piece's role bits index this with no check.
    by_role: [Bitboard; 8],
    squares: [Piece; 64],
    /// The square that a pawn has just passed, while it may be attacked through it.
    en_passant: Option<Square>,
}

impl Board {
    pub(crate) const EMPTY: Board = Board {
        hash: 0,
        by_color: [Bitboard::EMPTY; 2],
        by_role: [Bitboard::EMPTY; 8],
        squares: [Piece::NONE; 64],
        en_passant: None,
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
    pub(crate) fn take(&mut self, square: Square) {
        let piece = self.occupant(square);
        self.squares[square as usize] = Piece::NONE;
        self.toggle(square, piece);
    }

    /// Moves `old` to an empty square, where it arrives with `hp`.
    #[inline(always)]
    pub(crate) fn relocate(&mut self, from: Square, to: Square, old: Piece, hp: u8) {
        debug_assert!(self.get(from) == Some(old) && self.get(to).is_none() && hp > 0);
        let piece = old.with_hp(hp);
        self.squares[from as usize] = Piece::NONE;
        self.squares[to as usize] = piece;
        let both = Bitboard::from(from) | to;
        self.by_color[old.color() as usize] ^= both;
        self.by_role[old.role_index()] ^= both;
        self.hash ^= zobrist::piece(old, from) ^ zobrist::piece(piece, to);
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
    pub(crate) fn en_passant(&self) -> Option<Square> {
        self.en_passant
    }

    pub(crate) fn set_en_passant(&mut self, passed: Square) {
        debug_assert!(self.en_passant.is_none());
        self.en_passant = Some(passed);
        self.hash ^= zobrist::en_passant(passed);
    }

    #[inline(always)]
    pub(crate) fn clear_en_passant(&mut self) {
        if let Some(passed) = self.en_passant {
            self.en_passant = None;
            self.hash ^= zobrist::en_passant(passed);
        }
    }

    #[inline(always)]
    fn toggle(&mut self, square: Square, piece: Piece) {
        self.by_color[piece.color() as usize] ^= square;
        self.by_role[piece.role_index()] ^= square;
        self.hash ^= zobrist::piece(piece, square);
    }
}
