use std::path::PathBuf;

use hpchess_lab::run::Shards;

use crate::{progress, publish};

/// Merge the shards of a balance run into the report that one process would give
///
/// Every shard must be there, once, and complete. Given one whole run, it makes that run's report afresh.
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:
  hpchess report runs/idea-* --out runs/idea")]
pub struct Args {
    /// The folders that hpchess balance wrote
    #[arg(value_name = "DIR", required = true)]
    shards: Vec<PathBuf>,
    /// The folder to write
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let shards = Shards::gather(&args.shards)?;
    let bar = progress::bar(shards.count(), "games");
    let report = shards.merge(&args.out, || bar.inc(1))?;
    bar.finish_and_clear();
    publish::report(&report, &args.out)
}
