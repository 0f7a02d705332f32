use std::io::{self, Write};

use clap::CommandFactory;
use clap_complete::Shell;

/// Print a script that makes your shell complete these commands
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  source <(hpchess completions bash)
  hpchess completions fish > ~/.config/fish/completions/hpchess.fish")]
pub struct Args {
    /// The shell to write it for
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    // `generate` panics on a failed write, so it never sees the real output.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut crate::Cli::command(), "hpchess", &mut script);
    Ok(io::stdout().write_all(&script)?)
}
