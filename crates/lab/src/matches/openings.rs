use std::{collections::VecDeque, iter::Fuse};

use hpchess_engine::{Engine, Request, Score};
use hpchess_rules::Game;

use super::Terms;
use crate::selfplay::Openings;

const JUDGING_NODES: u64 = 2_000;
/// An opening is level if neither side is further ahead than this, in centipawns.
const LEVEL: u32 = 80;
/// The most openings that are judged for each that is played.
const CANDIDATES: usize = 12;
const MAX_SPARES: usize = 4_096;

/// Distinct random openings that a short search finds level, or else the nearest to it of a few.
///
/// None is repeated, since players that repeat themselves would then pass one result off as several. So those that
/// were passed over are used once the new ones run out.
pub(super) struct LevelOpenings {
    fresh: Fuse<Openings>,
    spares: VecDeque<Game>,
    judge: Engine,
}

impl LevelOpenings {
    pub(super) fn new(terms: &Terms) -> LevelOpenings {
        let judge = Engine::with_hash_megabytes(1).expect("there is a megabyte to spare");
        let fresh = Openings::new(&terms.ruleset, terms.opening_plies, terms.seed).fuse();
        LevelOpenings { fresh, spares: VecDeque::new(), judge }
    }
}

impl Iterator for LevelOpenings {
    type Item = Game;

    fn next(&mut self) -> Option<Game> {
        let mut judged = Vec::new();
        for game in self.fresh.by_ref() {
            let lead = match self.judge.search(&game, &Request::default().nodes(JUDGING_NODES)) {
                Some(analysis) => lead(analysis.score()),
                None => continue,
            };
            judged.push((lead, game));
            if lead <= LEVEL || judged.len() == CANDIDATES {
                break;
            }
        }
        judged.sort_by_key(|&(lead, _)| lead);
        let mut games = judged.into_iter().map(|(_, game)| game);
        let best = games.next().or_else(|| self.spares.pop_front());
        self.spares.extend(games.take(MAX_SPARES - self.spares.len()));
        best
    }
}

fn lead(score: Score) -> u32 {
    if let Score::Centipawns(value) = score { value.unsigned_abs() } else { u32::MAX }
}
