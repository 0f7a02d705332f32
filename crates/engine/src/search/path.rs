//! The positions that led to the one being searched, for the endings that depend on them.

use hpchess_rules::{Position, Rules};

use super::Past;
use crate::score::{DRAW, MAX_PLY, Value, WIN};

pub(super) struct Path<'a> {
    /// All that stands at ply 0: the root, and the game before it.
    pub(super) past: &'a Past,
    /// For each later ply.
    keys: [u64; MAX_PLY + 1],
    /// For each ply, the first ply whose position could arise again.
    earliest: [usize; MAX_PLY + 1],
}

impl Path<'_> {
    pub(super) fn new(past: &Past) -> Path<'_> {
        Path { past, keys: [0; _], earliest: [0; _] }
    }

    /// Records the position at `ply`. After a `fresh_start`, no earlier one counts as repeated.
    #[inline(always)]
    pub(super) fn enter(&mut self, ply: usize, position: &Position, fresh_start: bool) {
        self.keys[ply] = position.key();
        self.earliest[ply] = if fresh_start { ply } else { self.earliest[ply - 1] };
    }

    /// The value of the position at `ply`, if there is nothing left to search in it.
    #[inline(always)]
    pub(super) fn ending<R: Rules>(&self, position: &Position, ply: usize) -> Option<Value> {
        if let Some(outcome) = R::outcome(position) {
            let win = WIN - ply as Value;
            return Some(
                outcome.result.winner().map_or(DRAW, |side| if side == position.turn() { win } else { -win }),
            );
        }
        let drawn = if position.numbers().has_repetition() {
            self.repeats(ply) || self.earliest[ply] == 0 && self.past.has_repeated(self.keys[ply])
        } else {
            // Going round in circles wins nothing, unless it runs a counter out.
            R::counter_limit(position).is_none() && self.repeats(ply)
        };
        drawn.then_some(DRAW)
    }

    /// Whether the position has arisen since the root. Once is enough: what could be forced once can be forced again.
    #[inline(always)]
    fn repeats(&self, ply: usize) -> bool {
        let (mut then, earliest) = (ply, self.earliest[ply].max(1));
        while then >= earliest + 2 {
            then -= 2;
            if self.keys[then] == self.keys[ply] {
                return true;
            }
        }
        false
    }
}
