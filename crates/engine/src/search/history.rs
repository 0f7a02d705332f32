//! Which moves have tended to cut the search off.

use hpchess_rules::{Color, Move};

use super::tuning::MAX_HISTORY;

const INDEX_BITS: u32 = 15;

/// Moves have too many shapes for a table by squares, so both tables are indexed by a hash.
pub(super) struct History {
    by_move: Box<[i16; 1 << INDEX_BITS]>,
    by_reply: Box<[i16; 1 << INDEX_BITS]>,
}

/// The circumstances in which a move is played.
#[derive(Clone, Copy)]
pub(super) struct Context {
    side: u32,
    previous: u32,
}

impl Context {
    #[inline(always)]
    pub(super) fn new(side: Color, previous: Option<Move>) -> Context {
        Context {
            side: (side as u32) << 24,
            previous: previous.map_or(0, Move::to_bits).wrapping_mul(0x85eb_ca6b),
        }
    }

    #[inline(always)]
    fn indices(self, mv: Move) -> (usize, usize) {
        let index = |bits: u32| (bits.wrapping_mul(0x9e37_79b1) >> (32 - INDEX_BITS)) as usize;
        (index(mv.to_bits() | self.side), index(mv.to_bits() ^ self.previous))
    }
}

impl History {
    pub(super) fn new() -> History {
        History { by_move: Box::new([0; _]), by_reply: Box::new([0; _]) }
    }

    pub(super) fn clear(&mut self) {
        self.by_move.fill(0);
        self.by_reply.fill(0);
    }

    #[inline(always)]
    pub(super) fn get(&self, context: Context, mv: Move) -> i32 {
        let (alone, reply) = context.indices(mv);
        i32::from(self.by_move[alone]) + i32::from(self.by_reply[reply])
    }

    #[inline(always)]
    pub(super) fn reward(&mut self, context: Context, mv: Move, bonus: i32) {
        let (alone, reply) = context.indices(mv);
        for entry in [&mut self.by_move[alone], &mut self.by_reply[reply]] {
            // The nearer an entry is to its bound, the less it moves toward it.
            *entry += (bonus - i32::from(*entry) * bonus.abs() / MAX_HISTORY) as i16;
        }
    }
}
