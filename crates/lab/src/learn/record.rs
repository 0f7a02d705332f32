//! What a folder of `hpchess learn` says of the work so far.

use std::{fs::File, path::Path};

use anyhow::{Context, ensure};
use serde::{Deserialize, Serialize};

use crate::{AtomicFile, selfplay::Plan, stats::Pentanomial, stored::Kind};

const NAME: &str = "learn.json";
const FILE: Kind = Kind { name: "a record of learning", format: 1, max_kilobytes: 256 };

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Record {
    format: u32,
    pub(super) ruleset: String,
    pub(super) seed: u64,
    pub(super) spent_ms: u64,
    pub(super) generations: Vec<Generation>,
    /// The games of the generation under way, once that is settled.
    pub(super) planned: Option<Batch>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Batch {
    pub games: u64,
    pub nodes: u64,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Generation {
    #[serde(flatten)]
    pub batch: Batch,
    /// What it took in all.
    pub(super) ms: u64,
    /// The pairs of games in which its network took 0 to 4 half points from the best before it.
    pub(super) pairs: [u32; 5],
}

impl Generation {
    pub fn results(&self) -> Pentanomial {
        Pentanomial(self.pairs.map(u64::from))
    }

    /// Whether its network became the best.
    pub fn is_kept(&self) -> bool {
        let [lost, behind, _, ahead, won] = self.results().0;
        ahead + 2 * won > behind + 2 * lost
    }
}

impl Record {
    pub(super) fn new(ruleset: String, seed: u64) -> Record {
        Record { format: FILE.format, ruleset, seed, spent_ms: 0, generations: Vec::new(), planned: None }
    }

    pub(super) fn read(folder: &Path) -> anyhow::Result<Option<Record>> {
        let path = folder.join(NAME);
        let read = || {
            let record: Record = FILE.read(File::open(&path)?)?;
            let mut batches = record.generations.iter().map(|it| it.batch).chain(record.planned);
            let is_in_range = |it: Batch| {
                (1..=Plan::MAX_GAMES).contains(&it.games) && (1..=Plan::MAX_NODES).contains(&it.nodes)
            };
            ensure!(batches.all(is_in_range), "a number in it is beyond what hpchess learn uses");
            Ok(record)
        };
        path.exists().then(read).transpose().with_context(|| path.display().to_string())
    }

    pub(super) fn save(&self, folder: &Path) -> anyhow::Result<()> {
        let (path, text) = (folder.join(NAME), serde_json::to_string_pretty(self)? + "\n");
        AtomicFile::save(&path, text).with_context(|| format!("cannot write {}", path.display()))
    }
}
