//! The legal moves of the positions in which the engine had to choose.

use super::{Choice, Point};
use crate::{selfplay::Played, stats::Ratio};

const PLIES_A_POINT: usize = 10;
/// The curve stops where fewer games than this are left.
const MIN_GAMES: u64 = 5;

#[derive(Debug, Default)]
pub(super) struct ChoiceTally {
    overall: Ratio,
    stretches: Vec<Ratio>,
}

impl ChoiceTally {
    pub(super) fn add(&mut self, played: &Played) {
        let (first, end) = (played.opening_plies(), played.game.moves().len());
        self.stretches.resize(self.stretches.len().max(end.div_ceil(PLIES_A_POINT)), Ratio::default());
        let mut total = 0;
        for (start, stretch) in (0..end).step_by(PLIES_A_POINT).zip(&mut self.stretches) {
            let plies = start.max(first)..end.min(start + PLIES_A_POINT);
            let moves: usize =
                plies.clone().map(|ply| played.game.positions()[ply].legal_moves().len()).sum();
            stretch.add(moves as f64, plies.len() as f64);
            total += moves;
        }
        self.overall.add(total as f64, played.scores.len() as f64);
    }

    pub(super) fn report(&self) -> Choice {
        let middles = (PLIES_A_POINT / 2..).step_by(PLIES_A_POINT);
        let points = middles.zip(&self.stretches).filter_map(|(ply, stretch)| {
            Some(Point { ply, estimate: stretch.rate().filter(|moves| moves.n >= MIN_GAMES)? })
        });
        Choice { moves: self.overall.rate(), by_ply: points.collect() }
    }
}
