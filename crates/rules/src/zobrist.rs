//! The keys that make up a position's hash.

use crate::{Color, Piece, Square, castling::Castling};

static PLACEMENTS: [u64; 64 * 64] = random_keys(1);
static HIT_POINTS: [u64; 256] = random_keys(2);
static RIGHTS_AND_TURNS: [u64; 32] = random_keys(3);
static PASSED_SQUARES: [u64; 64] = random_keys(4);

/// A key for every piece, square, facing and HP would not fit in the cache, so two smaller keys are
/// multiplied. Folding the product keeps its low bits, which index hash tables, as random as the rest.
#[inline(always)]
pub(crate) fn piece(piece: Piece, square: Square) -> u64 {
    let placement = PLACEMENTS[piece.kind_index() * 64 + square as usize];
    let product = u128::from(placement) * u128::from(HIT_POINTS[usize::from(piece.hp())]);
    product as u64 ^ (product >> 64) as u64
}

#[inline(always)]
pub(crate) fn state(castling: Castling, turn: Color) -> u64 {
    RIGHTS_AND_TURNS[castling.index() * 2 + turn as usize]
}

#[inline(always)]
pub(crate) fn en_passant(passed: Square) -> u64 {
    PASSED_SQUARES[passed as usize]
}

/// SplitMix64, with streams far enough apart that the tables share no key.
const fn random_keys<const N: usize>(stream: u64) -> [u64; N] {
    let mut keys = [0; N];
    let mut i = 0;
    while i < N {
        let mut z = ((stream << 32) + i as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        z = (z ^ z >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        z = (z ^ z >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        keys[i] = z ^ z >> 31;
        i += 1;
    }
    keys
}
