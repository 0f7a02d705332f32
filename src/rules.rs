use std::io::{self, Write};

use hpchess_rules::{Preset, Role, Ruleset, Variant};
use hpchess_server::Rulebook;

use crate::{
    input::VariantParser,
    view::{self, BOLD, hang},
};

/// Print a game's rules and table, or check a ruleset file
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  hpchess rules battle --toml > mine.toml
  hpchess rules mine.toml")]
pub struct Args {
    /// hitpoint, battle, a preset or a ruleset file [default: both games, and a list of the presets]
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
        Some(ruleset) => write_rules(&mut out, &ruleset)?,
        None => {
            Variant::ALL.iter().try_for_each(|&game| write_rules(&mut out, &Ruleset::builtin(game)))?;
            write_presets(&mut out)?;
        }
    }
    Ok(())
}

fn write_presets(out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{BOLD}Presets{BOLD:#}")?;
    Preset::ALL.iter().try_for_each(|preset| writeln!(out, "  {:<16}{}", preset.name(), preset.description()))
}

/// The few rules that a newcomer needs, and how to write a move.
pub fn write_primer(out: &mut impl Write, ruleset: &Ruleset) -> io::Result<()> {
    let text = Rulebook::of(ruleset);
    writeln!(out, "{BOLD}{}{BOLD:#}", view::title(ruleset))?;
    text.primer.iter().chain(&text.switches).try_for_each(|rule| writeln!(out, "{}", hang("- ", rule)))?;
    write_notation(out, ruleset)
}

pub fn write_notation(out: &mut impl Write, ruleset: &Ruleset) -> io::Result<()> {
    let examples =
        Rulebook::of(ruleset).examples.map(|(mv, meaning)| format!("{BOLD}{mv}{BOLD:#} {meaning}"));
    writeln!(out, "{}", hang("", &format!("Write moves like this: {}.", examples.join(", "))))
}

pub fn write_rules(out: &mut impl Write, ruleset: &Ruleset) -> io::Result<()> {
    let (text, numbers, variant) = (Rulebook::of(ruleset), ruleset.numbers(), ruleset.variant());
    writeln!(out, "{BOLD}{}{BOLD:#}\n{}", view::title(ruleset), hang("", text.credit))?;
    text.source.iter().try_for_each(|source| writeln!(out, "{source}"))?;
    if !ruleset.is_builtin() {
        writeln!(out, "The numbers and switches below are this ruleset's own.")?;
    }

    writeln!(out, "\n{BOLD}  Piece     HP  Attack  Moves{BOLD:#}")?;
    for (role, movement) in Role::ALL.into_iter().zip(text.movement) {
        let (hp, attack) = (numbers.hp(role), numbers.attack(role));
        let row = format!("  {} {:<7} {hp:>2}  {attack:>6}  ", role.letter(), role.name(variant));
        writeln!(out, "{}", hang(&row, movement))?;
    }
    let orthodox = Ruleset::builtin(variant).start().to_string();
    match ruleset.start().to_string() {
        start if start == orthodox => writeln!(out, "\nThe pieces start as in chess, with full HP.")?,
        start => writeln!(out, "\nThe game starts from {start}")?,
    }

    writeln!(out, "\n{BOLD}{}{BOLD:#}", text.original_heading)?;
    for (number, rule) in (1..).zip(&text.original) {
        writeln!(out, "{}", hang(&format!("  {number}. "), rule))?;
    }
    let sections = [
        ("This ruleset's switches", &text.switches),
        ("Our rulings, where those rules are silent", &text.rulings),
    ];
    for (heading, rules) in sections.into_iter().filter(|(_, rules)| !rules.is_empty()) {
        writeln!(out, "\n{BOLD}{heading}{BOLD:#}")?;
        rules.iter().try_for_each(|rule| writeln!(out, "{}", hang("  - ", rule)))?;
    }
    writeln!(out)?;
    write_notation(out, ruleset)?;
    writeln!(out)
}
