use std::io::Write;

use hpchess_rules::{Ruleset, Variant};

use crate::{
    flags::VariantParser,
    view::{
        self,
        rules::{write_presets, write_rules, write_warnings},
    },
};

/// Print a game's rules and table, or check a ruleset file
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  hpchess rules battle --toml > mine.toml
  hpchess rules mine.toml")]
pub struct Args {
    /// hitpoint, battle, chess, a preset or a ruleset file [default: both games, and a list of the presets]
    #[arg(value_name = "VARIANT", value_parser = VariantParser, hide_possible_values = true)]
    #[arg(group = "which")]
    ruleset: Option<Ruleset>,
    /// The same, spelled as in the other commands
    #[arg(long, value_parser = VariantParser, hide_possible_values = true, group = "which")]
    variant: Option<Ruleset>,
    /// Print the ruleset as a commented file to start a design from
    #[arg(long, requires = "which")]
    toml: bool,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let mut out = view::stdout();
    match args.ruleset.or(args.variant) {
        Some(ruleset) if args.toml => write!(out, "{}", ruleset.to_toml())?,
        Some(ruleset) => {
            write_rules(&mut out, &ruleset)?;
            write_warnings(&mut out, &ruleset)?;
        }
        None => {
            Variant::ALL.iter().try_for_each(|&game| write_rules(&mut out, &Ruleset::builtin(game)))?;
            write_presets(&mut out)?;
        }
    }
    Ok(())
}
