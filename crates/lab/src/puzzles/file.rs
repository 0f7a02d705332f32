//! A file of puzzles, which is also all that is needed to carry on mining it.

use std::{collections::HashSet, fmt, io::Read};

use anyhow::{Context, bail};
use hpchess_rules::Ruleset;
use serde::Deserialize;
use serde_json::json;

use super::{BARREN_GAMES, Puzzle};
use crate::stored::Kind;

const FORMAT: u32 = 1;
const FILE: Kind = Kind { name: "a puzzle file", format: FORMAT, max_kilobytes: 16 << 10 };

/// The puzzles of one ruleset and seed, easiest first. It displays as its file: JSON, with a puzzle a line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Collection {
    pub ruleset: Ruleset,
    pub seed: u64,
    /// How many of the seed's games have been searched.
    pub games: u64,
    pub puzzles: Vec<Puzzle>,
}

#[derive(Deserialize)]
struct Contents {
    ruleset: String,
    seed: u64,
    games: u32,
    puzzles: Vec<Puzzle>,
}

impl Collection {
    pub fn new(ruleset: Ruleset, seed: u64) -> Collection {
        Collection { ruleset, seed, games: 0, puzzles: Vec::new() }
    }

    /// Reads a file. Its puzzles are not proved.
    pub fn read(file: impl Read) -> anyhow::Result<Collection> {
        let Contents { ruleset, seed, games, puzzles } = FILE.read(file)?;
        let mut ids = HashSet::new();
        if let Some(twice) = puzzles.iter().find(|puzzle| !ids.insert(&puzzle.id)) {
            bail!("it holds puzzle {:?} twice", twice.id);
        }
        Ok(Collection {
            ruleset: ruleset.parse().context("its ruleset")?,
            seed,
            games: games.into(),
            puzzles,
        })
    }

    /// Whether mining has gone on for so long with no find that it should stop.
    pub fn is_barren(&self) -> bool {
        self.games_since_last() >= BARREN_GAMES
    }

    pub(super) fn games_since_last(&self) -> u64 {
        self.games.saturating_sub(self.puzzles.iter().map(|puzzle| puzzle.game).max().unwrap_or(0))
    }
}

impl fmt::Display for Collection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Collection { ruleset, seed, games, puzzles } = self;
        let ruleset = json!(ruleset.to_inline_toml());
        write!(f, r#"{{"format":{FORMAT},"ruleset":{ruleset},"seed":{seed},"games":{games},"puzzles":["#)?;
        for (index, puzzle) in puzzles.iter().enumerate() {
            let line = serde_json::to_string(puzzle).map_err(|_| fmt::Error)?;
            write!(f, "{}\n{line}", if index == 0 { "" } else { "," })?;
        }
        writeln!(f, "\n]}}")
    }
}
