use crate::{Bitboard, Color, Square};

/// The side of the board on which a king castles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Wing {
    /// With the rook on the h-file: `O-O`.
    King,
    /// With the rook on the a-file: `O-O-O`.
    Queen,
}

/// The squares that one of the four castling moves involves.
#[derive(Clone, Copy)]
pub(crate) struct Route {
    pub(crate) color: Color,
    pub(crate) wing: Wing,
    pub(crate) letter: char,
    pub(crate) king: (Square, Square),
    pub(crate) rook: (Square, Square),
    pub(crate) between: Bitboard,
}

/// In the order of a FEN's castling field, which is also the order of the bits of [`Castling`].
#[rustfmt::skip]
pub(crate) const ROUTES: [Route; 4] = {
    use {Color::*, Square::*, Wing::*};
    [
        Route { color: White, wing: King,  letter: 'K', king: (E1, G1), rook: (H1, F1), between: Bitboard(0x60) },
        Route { color: White, wing: Queen, letter: 'Q', king: (E1, C1), rook: (A1, D1), between: Bitboard(0x0e) },
        Route { color: Black, wing: King,  letter: 'k', king: (E8, G8), rook: (H8, F8), between: Bitboard(0x60 << 56) },
        Route { color: Black, wing: Queen, letter: 'q', king: (E8, C8), rook: (A8, D8), between: Bitboard(0x0e << 56) },
    ]
};

impl Route {
    #[inline(always)]
    pub(crate) fn new(color: Color, wing: Wing) -> Route {
        ROUTES[color as usize * 2 + wing as usize]
    }

    /// The route on which a king goes from one square to another, if castling does that.
    #[inline]
    pub(crate) fn of_king(from: Square, to: Square) -> Option<Route> {
        ROUTES.into_iter().find(|route| route.king == (from, to))
    }
}

/// The castling rights that both sides still have.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Castling(u8);

/// The rights that depend on the piece on each square.
static RIGHTS_AT: [u8; 64] = {
    let mut rights = [0; 64];
    let mut i = 0;
    while i < ROUTES.len() {
        rights[ROUTES[i].king.0 as usize] |= 1 << i;
        rights[ROUTES[i].rook.0 as usize] |= 1 << i;
        i += 1;
    }
    rights
};

impl Castling {
    #[inline(always)]
    pub(crate) fn has(self, color: Color, wing: Wing) -> bool {
        self.0 & Castling::bit(color, wing) != 0
    }

    pub(crate) fn set(&mut self, color: Color, wing: Wing, has_right: bool) {
        let bit = Castling::bit(color, wing);
        self.0 = if has_right { self.0 | bit } else { self.0 & !bit };
    }

    /// Ends the rights of the piece that stood on a square, which has moved or left the board.
    #[inline(always)]
    pub(crate) fn vacate(&mut self, square: Square) {
        self.0 &= !RIGHTS_AT[square as usize];
    }

    #[inline(always)]
    pub(crate) fn index(self) -> usize {
        usize::from(self.0 & 15)
    }

    #[inline(always)]
    fn bit(color: Color, wing: Wing) -> u8 {
        1 << (color as u8 * 2 + wing as u8)
    }
}
