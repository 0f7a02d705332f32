//! How the lower levels err: they fail to think of moves, and misjudge positions.

use hpchess_rules::{Move, Position};

use crate::{Request, level::Handicap, score::Value};

/// Its errors follow from the seed and the root, so a move that is missed stays missed for a whole search.
#[derive(Clone, Copy)]
pub(super) struct Fallibility {
    handicap: Handicap,
    seed: u64,
}

impl Fallibility {
    pub(super) fn new(request: &Request, root: &Position) -> Option<Fallibility> {
        let seed = scramble(scramble(request.seed) ^ root.key() ^ u64::from(root.move_number()));
        request.level.handicap().map(|handicap| Fallibility { handicap, seed })
    }

    #[inline(always)]
    pub(super) fn overlooks(&self, mv: Move) -> bool {
        scramble(self.seed ^ u64::from(mv.to_bits())) % 100 < self.handicap.oversight
    }

    #[inline(always)]
    pub(super) fn misjudgement(&self, position: &Position) -> Value {
        let fraction = scramble(self.seed ^ position.key()) as i16;
        Value::from(fraction) * self.handicap.misjudgement / Value::from(i16::MAX)
    }
}

/// Makes a number look random.
#[inline(always)]
pub(crate) fn scramble(number: u64) -> u64 {
    let fold = |a: u64, b: u64| {
        let product = u128::from(a) * u128::from(b);
        product as u64 ^ (product >> 64) as u64
    };
    fold(fold(number ^ 0x243f_6a88_85a3_08d3, 0x9e37_79b9_7f4a_7c15), 0xd1b5_4a32_d192_ed03)
}
