//! From shards' games to a run's sorted files and its report. A run in one shard goes the same way, which is
//! why the two agree.

use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};

use super::{Manifest, Run, is_run, partial, pgn_name, sequence::Sequence, series_with_files};
use crate::{
    AtomicFile,
    balance::{Report, Tally},
    selfplay::{Played, Purpose, Series, Shard},
};

/// Every shard of one run, in order.
#[derive(Debug)]
pub struct Shards(Vec<(PathBuf, Manifest)>);

impl Shards {
    pub fn gather(folders: &[PathBuf]) -> anyhow::Result<Shards> {
        let read = |folder: &PathBuf| Ok((folder.clone(), Manifest::read(folder)?));
        let mut shards = folders.iter().map(read).collect::<anyhow::Result<Vec<_>>>()?;
        shards.sort_by_key(|(_, manifest)| manifest.shard);
        if let Some((folder, _)) =
            shards.iter().find(|(_, shard)| !matches!(shard.plan.purpose, Purpose::Balance))
        {
            bail!(
                "{} is a run of datagen, which needs no merging: give train all the folders",
                folder.display()
            );
        }
        let of = shards.first().context("there is no shard to merge")?.1.shard.of();
        for [(a, ours), (b, theirs)] in shards.array_windows() {
            let (a, b) = (a.display(), b.display());
            if let Some([ours, theirs]) = ours.difference(theirs).or_else(|| difference_in_size(ours, theirs))
            {
                bail!("{a} and {b} are not of one run: the first has {ours}, and the second {theirs}");
            }
            ensure!(ours.shard != theirs.shard, "shard {} is repeated: in {a} and in {b}", ours.shard);
        }
        let is_missing =
            |&number: &u32| !shards.iter().any(|(_, manifest)| manifest.shard.number() == number);
        if let Some(number) = (1..=of).find(is_missing) {
            bail!("shard {number}/{of} is missing: {} of the run's {of} were given", shards.len());
        }
        Ok(Shards(shards))
    }

    /// The games of both series.
    pub fn count(&self) -> u64 {
        self.totals().iter().sum()
    }

    /// Writes the whole run to a folder, just as one process would have. `progress` hears of each game.
    ///
    /// If a shard is not complete, it reports on the games so far, and leaves them where they are.
    pub fn merge(self, folder: &Path, progress: impl FnMut()) -> anyhow::Result<Report> {
        if let Some((incomplete, _)) = self.0.iter().find(|(_, manifest)| !manifest.is_complete()) {
            return self.report_so_far(incomplete, folder, progress);
        }
        let manifest = Manifest { shard: Shard::WHOLE, played: Some(self.totals()), ..self.0[0].1.clone() };
        let run = Run::claim(folder, manifest)?;
        // A folder that is claimed, but not yet complete, can be merged into again after a kill.
        run.begin()?;
        run.report_on(&self.0.into_iter().map(|(folder, _)| folder).collect::<Vec<_>>(), progress)
    }

    fn report_so_far(
        &self,
        incomplete: &Path,
        folder: &Path,
        mut progress: impl FnMut(),
    ) -> anyhow::Result<Report> {
        let manifest = Manifest { shard: Shard::WHOLE, played: None, ..self.0[0].1.clone() };
        // The folder is claimed, so that the whole run can be merged into it later.
        let run = Run::claim(folder, manifest)?;
        ensure!(
            !is_run(folder) || !Manifest::read(folder)?.is_complete(),
            "{} is not complete, and {} holds a finished run; choose another --out",
            incomplete.display(),
            folder.display()
        );
        let mut tally = Tally::new(&run.manifest.plan, Shard::WHOLE);
        for (series, (source, _)) in
            Series::ALL.into_iter().flat_map(|it| self.0.iter().map(move |shard| (it, shard)))
        {
            partial::read(&source.join(pgn_name(series)), &run.manifest.plan, |game| {
                tally.add(series, game);
                progress();
            })?;
        }
        run.begin()?;
        Ok(tally.report_so_far())
    }

    fn totals(&self) -> [u64; 2] {
        [0, 1].map(|series| self.0.iter().filter_map(|(_, shard)| shard.played).map(|n| n[series]).sum())
    }
}

impl Run {
    /// Puts the games that [`play`](Run::play) saved in order, and shows each to `take`.
    pub fn sort(&self, take: impl FnMut(Series, &Played)) -> anyhow::Result<()> {
        self.collect(std::slice::from_ref(&self.folder), take)
    }

    /// As [`sort`](Run::sort), and reports on the games.
    pub fn finish(&self, progress: impl FnMut()) -> anyhow::Result<Report> {
        self.report_on(std::slice::from_ref(&self.folder), progress)
    }

    fn report_on(&self, sources: &[PathBuf], mut progress: impl FnMut()) -> anyhow::Result<Report> {
        let mut tally = Tally::new(&self.manifest.plan, self.manifest.shard);
        self.collect(sources, |series, game| {
            tally.add(series, game);
            progress();
        })?;
        Ok(tally.report())
    }

    /// `sources` take turns at the openings.
    fn collect(&self, sources: &[PathBuf], mut take: impl FnMut(Series, &Played)) -> anyhow::Result<()> {
        let Manifest { ref plan, shard, played, .. } = self.manifest;
        let counts = played.context("the run has games still to play")?;
        for series in series_with_files(counts) {
            let (name, count) = (pgn_name(series), counts[series as usize] as usize);
            // A shard with no turn at the openings may have no file.
            let openings = if count == 0 { 0 } else { series.opening_index(count as u64) as usize + 1 };
            let sequences =
                sources.iter().take(openings).map(|folder| Sequence::open(&folder.join(name), plan));
            let mut sequences = sequences.collect::<anyhow::Result<Vec<_>>>()?;
            let path = self.folder.join(name);
            let cannot_write = || format!("cannot write {}", path.display());
            let mut sorted = AtomicFile::new(&path).with_context(cannot_write)?;
            for number in (1..).filter(|&number| shard.holds(series.opening_index(number))).take(count) {
                let source = series.opening_index(number) % sources.len() as u64;
                let game = sequences[source as usize].take(number)?;
                sorted.write(game.to_record().to_string().as_bytes()).with_context(cannot_write)?;
                take(series, &game);
            }
            sequences.into_iter().try_for_each(Sequence::close)?;
            sorted.replace().with_context(cannot_write)?;
        }
        self.manifest.save(&self.folder)
    }
}

fn difference_in_size(a: &Manifest, b: &Manifest) -> Option<[String; 2]> {
    let size = |m: &Manifest| {
        format!("--games {} --skill {} in {} shards", m.plan.games, m.plan.skill_pairs, m.shard.of())
    };
    (size(a) != size(b)).then(|| [size(a), size(b)])
}
