use std::path::PathBuf;

use anyhow::bail;
use hpchess_lab::{run::Shards, sweep::is_sweep};

use crate::{progress, publish, sweep};

/// Report on a run's games: merge its shards, or see an interrupted run so far
///
/// Merged shards give the folder that one process would have written. Every shard must be there, once. Given one
/// whole run, it makes that run's report afresh. If games are still to be played, the report says so.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  hpchess report runs/battle
  hpchess report runs/idea-* --out runs/idea")]
pub struct Args {
    /// The folders that hpchess balance or hpchess sweep wrote
    #[arg(value_name = "DIR", required = true)]
    shards: Vec<PathBuf>,
    /// The folder to write [default: the run's own, if it is in one]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let out = match (&args.out, &args.shards[..]) {
        (Some(out), _) | (None, [out]) => out,
        _ => bail!("shards need a folder to be merged into: add --out DIR"),
    };
    if args.shards.iter().any(|folder| is_sweep(folder)) {
        return sweep::merge(&args.shards, out);
    }
    let shards = Shards::gather(&args.shards)?;
    let bar = progress::bar(shards.count(), "games");
    let report = shards.merge(out, || bar.inc(1))?;
    bar.finish_and_clear();
    publish::report(&report, out)
}
