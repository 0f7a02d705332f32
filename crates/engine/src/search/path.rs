//! The positions that led to the one being searched, for the endings that depend on them.

use hpchess_rules::{Game, Position, Rules};

use crate::{
    score::{DRAW, MAX_PLY, Value, WIN},
    strategy::Strategy,
};

pub(super) struct Path {
    /// The game's positions since its last irreversible move, then one for each ply of the search.
    keys: Vec<u64>,
    root: usize,
    /// For each ply, the index of the first key that could arise again.
    earliest: [usize; MAX_PLY + 1],
}

impl Path {
    pub(super) fn new<S: Strategy>(game: &Game) -> Path {
        let positions = game.positions();
        let last_change = positions.windows(2).rposition(|pair| S::is_irreversible(&pair[0], &pair[1]));
        let mut keys: Vec<u64> =
            positions[last_change.map_or(0, |i| i + 1)..].iter().map(Position::key).collect();
        let root = keys.len() - 1;
        keys.resize(root + MAX_PLY + 1, 0);
        Path { keys, root, earliest: [0; _] }
    }

    /// Records the position at `ply`. After a `fresh_start`, no earlier one counts as repeated.
    #[inline(always)]
    pub(super) fn enter(&mut self, ply: usize, position: &Position, fresh_start: bool) {
        self.keys[self.root + ply] = position.key();
        self.earliest[ply] = if fresh_start { self.root + ply } else { self.earliest[ply - 1] };
    }

    /// How often a position one move from the root has arisen in the game.
    pub(super) fn occurrences(&self, position: &Position) -> usize {
        self.keys[..self.root].iter().filter(|&&key| key == position.key()).count()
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
        let drawn = if R::VARIANT.draws_by_repetition() {
            self.repeats(ply, self.earliest[ply])
        } else {
            // Going round in circles wins nothing, unless it runs a counter out.
            R::counter_limit(position).is_none() && self.repeats(ply, self.earliest[ply].max(self.root + 1))
        };
        drawn.then_some(DRAW)
    }

    /// Whether the position has arisen twice before, or once since the root: what could be forced once
    /// can be forced again.
    #[inline(always)]
    fn repeats(&self, ply: usize, earliest: usize) -> bool {
        let now = self.root + ply;
        let (mut then, mut seen) = (now, false);
        while then >= earliest + 2 {
            then -= 2;
            if self.keys[then] == self.keys[now] {
                if seen || then > self.root {
                    return true;
                }
                seen = true;
            }
        }
        false
    }
}
