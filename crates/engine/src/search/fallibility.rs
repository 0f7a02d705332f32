//! How the lower strengths err: as people do, they fail to think of moves, and misjudge positions.

use hpchess_rules::{General, Move, MoveKind, Position, Role};

use crate::{Request, score::Value, strength::Handicap};

/// Its errors follow from the seed and the root, so a move that is missed stays missed for a whole search.
#[derive(Clone, Copy)]
pub(super) struct Fallibility {
    handicap: Handicap,
    seed: u64,
}

impl Fallibility {
    pub(super) fn new(request: &Request, root: &Position) -> Option<Fallibility> {
        let seed = scramble(scramble(request.seed) ^ root.key() ^ u64::from(root.move_number()));
        let errs = |handicap: &Handicap| handicap.oversight > 0 || handicap.misjudgement > 0;
        request.strength.handicap().filter(errs).map(|handicap| Fallibility { handicap, seed })
    }

    /// How readily a move comes to mind, in thousandths. One that few would think of takes the worse of two draws.
    #[inline(always)]
    pub(super) fn salience(&self, position: &Position, mv: Move) -> u64 {
        let lot = scramble(self.seed ^ u64::from(mv.to_bits()));
        let [first, second] = [lot % 1000, (lot >> 32) % 1000];
        if second < first && is_unlikely(position, mv) { second } else { first }
    }

    pub(super) fn oversight(&self) -> u64 {
        self.handicap.oversight
    }

    #[inline(always)]
    pub(super) fn misjudgement(&self, position: &Position) -> Value {
        let fraction = scramble(self.seed ^ position.key()) as i16;
        Value::from(fraction) * self.handicap.misjudgement / Value::from(i16::MAX)
    }
}

/// Whether a move is a turn on the spot, or a stroll of a king that has its army about it and nothing to flee.
#[inline(never)]
fn is_unlikely(position: &Position, mv: Move) -> bool {
    const ARMY: u32 = 8;
    let is_stroll = || is_kings_step(position, mv) && position.by_color(position.turn()).count() > ARMY;
    mv.kind() == MoveKind::Turn || is_stroll() && !is_king_exposed(position)
}

/// Whether a move walks its own king into a blow, or opens a way to kill it. Even a beginner looks for that, though they
/// may well miss a threat that stands already.
pub(super) fn is_reckless(position: &Position, mv: Move) -> bool {
    let mut after = *position;
    after.play_unchecked(mv);
    let (us, is_by_king) = (position.turn(), position.king(position.turn()) == Some(mv.from()));
    is_kings_step(position, mv) && is_king_exposed(&after.swap_turn())
        || after.is_in_check(us) && (is_by_king || !position.is_in_check(us))
}

fn is_kings_step(position: &Position, mv: Move) -> bool {
    mv.kind() == MoveKind::Step && position.by_role(Role::King).contains(mv.from())
}

/// Whether the king of the side to move could be hurt where it stands. Another king's blow is a fair fight.
fn is_king_exposed(position: &Position) -> bool {
    let (us, king) = (position.turn(), position.king(position.turn()));
    let blow = king.and_then(|square| General::worst_blow(position, !us, position.piece_at(square)?, square));
    position.by_color(!us).count() > 1 && blow.is_some_and(|damage| damage > 0)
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
