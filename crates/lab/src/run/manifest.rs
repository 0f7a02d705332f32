use std::{fs::File, io::Read, path::Path};

use anyhow::{Context, anyhow, ensure};
use encoding_rs_io::DecodeReaderBytes;
use hpchess_engine::Evaluation;
use serde::{Deserialize, Serialize};

use crate::{
    Draft,
    selfplay::{DOUBLINGS, Plan, Purpose, Shard},
};

pub(super) const NAME: &str = "run.json";
const FORMAT: u32 = 1;
const MAX_BYTES: u64 = 256 * 1024;

/// What a folder's games are, and whether they have all been played.
#[derive(Clone, Debug)]
pub struct Manifest {
    pub plan: Plan,
    pub shard: Shard,
    /// The plan's [signature](Plan::signature) under the engine that plays it.
    pub engine: u32,
    /// Once the shard is complete, its games in each series.
    pub played: Option<[u64; 2]>,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    format: u32,
    command: String,
    ruleset: String,
    games: u64,
    nodes: u64,
    seed: u64,
    opening_plies: usize,
    max_plies: usize,
    skill_pairs: u64,
    shard: String,
    engine: u32,
    played: Option<[u64; 2]>,
}

#[derive(Deserialize)]
struct Version {
    format: u32,
}

impl Manifest {
    pub fn read(folder: &Path) -> anyhow::Result<Manifest> {
        let path = folder.join(NAME);
        ensure!(
            path.is_file(),
            "{} is no run of hpchess balance or datagen: it has no {NAME}",
            folder.display()
        );
        let read = || {
            let mut text = String::new();
            DecodeReaderBytes::new(File::open(&path)?).take(MAX_BYTES).read_to_string(&mut text)?;
            Manifest::parse(&text)
        };
        read().with_context(|| path.display().to_string())
    }

    fn parse(text: &str) -> anyhow::Result<Manifest> {
        let Version { format } = serde_json::from_str(text)?;
        ensure!(format == FORMAT, "it has format {format}, which needs a newer hpchess");
        let Stored {
            command,
            ruleset,
            games,
            nodes,
            seed,
            opening_plies,
            max_plies,
            skill_pairs,
            shard,
            engine,
            played,
            ..
        } = serde_json::from_str(text)?;
        let is_in_range = games <= Plan::MAX_GAMES
            && skill_pairs <= Plan::MAX_GAMES / DOUBLINGS
            && nodes <= Plan::MAX_NODES
            && opening_plies <= Plan::MAX_OPENING_PLIES
            && max_plies <= Plan::MAX_PLIES
            && played.iter().flatten().all(|&count| count <= 2 * Plan::MAX_GAMES);
        ensure!(is_in_range, "a number in it is beyond what hpchess balance allows");
        // The signature is all that is kept of the evaluation.
        let purposes = [Purpose::Balance, Purpose::Training(Evaluation::Standard)];
        let purpose = purposes.into_iter().find(|purpose| purpose.command() == command);
        let purpose = purpose.context("its command is neither balance nor datagen")?;
        let ruleset = ruleset.parse().context("its ruleset")?;
        Ok(Manifest {
            plan: Plan { purpose, ruleset, games, nodes, seed, opening_plies, max_plies, skill_pairs },
            shard: shard.parse().map_err(|why: String| anyhow!(why))?,
            engine,
            played,
        })
    }

    pub(super) fn save(&self, folder: &Path) -> anyhow::Result<()> {
        let Plan { ref purpose, ref ruleset, games, nodes, seed, opening_plies, max_plies, skill_pairs } =
            self.plan;
        let stored = Stored {
            format: FORMAT,
            command: purpose.command().into(),
            ruleset: ruleset.to_inline_toml(),
            games,
            nodes,
            seed,
            opening_plies,
            max_plies,
            skill_pairs,
            shard: self.shard.to_string(),
            engine: self.engine,
            played: self.played,
        };
        let (path, text) = (folder.join(NAME), serde_json::to_string_pretty(&stored)? + "\n");
        Draft::save(&path, text).with_context(|| format!("cannot write {}", path.display()))
    }

    /// The first way in which the two would play different games: what this one has, and what the other has.
    pub(super) fn difference(&self, other: &Manifest) -> Option<[String; 2]> {
        let facts = |manifest: &Manifest| {
            let plan = &manifest.plan;
            [
                format!("hpchess {}", plan.purpose.command()),
                format!("the rules {} ({:016x})", plan.ruleset.name(), plan.ruleset.fingerprint()),
                format!("--seed {}", plan.seed),
                format!("--nodes {}", plan.nodes),
                format!("--opening-plies {}", plan.opening_plies),
                format!("--max-plies {}", plan.max_plies),
                format!("an engine or network with the signature {:08x}", manifest.engine),
            ]
        };
        facts(self).into_iter().zip(facts(other)).find(|(ours, theirs)| ours != theirs).map(Into::into)
    }
}
