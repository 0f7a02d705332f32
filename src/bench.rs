use std::io::{self, Write};

/// Time a fixed single-thread search of positions from both games
///
/// The last line is `N nodes N nps`. The node count changes only when the search does.
#[derive(Debug, clap::Args)]
pub struct Args {}

pub fn run(Args {}: Args) -> anyhow::Result<()> {
    let mut out = io::stdout().lock();
    let result = hpchess_engine::bench(&mut out)?;
    Ok(writeln!(out, "{result}")?)
}
