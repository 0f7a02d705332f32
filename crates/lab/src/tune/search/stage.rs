//! How a search spends its budget.

use serde::{Deserialize, Serialize};

/// The stages of scouting and of the race.
pub const ROUNDS: u8 = 16;
pub const HEATS: u8 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Stage {
    /// Single games under rulesets scattered about a centre, which then moves.
    Scout(u8),
    /// The finalists play the same openings, and the worse half drop out.
    Race(u8),
    /// The winner and the designer's ruleset play games that had no part in the choice.
    Check,
}

/// How much the engine thinks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Depth {
    Quick,
    Double,
    Full,
}

impl Stage {
    pub fn all() -> impl Iterator<Item = Stage> {
        (0..ROUNDS).map(Stage::Scout).chain((0..HEATS).map(Stage::Race)).chain([Stage::Check])
    }

    /// The shares of the time that have passed at its start and at its end.
    pub fn span(self) -> [f64; 2] {
        let part = |from: f64, to: f64, index: u8, of: u8| {
            [index, index + 1].map(|edge| from + (to - from) * f64::from(edge) / f64::from(of))
        };
        match self {
            Stage::Scout(round) => part(0.0, 0.54, round, ROUNDS),
            Stage::Race(heat) => part(0.54, 0.74, heat, HEATS),
            Stage::Check => [0.74, 1.0],
        }
    }

    /// Its part of a number of games. The parts take about the same shares of time as the spans.
    pub fn quota(self, games: u64) -> u64 {
        let (round, heat) = (games * 70 / 100 / u64::from(ROUNDS), games * 18 / 100 / u64::from(HEATS));
        match self {
            Stage::Scout(_) => round,
            Stage::Race(_) => heat,
            Stage::Check => (games - round * u64::from(ROUNDS) - heat * u64::from(HEATS)) / 2 * 2,
        }
    }

    /// A seed that no other stage, and no stage of a nearby seed, has.
    pub fn seed(self, seed: u64) -> u64 {
        let place = Stage::all().take_while(|&stage| stage != self).count() as u64;
        fastrand::Rng::with_seed(fastrand::Rng::with_seed(seed).u64(..) ^ place).u64(..)
    }

    /// What is going on, for a progress bar.
    pub fn activity(self) -> &'static str {
        match self {
            Stage::Scout(_) => "searching",
            Stage::Race(_) => "racing the finalists",
            Stage::Check => "checking the winner",
        }
    }
}

impl Depth {
    pub fn nodes(self, quick: u64) -> u64 {
        quick << self as u32
    }

    /// From 0 to 1, by doublings.
    pub fn place(self) -> f64 {
        f64::from(self as u8) / 2.0
    }
}
