//! Which moves have tended to do well.

use hpchess_rules::{Move, Position};

use super::tuning::{MAX_HISTORY, Tuning, WHOLE};

const ENTRIES: usize = 1 << 15;

/// A score for each [`PieceTo`]. Moves have too many shapes for a table by squares, so entries are shared by chance.
/// A piece's steps lie side by side in memory.
pub(super) struct History(Box<[i16; ENTRIES]>);

/// What a move does and what sort of piece does it, wherever that piece came from. A null move's is the default.
#[derive(Clone, Copy, Default)]
pub(super) struct PieceTo(u32);

impl PieceTo {
    #[inline(always)]
    pub(super) fn new(position: &Position, mv: Move) -> PieceTo {
        let role = position.piece_at(mv.from()).map_or(0, |piece| piece.role() as u32);
        // The origin and the destination are a move's lowest fields.
        PieceTo(offset(mv.to_bits() >> 12) + (position.turn() as u32 * 6 + role) * 64 + mv.to() as u32)
    }

    #[inline(always)]
    pub(super) fn hash(self) -> u32 {
        offset(self.0)
    }
}

impl History {
    pub(super) fn new() -> History {
        History(vec![0; ENTRIES].try_into().expect("it has that size"))
    }

    pub(super) fn clear(&mut self) {
        self.0.fill(0);
    }

    #[inline(always)]
    pub(super) fn get(&self, tuning: &Tuning, position: &Position, mv: Move) -> i32 {
        (tuning.history * i32::from(self.0[index(position, mv)])) >> WHOLE.ilog2()
    }

    #[inline(always)]
    pub(super) fn reward(&mut self, position: &Position, mv: Move, bonus: i32) {
        nudge(&mut self.0[index(position, mv)], bonus);
    }
}

/// The nearer an entry is to its bound, the less it moves toward it.
#[inline(always)]
pub(super) fn nudge(entry: &mut i16, bonus: i32) {
    *entry += (bonus - i32::from(*entry) * bonus.abs() / MAX_HISTORY) as i16;
}

#[inline(always)]
fn offset(bits: u32) -> u32 {
    bits.wrapping_mul(0x9e37_79b1) >> (32 - ENTRIES.ilog2())
}

#[inline(always)]
fn index(position: &Position, mv: Move) -> usize {
    PieceTo::new(position, mv).0 as usize % ENTRIES
}
