//! The rules in words.

use std::io::{self, Write};

use hpchess_rules::{Preset, Role, Ruleset};
use hpchess_site::rulebook::Rulebook;

use super::{ALARM, BOLD, ending, hang, title};

pub fn write_presets(out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{BOLD}Presets{BOLD:#}")?;
    Preset::ALL.iter().try_for_each(|preset| writeln!(out, "  {:<16}{}", preset.name(), preset.description()))
}

/// The few rules that a newcomer needs, and how to write a move.
pub fn write_primer(out: &mut impl Write, ruleset: &Ruleset) -> io::Result<()> {
    let text = Rulebook::of(ruleset);
    writeln!(out, "{BOLD}{}{BOLD:#}", title(ruleset))?;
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
    writeln!(out, "{BOLD}{}{BOLD:#}\n{}\n{}", title(ruleset), hang("", text.credit), text.source)?;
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
    if let Some(outcome) = ruleset.start().outcome() {
        let words =
            format!("This start cannot be played, since the game is already over: {}", ending(outcome));
        writeln!(out, "{ALARM}{}{ALARM:#}", hang("", &words))?;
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
