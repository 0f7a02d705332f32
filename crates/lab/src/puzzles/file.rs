//! A file of puzzles, which is also all that is needed to carry on mining it.

use std::{collections::HashSet, fmt, io::Read};

use hpchess_rules::{Ruleset, RulesetError};
use serde::Deserialize;
use serde_json::json;

use super::{BARREN_GAMES, Puzzle};

const FORMAT: u32 = 1;
const MAX_MEGABYTES: u64 = 16;

/// The puzzles of one ruleset and seed, easiest first. It displays as its file: JSON, with a puzzle a line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Collection {
    pub ruleset: Ruleset,
    pub seed: u64,
    /// How many of the seed's games have been searched.
    pub games: u64,
    pub puzzles: Vec<Puzzle>,
}

/// Why a file is not a [`Collection`].
#[derive(Debug, thiserror::Error)]
pub enum FileError {
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error("a puzzle file holds at most {MAX_MEGABYTES} MB")]
    TooLarge,
    #[error("it is not a puzzle file: {0}")]
    Malformed(serde_json::Error),
    #[error("it is in format {0}, and this version of hpchess reads format {FORMAT}")]
    Format(u32),
    #[error("its ruleset is refused: {0}")]
    Ruleset(RulesetError),
    #[error("it holds puzzle {0:?} twice")]
    Twice(String),
}

#[derive(Deserialize)]
struct Version {
    format: u32,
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
    pub fn read(file: impl Read) -> Result<Collection, FileError> {
        let mut bytes = Vec::new();
        encoding_rs_io::DecodeReaderBytesBuilder::new()
            .strip_bom(true)
            .build(file)
            .take((MAX_MEGABYTES << 20) + 1)
            .read_to_end(&mut bytes)?;
        if bytes.len() as u64 > MAX_MEGABYTES << 20 {
            return Err(FileError::TooLarge);
        }
        let Version { format } = serde_json::from_slice(&bytes).map_err(FileError::Malformed)?;
        if format != FORMAT {
            return Err(FileError::Format(format));
        }
        let Contents { ruleset, seed, games, puzzles } =
            serde_json::from_slice(&bytes).map_err(FileError::Malformed)?;
        let mut ids = HashSet::new();
        if let Some(twice) = puzzles.iter().find(|puzzle| !ids.insert(&puzzle.id)) {
            return Err(FileError::Twice(twice.id.clone()));
        }
        Ok(Collection {
            ruleset: ruleset.parse().map_err(FileError::Ruleset)?,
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
