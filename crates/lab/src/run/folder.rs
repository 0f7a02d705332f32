use std::{
    collections::HashSet,
    fs::{self, File},
    io::ErrorKind,
    path::{Path, PathBuf},
};

use anyhow::{Context, bail, ensure};

use super::{Manifest, REPORT_HTML, REPORT_JSON, is_run, pgn_name, series_with_files};
use crate::{
    AtomicFile,
    journal::Journal,
    lock,
    selfplay::{DOUBLINGS, OPENING_TAG, Plan, Played, Series, Shard, play_all},
};

/// A folder that this process alone may write a run's games to.
#[derive(Debug)]
pub struct Run {
    pub(super) folder: PathBuf,
    pub(super) manifest: Manifest,
    _lock: File,
}

impl Run {
    /// Starts a run, or takes up the one in the folder if it is this one, or this one with fewer games.
    pub fn open(folder: &Path, plan: Plan, shard: Shard) -> anyhow::Result<Run> {
        Run::claim(folder, Manifest::new(plan, shard))
    }

    pub(super) fn claim(folder: &Path, manifest: Manifest) -> anyhow::Result<Run> {
        let lock = lock_folder(folder)?;
        if is_run(folder) {
            let refusal = || format!("{} holds another run; choose another --out", folder.display());
            check_continues(&Manifest::read(folder)?, &manifest).with_context(refusal)?;
            AtomicFile::sweep(folder);
        } else {
            let ours = Series::ALL.map(pgn_name).into_iter().chain([REPORT_JSON, REPORT_HTML]);
            if let Some(path) = ours.map(|name| folder.join(name)).find(|path| path.exists()) {
                bail!("{} is no part of a run, and would be lost; choose another --out", path.display());
            }
        }
        Ok(Run { folder: folder.into(), manifest, _lock: lock })
    }

    /// The most games that it can have: a design with few openings has fewer.
    pub fn planned(&self) -> u64 {
        let Manifest { ref plan, shard, .. } = self.manifest;
        let held = |openings: u64| (0..openings).filter(|&index| shard.holds(index)).count() as u64;
        held(plan.games) + 2 * held(DOUBLINGS * plan.skill_pairs)
    }

    /// Marks a new folder as this run's, before it has a game.
    pub(crate) fn begin(&self) -> anyhow::Result<()> {
        if is_run(&self.folder) {
            Ok(())
        } else {
            Manifest { played: None, ..self.manifest.clone() }.save(&self.folder)
        }
    }

    /// Plays the games that the folder lacks, and saves each as it ends. `progress` hears how many are saved,
    /// and how many there are to be, first before any is played.
    pub fn play(&mut self, threads: usize, mut progress: impl FnMut(u64, u64)) -> anyhow::Result<()> {
        self.manifest.save(&self.folder)?;
        let Manifest { ref plan, shard, .. } = self.manifest;
        let counts = Series::ALL.map(|series| plan.pairings(series, shard).count() as u64);
        let mut journals = Vec::new();
        for series in series_with_files(counts) {
            let mut saved = HashSet::new();
            let journal = Journal::open(&self.folder.join(pgn_name(series)), OPENING_TAG, |record| {
                saved.insert(Played::from_record(record, plan)?.number);
                Ok(())
            })?;
            journals.push((series, journal, saved));
        }

        let mut done = journals.iter().map(|(_, _, saved)| saved.len() as u64).sum();
        progress(done, counts.iter().sum());
        for (series, mut journal, saved) in journals {
            let missing = plan.pairings(series, shard).filter(|game| !saved.contains(&game.number));
            play_all(plan, missing, threads, |game| {
                done += 1;
                journal.append(&game.to_record()).map(|()| progress(done, counts.iter().sum()))
            })?;
        }
        self.manifest.played = Some(counts);
        Ok(())
    }
}

/// Makes the folder, and keeps other processes out of it until the file is dropped or this one dies.
pub(crate) fn lock_folder(folder: &Path) -> anyhow::Result<File> {
    let claim = fs::create_dir_all(folder).and_then(|()| lock::claim(&folder.join(".lock")));
    match claim {
        Err(error) if error.kind() == ErrorKind::WouldBlock => {
            bail!("another hpchess is at work in {}", folder.display())
        }
        claim => claim.with_context(|| format!("cannot write in {}", folder.display())),
    }
}

fn check_continues(old: &Manifest, new: &Manifest) -> anyhow::Result<()> {
    if let Some([old, new]) = old.difference(new) {
        bail!("it was played with {old}, not {new}");
    }
    ensure!(old.shard == new.shard, "it is shard {}, not {}", old.shard, new.shard);
    ensure!(old.plan.games <= new.plan.games, "it has --games {}, which may only grow", old.plan.games);
    let pairs = old.plan.skill_pairs;
    ensure!(pairs <= new.plan.skill_pairs, "it has --skill {pairs}, which may only grow");
    Ok(())
}
