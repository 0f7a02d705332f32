use std::path::{Path, PathBuf};

use anyhow::Context;
use hpchess_lab::sweep::{Sweep, SweepFolder, SweepShards, Variation};

use crate::{balance, progress, publish};

/// Measure a ruleset at several values of one key, and show how the figures move
///
/// Plays a balance run for each value, all on the same seed. Writes sweep.json and sweep.html, with each value's
/// games and report in a folder beside them. Run the same command again to carry on after a stop, or with more games
/// or values to add to them. hpchess report merges shards.
#[derive(Debug, clap::Args)]
#[command(
    mut_arg("games", |games| games.help("The games for each value, up to a million")),
    after_help = "Examples:
  hpchess sweep --variant battle --vary pieces.king.hp=10,15,20 --out runs/king
  hpchess sweep --variant idea.toml --vary rules.retaliation=always,never --games 400 --out runs/answer
  hpchess sweep --variant chess --vary 'rules.goal=none,[d4,e4,d5,e5]' --out runs/hill"
)]
pub struct Args {
    /// A key of a ruleset and 2 to 24 values, with commas between them. 10..14 is each number from 10 to 14
    #[arg(long, value_name = "KEY=VALUES")]
    vary: String,
    #[command(flatten)]
    balance: balance::Flags,
}

pub fn run(Args { vary, balance }: Args) -> anyhow::Result<()> {
    let plan = balance.plan()?;
    let (key, values) =
        vary.split_once('=').context("--vary takes KEY=VALUES, such as pieces.king.hp=10,15,20")?;
    let variation = Variation::new(&plan.ruleset, key, values).context("--vary")?;
    let folder = SweepFolder::claim(&balance.run.out, &variation)?;
    let runs = folder.open(&plan, balance.run.shard)?;

    let bar = progress::bar(runs.iter().map(|(run, _)| run.planned()).sum(), "games");
    progress::explain_interruption(&bar)?;
    let play = |(run, folder): (_, PathBuf)| publish::play(run, &folder, balance.threads.count(), &bar);
    let reports = runs.into_iter().map(play).collect::<Result<_, _>>()?;
    bar.finish_and_clear();
    publish::sweep(&Sweep::new(&variation, reports), &balance.run.out)
}

/// What `hpchess report` does with a sweep's folders.
pub fn merge(shards: &[PathBuf], out: &Path) -> anyhow::Result<()> {
    let SweepShards { variation, runs } = SweepShards::gather(shards)?;
    let folder = SweepFolder::claim(out, &variation)?;
    let bar = progress::bar(runs.iter().map(|run| run.count()).sum(), "games");
    let mut reports = Vec::new();
    for (run, folder) in runs.into_iter().zip(folder.folders()) {
        let report = run.merge(&folder, || bar.inc(1))?;
        publish::save_report(&report, &folder)?;
        reports.push(report);
    }
    folder.save()?;
    bar.finish_and_clear();
    publish::sweep(&Sweep::new(&variation, reports), out)
}
