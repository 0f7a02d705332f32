//! "Test this design": a short balance run or sweep.

mod progress;
mod run;

use std::time::Duration;

use hpchess_lab::{selfplay::Plan, sweep::Variation};
use hpchess_rules::Ruleset;
pub use progress::{Progress, Watcher};
pub use run::Trial;
use serde::Deserialize;
use serde_json::Value;

use crate::{
    error::{Code, Result},
    limits,
    setup::{Setup, within},
};

const DEFAULT_MS: u64 = 15_000;
const DEFAULT_SEED: u64 = 1;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Test {
    variant: Option<String>,
    ruleset: Option<String>,
    games: Option<u64>,
    nodes: Option<u64>,
    seed: Option<u64>,
    time_ms: Option<u64>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sweep {
    #[serde(flatten)]
    test: Test,
    key: String,
    /// Each as it is typed after `--vary`, or as a JSON number, boolean or list.
    values: Vec<Value>,
}

impl Sweep {
    pub fn checked(self) -> Result<Trial> {
        let typed = |value: &Value| match value {
            Value::String(text) => text.clone(),
            Value::Null => "off".into(),
            _ => value.to_string(),
        };
        let values = self.values.iter().map(typed).collect::<Vec<_>>().join(",");
        let variation = Variation::new(&self.test.ruleset()?, &self.key, &values);
        let variation = variation.map_err(|error| Code::BadRequest.because(format!("{error:#}")))?;
        let (plan, time) = self.test.plan(variation.values().len() as u64)?;
        Ok(Trial { plan, time, variation: Some(variation) })
    }
}

impl Test {
    pub fn checked(self) -> Result<Trial> {
        self.plan(1).map(|(plan, time)| Trial { plan, time, variation: None })
    }

    fn ruleset(&self) -> Result<Ruleset> {
        Setup { variant: self.variant.clone(), ruleset: self.ruleset.clone(), fen: None }.ruleset()
    }

    /// The limit on games is shared among `runs`.
    fn plan(&self, runs: u64) -> Result<(Plan, Duration)> {
        let nodes = within("nodes", self.nodes.unwrap_or(Plan::DEFAULT_NODES), 1..=limits::TEST_NODES)?;
        let time_ms = within("time_ms", self.time_ms.unwrap_or(DEFAULT_MS), 1..=limits::TEST_MS)?;

        let most = limits::TEST_GAMES / runs;
        let games = within("games", self.games.unwrap_or(most), 1..=most)?;
        Ok((
            Plan::new(self.ruleset()?, games, nodes, self.seed.unwrap_or(DEFAULT_SEED)),
            Duration::from_millis(time_ms),
        ))
    }
}

/// A page, and what it was made from.
pub type Files = [(Kind, String); 2];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Report,
    Games,
    SweepPage,
    SweepData,
}

impl Kind {
    pub const ALL: [Kind; 4] = [Kind::Report, Kind::Games, Kind::SweepPage, Kind::SweepData];

    pub fn named(name: &str) -> Option<Kind> {
        Kind::ALL.into_iter().find(|kind| kind.name() == name)
    }

    pub fn name(self) -> &'static str {
        match self {
            Kind::Report => "report.html",
            Kind::Games => "games.pgn",
            Kind::SweepPage => "sweep.html",
            Kind::SweepData => "sweep.json",
        }
    }
}
