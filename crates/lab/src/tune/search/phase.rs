//! How a search spends its budget.

use serde::{Deserialize, Serialize};

/// The phases of scouting and of the race.
pub const ROUNDS: u8 = 16;
pub const HEATS: u8 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Phase {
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

impl Phase {
    pub fn all() -> impl Iterator<Item = Phase> {
        (0..ROUNDS).map(Phase::Scout).chain((0..HEATS).map(Phase::Race)).chain([Phase::Check])
    }

    /// The shares of the time that have passed at its start and at its end.
    pub fn span(self) -> [f64; 2] {
        let part = |from: f64, to: f64, index: u8, of: u8| {
            [index, index + 1].map(|edge| from + (to - from) * f64::from(edge) / f64::from(of))
        };
        match self {
            Phase::Scout(round) => part(0.0, 0.54, round, ROUNDS),
            Phase::Race(heat) => part(0.54, 0.74, heat, HEATS),
            Phase::Check => [0.74, 1.0],
        }
    }

    /// Its part of a number of games. The parts take about the same shares of time as the spans.
    pub fn quota(self, games: u64) -> u64 {
        let (round, heat) = (games * 70 / 100 / u64::from(ROUNDS), games * 18 / 100 / u64::from(HEATS));
        match self {
            Phase::Scout(_) => round,
            Phase::Race(_) => heat,
            Phase::Check => (games - round * u64::from(ROUNDS) - heat * u64::from(HEATS)) / 2 * 2,
        }
    }

    /// A seed that no other phase, and no phase of a nearby seed, has.
    pub fn seed(self, seed: u64) -> u64 {
        let place = Phase::all().take_while(|&phase| phase != self).count() as u64;
        fastrand::Rng::with_seed(fastrand::Rng::with_seed(seed).u64(..) ^ place).u64(..)
    }

    /// What is going on, for a progress bar.
    pub fn activity(self) -> &'static str {
        match self {
            Phase::Scout(_) => "searching",
            Phase::Race(_) => "racing the finalists",
            Phase::Check => "checking the winner",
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
