use std::{fs::File, path::Path};

use anyhow::{Context, anyhow, ensure};
use serde::{Deserialize, Serialize};

use crate::{
    AtomicFile,
    selfplay::{DOUBLINGS, Plan, Purpose, Shard},
    stored::Kind,
    text,
};

pub(super) const NAME: &str = "run.json";
const FILE: Kind = Kind { name: "a run's manifest", format: 1, max_kilobytes: 256 };

/// What a folder's games are, and whether they have all been played.
#[derive(Clone, Debug)]
pub struct Manifest {
    pub(crate) plan: Plan,
    pub(super) shard: Shard,
    /// The plan's [signature](Plan::signature) under the engine that plays it.
    pub(super) engine: u32,
    /// The version of hpchess that played it, for people. Only the signature tells engines apart.
    pub(super) version: Option<String>,
    /// Once the shard is complete, its games in each series.
    pub(crate) played: Option<[u64; 2]>,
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
    version: Option<String>,
    played: Option<[u64; 2]>,
}

impl Manifest {
    /// For games that this engine is yet to play.
    pub(super) fn new(plan: Plan, shard: Shard) -> Manifest {
        let version = Some(env!("CARGO_PKG_VERSION").into());
        Manifest { engine: plan.signature(), version, plan, shard, played: None }
    }

    pub fn read(folder: &Path) -> anyhow::Result<Manifest> {
        let path = folder.join(NAME);
        ensure!(
            path.is_file(),
            "{} is no run of hpchess balance or datagen: it has no {NAME}",
            folder.display()
        );
        let read = || Manifest::from_stored(FILE.read(File::open(&path)?)?);
        read().with_context(|| path.display().to_string())
    }

    pub fn is_complete(&self) -> bool {
        self.played.is_some()
    }

    /// Whether this engine, with no network, would play a balance run's games as they were played.
    pub fn is_by_this_engine(&self) -> bool {
        self.engine == self.plan.signature()
    }

    fn from_stored(stored: Stored) -> anyhow::Result<Manifest> {
        let Stored { games, nodes, seed, opening_plies, max_plies, skill_pairs, engine, played, .. } = stored;
        let is_in_range = games <= Plan::MAX_GAMES
            && skill_pairs <= Plan::MAX_GAMES / DOUBLINGS
            && nodes <= Plan::MAX_NODES
            && opening_plies <= Plan::MAX_OPENING_PLIES
            && max_plies <= Plan::MAX_PLIES
            && played.iter().flatten().all(|&count| count <= 2 * Plan::MAX_GAMES);
        ensure!(is_in_range, "a number in it is beyond what hpchess balance allows");
        let purposes = [Purpose::Balance, Purpose::Training];
        let purpose = purposes.into_iter().find(|purpose| purpose.command() == stored.command);
        let purpose = purpose.context("its command is neither balance nor datagen")?;
        let ruleset = stored.ruleset.parse().context("its ruleset")?;
        Ok(Manifest {
            // The signature is all that is kept of the evaluation.
            plan: Plan {
                purpose,
                opening_plies,
                max_plies,
                skill_pairs,
                ..Plan::new(ruleset, games, nodes, seed)
            },
            shard: stored.shard.parse().map_err(|why: String| anyhow!(why))?,
            engine,
            version: stored.version,
            played,
        })
    }

    pub(super) fn save(&self, folder: &Path) -> anyhow::Result<()> {
        let plan = &self.plan;
        let stored = Stored {
            format: FILE.format,
            command: plan.purpose.command().into(),
            ruleset: plan.ruleset.to_inline_toml(),
            games: plan.games,
            nodes: plan.nodes,
            seed: plan.seed,
            opening_plies: plan.opening_plies,
            max_plies: plan.max_plies,
            skill_pairs: plan.skill_pairs,
            shard: self.shard.to_string(),
            engine: self.engine,
            version: self.version.clone(),
            played: self.played,
        };
        let (path, text) = (folder.join(NAME), serde_json::to_string_pretty(&stored)? + "\n");
        AtomicFile::save(&path, text).with_context(|| format!("cannot write {}", path.display()))
    }

    /// The first way in which the two would play different games: what this one has, and what the other has.
    pub(super) fn difference(&self, other: &Manifest) -> Option<[String; 2]> {
        let settings = |Manifest { plan, .. }: &Manifest| {
            [
                format!("hpchess {}", plan.purpose.command()),
                format!("the rules {}", text::rules(&plan.ruleset)),
                format!("--seed {}", plan.seed),
                format!("--nodes {}", plan.nodes),
                format!("--opening-plies {}", plan.opening_plies),
                format!("--max-plies {}", plan.max_plies),
            ]
        };
        let setting = settings(self).into_iter().zip(settings(other)).find(|(ours, theirs)| ours != theirs);
        let players = || (self.engine != other.engine).then(|| [self.player(), other.player()]);
        setting.map(Into::into).or_else(players)
    }

    fn player(&self) -> String {
        let version =
            self.version.as_ref().map(|version| format!(" (hpchess {version})")).unwrap_or_default();
        format!("an engine or network with the signature {:08x}{version}", self.engine)
    }
}
