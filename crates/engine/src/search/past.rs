//! The game's earlier positions that could arise again.

use std::collections::HashMap;

use hpchess_rules::{Game, Move, Position};

use crate::strategy::Strategy;

/// The positions since a game's last irreversible move, the present one included. It is kept from search to search,
/// so that following a game costs each move the same, however long the game has grown.
#[derive(Default)]
pub(crate) struct Past {
    /// The game that was last followed.
    start: Option<Position>,
    moves: Vec<Move>,
    /// By key.
    occurrences: HashMap<u64, usize>,
    /// The keys that arose twice or more, in order. The search asks at every node, and there are seldom any.
    repeated: Vec<u64>,
}

impl Past {
    pub(crate) fn follow<S: Strategy>(&mut self, game: &Game) {
        let count = game.moves().len() + 1;
        let known = if self.leads_to(game) { self.moves.len() + 1 } else { 0 };
        let is_fresh =
            |&ply: &usize| ply == 0 || S::is_irreversible(&game.position_at(ply - 1), &game.position_at(ply));
        let fresh_start = (known..count).rfind(is_fresh);
        if fresh_start.is_some() {
            (self.occurrences, self.repeated) = Default::default();
        }
        for key in (fresh_start.unwrap_or(known)..count).map(|ply| game.position_at(ply).key()) {
            let count = self.occurrences.entry(key).or_default();
            *count += 1;
            if *count == 2 {
                self.repeated.insert(self.repeated.partition_point(|&other| other < key), key);
            }
        }
        self.start = Some(*game.start());
        self.moves.truncate(known.saturating_sub(1));
        self.moves.extend(&game.moves()[self.moves.len()..]);
    }

    pub(super) fn occurrences(&self, position: &Position) -> usize {
        self.occurrences.get(&position.key()).copied().unwrap_or(0)
    }

    #[inline(always)]
    pub(super) fn has_repeated(&self, key: u64) -> bool {
        self.repeated.binary_search(&key).is_ok()
    }

    fn leads_to(&self, game: &Game) -> bool {
        // With no early exit, the moves are compared many at a time.
        let differences =
            self.moves.iter().zip(game.moves()).fold(0, |bits, (a, b)| bits | (a.to_bits() ^ b.to_bits()));
        self.start.as_ref() == Some(game.start())
            && self.moves.len() <= game.moves().len()
            && differences == 0
    }
}

#[cfg(test)]
mod tests {
    use hpchess_rules::{Ruleset, Variant};

    use super::*;
    use crate::{search::scramble, strategy::with_strategy};

    #[test]
    fn following_a_game_through_moves_and_takebacks_agrees_with_reading_it_afresh() {
        let (mut past, mut repeats) = (Past::default(), 0);
        for &variant in Variant::ALL {
            let rules = if variant == Variant::Hitpoint {
                "base = 'hitpoint'\nrules.fatigue = 0"
            } else {
                "base = 'battle'"
            };
            let rules: Ruleset = rules.parse().unwrap();
            let mut game = Game::from_fen(rules, "k7/p7/P7/8/8/8/7P/7K w").unwrap();
            for lot in (0..3000).map(scramble) {
                let moves = game.position().legal_moves();
                if lot % 4 == 0 || game.play(moves[(lot >> 8) as usize % moves.len().max(1)]).is_err() {
                    game.undo();
                }
                while game.outcome().is_some() || game.moves().len() > 30 + (lot >> 32) as usize % 30 {
                    game.undo();
                }
                if lot % 3 == 0 {
                    continue;
                }
                let positions = game.positions();
                let last_change = with_strategy!(variant, S => {
                    past.follow::<S>(&game);
                    positions.windows(2).rposition(|pair| S::is_irreversible(&pair[0], &pair[1]))
                });
                let open = &positions[last_change.map_or(0, |ply| ply + 1)..];
                for position in positions {
                    let count = open.iter().filter(|other| other.key() == position.key()).count();
                    assert_eq!(
                        (past.occurrences(position), past.has_repeated(position.key())),
                        (count, count > 1)
                    );
                    repeats += usize::from(count > 1);
                }
            }
        }
        assert!(repeats > 100, "{repeats}");
    }
}
