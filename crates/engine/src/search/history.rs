//! Which moves have tended to do well.

use hpchess_rules::{Move, Position};

use super::tuning::MAX_HISTORY;

const INDEX_BITS: u32 = 15;

/// Moves have too many shapes for tables by squares, so these are indexed by hashes: of the move itself, of its
/// [`PieceTo`], and of that as a reply to the one before.
pub(super) struct History(Box<[[i16; 1 << INDEX_BITS]; 3]>);

/// What a move does and what sort of piece does it, wherever that piece came from. A null move's is the default.
#[derive(Clone, Copy, Default)]
pub(super) struct PieceTo(u32);

impl PieceTo {
    #[inline(always)]
    pub(super) fn new(position: &Position, mv: Move) -> PieceTo {
        let role = position.piece_at(mv.from()).map_or(0, |piece| piece.role() as u32);
        // The origin is a move's lowest field.
        PieceTo((mv.to_bits() ^ mv.from() as u32) | role | (position.turn() as u32) << 3)
    }
}

impl History {
    pub(super) fn new() -> History {
        History(vec![[0; _]; 3].try_into().expect("there are three"))
    }

    pub(super) fn clear(&mut self) {
        self.0.as_flattened_mut().fill(0);
    }

    #[inline(always)]
    pub(super) fn get(&self, position: &Position, previous: PieceTo, mv: Move) -> i32 {
        let [exact, piece_to, reply] = indices(position, previous, mv);
        i32::from(self.0[0][exact]) / 2 + i32::from(self.0[1][piece_to]) + i32::from(self.0[2][reply])
    }

    #[inline(always)]
    pub(super) fn reward(&mut self, position: &Position, previous: PieceTo, mv: Move, bonus: i32) {
        for (table, index) in self.0.iter_mut().zip(indices(position, previous, mv)) {
            nudge(&mut table[index], bonus);
        }
    }
}

/// The nearer an entry is to its bound, the less it moves toward it.
#[inline(always)]
pub(super) fn nudge(entry: &mut i16, bonus: i32) {
    *entry += (bonus - i32::from(*entry) * bonus.abs() / MAX_HISTORY) as i16;
}

#[inline(always)]
fn indices(position: &Position, previous: PieceTo, mv: Move) -> [usize; 3] {
    let hash = |bits: u32| bits.wrapping_mul(0x9e37_79b1);
    let (exact, piece_to) =
        (hash(mv.to_bits() | (position.turn() as u32) << 24), hash(PieceTo::new(position, mv).0));
    let index = |hash: u32| (hash >> (32 - INDEX_BITS)) as usize;
    [index(exact), index(piece_to), index(piece_to ^ previous.0.wrapping_mul(0x85eb_ca6b))]
}
