//! A sweep on disk: a folder that says what is varied, with a balance run inside it for each value.

use std::{
    fs::File,
    path::{Path, PathBuf},
};

use anyhow::{Context, bail, ensure};
use serde::{Deserialize, Serialize};

use super::Variation;
use crate::{
    AtomicFile,
    run::{Run, Shards, is_run, lock_folder},
    selfplay::{Plan, Shard},
    stored::Kind,
    text,
};

pub const SWEEP_JSON: &str = "sweep.json";
pub const SWEEP_HTML: &str = "sweep.html";
const MANIFEST: &str = "vary.json";
const FILE: Kind = Kind { name: "a sweep's manifest", format: 1, max_kilobytes: 256 };

#[derive(Serialize, Deserialize)]
struct Manifest {
    format: u32,
    ruleset: String,
    key: String,
    values: String,
}

pub fn is_sweep(folder: &Path) -> bool {
    folder.join(MANIFEST).exists()
}

/// A folder that this process alone may write a sweep to.
#[derive(Debug)]
pub struct SweepFolder {
    path: PathBuf,
    variation: Variation,
    _lock: File,
}

impl SweepFolder {
    /// Takes up the folder's sweep if it is of the same rules and key. Its values may be others.
    pub fn claim(path: &Path, variation: &Variation) -> anyhow::Result<SweepFolder> {
        let (lock, name) = (lock_folder(path)?, path.display());
        ensure!(!is_run(path), "{name} holds a run of its own; choose another --out");
        if is_sweep(path) {
            if let Some([old, new]) = difference(&read(path)?, variation) {
                bail!("{name} holds another sweep; choose another --out: it has {old}, not {new}");
            }
            AtomicFile::sweep(path);
        } else if let Some(file) =
            [SWEEP_JSON, SWEEP_HTML].map(|it| path.join(it)).iter().find(|it| it.exists())
        {
            bail!("{} is no part of a sweep, and would be lost; choose another --out", file.display());
        }
        Ok(SweepFolder { path: path.into(), variation: variation.clone(), _lock: lock })
    }

    /// Each value's run and its folder. All are opened first, so that a refusal comes before the wait.
    pub fn open(&self, plan: &Plan, shard: Shard) -> anyhow::Result<Vec<(Run, PathBuf)>> {
        let mut runs: Vec<_> = self.variation.plans(plan).zip(self.folders()).enumerate().collect();
        // Those that exist can refuse the plan, and go first lest a refusal leave new folders behind.
        runs.sort_by_key(|(_, (_, folder))| !is_run(folder));
        let open = |(index, (plan, folder)): (_, (_, PathBuf))| {
            Ok((index, (Run::open(&folder, plan, shard)?, folder)))
        };
        let mut runs = runs.into_iter().map(open).collect::<anyhow::Result<Vec<_>>>()?;
        runs.sort_by_key(|&(index, _)| index);
        runs.iter().try_for_each(|(_, (run, _))| run.begin())?;
        self.save()?;
        Ok(runs.into_iter().map(|(_, run)| run).collect())
    }

    /// Where each value's run goes.
    pub fn folders(&self) -> impl Iterator<Item = PathBuf> {
        self.variation.folders().map(|name| self.path.join(name))
    }

    /// Marks the folder as this sweep's.
    pub fn save(&self) -> anyhow::Result<()> {
        let manifest = Manifest {
            format: FILE.format,
            ruleset: self.variation.base().to_inline_toml(),
            key: self.variation.key().to_string(),
            values: self.variation.text().into(),
        };
        let (path, text) = (self.path.join(MANIFEST), serde_json::to_string_pretty(&manifest)? + "\n");
        AtomicFile::save(&path, text).with_context(|| format!("cannot write {}", path.display()))
    }
}

/// Every shard of one sweep.
#[derive(Debug)]
pub struct SweepShards {
    pub variation: Variation,
    /// Those of each value.
    pub runs: Vec<Shards>,
}

impl SweepShards {
    pub fn gather(folders: &[PathBuf]) -> anyhow::Result<SweepShards> {
        let first = folders.first().context("there is no shard to merge")?;
        let variation = read(first)?;
        for folder in folders {
            let other = read(folder)?;
            let values = [&variation, &other]
                .map(|it| format!("the values {}", it.values().collect::<Vec<_>>().join(", ")));
            if let Some([ours, theirs]) =
                difference(&variation, &other).or((values[0] != values[1]).then_some(values))
            {
                let (a, b) = (first.display(), folder.display());
                bail!("{a} and {b} are not of one sweep: the first has {ours}, and the second {theirs}");
            }
        }
        let gather =
            |name: String| Shards::gather(&folders.iter().map(|it| it.join(&name)).collect::<Vec<_>>());
        let runs = variation.folders().map(gather).collect::<Result<_, _>>()?;
        Ok(SweepShards { variation, runs })
    }
}

fn read(folder: &Path) -> anyhow::Result<Variation> {
    ensure!(is_sweep(folder), "{} is no sweep: it has no {MANIFEST}", folder.display());
    let path = folder.join(MANIFEST);
    let read = || {
        let Manifest { ruleset, key, values, .. } = FILE.read(File::open(&path)?)?;
        Variation::new(&ruleset.parse().context("its ruleset")?, &key, &values)
    };
    read().with_context(|| path.display().to_string())
}

fn difference(a: &Variation, b: &Variation) -> Option<[String; 2]> {
    let settings =
        |it: &Variation| [format!("the rules {}", text::rules(it.base())), format!("the key {}", it.key())];
    settings(a).into_iter().zip(settings(b)).find(|(a, b)| a != b).map(Into::into)
}
