use std::{collections::VecDeque, iter::Fuse};

use anyhow::ensure;
use hpchess_engine::{Engine, Request, Score};
use hpchess_rules::{Game, Move, Ruleset};

use super::Terms;
use crate::selfplay::Openings;

const JUDGING_NODES: u64 = 2_000;
/// An opening is level if neither side is further ahead than this, in centipawns.
const LEVEL: u32 = 80;
/// The most openings that are judged for each that is played.
const CANDIDATES: usize = 12;
const MAX_SPARES: usize = 4_096;

/// How a pair of games begins, apart from their rules, which a handicap makes differ.
#[derive(Clone, Debug)]
pub(super) struct Opening {
    /// Unless it is the ruleset's start.
    pub(super) fen: Option<String>,
    pub(super) moves: Vec<Move>,
}

impl Opening {
    pub(super) fn of(game: &Game) -> Opening {
        let fen = (game.start() != game.ruleset().start()).then(|| game.start().to_string());
        Opening { fen, moves: game.moves().into() }
    }

    /// The game that it makes under a ruleset, which must go on.
    pub(super) fn under(&self, ruleset: &Ruleset) -> anyhow::Result<Game> {
        let mut game = match &self.fen {
            Some(fen) => Game::from_fen(ruleset.clone(), fen)?,
            None => Game::new(ruleset.clone()),
        };
        for &mv in &self.moves {
            game.play(mv)?;
        }
        let hint =
            if self.moves.is_empty() { "" } else { ": keep only its first moves with --opening-plies" };
        ensure!(game.outcome().is_none(), "the game is already over{hint}");
        Ok(game)
    }
}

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
    pub(super) fn new(terms: &Terms, ruleset: &Ruleset) -> LevelOpenings {
        let judge = Engine::with_hash_megabytes(1).expect("there is a megabyte to spare");
        let fresh = Openings::new(ruleset, terms.opening_plies, terms.seed).fuse();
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
