//! The rules in words.

use std::io::{self, Write};

use hpchess_rules::{Preset, Ruleset, Variant};
use hpchess_site::rulebook::{Credit, Entry, FullText, Rulebook, movement, summary, warnings};
use textwrap::core::display_width;

use super::{BOLD, DIM, NOTICE, hang, title};

/// A longer name pushes its own row aside, rather than widening them all.
const NAME_COLUMNS: usize = 20;

pub fn write_presets(out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{BOLD}Presets{BOLD:#}")?;
    Preset::ALL
        .iter()
        .try_for_each(|preset| writeln!(out, "  {:<16}{}", preset.name(), preset.description()))?;
    writeln!(out, "  {:<16}The orthodox game, with no hit points", Variant::Chess)
}

/// What a ruleset says of itself under its title, if anything.
pub fn write_byline(out: &mut impl Write, ruleset: &Ruleset) -> io::Result<()> {
    let own = Credit::of(ruleset).own;
    own.iter()
        .map(String::as_str)
        .chain(ruleset.link())
        .try_for_each(|line| writeln!(out, "{}", hang("", line)))
}

/// The few rules that a newcomer needs, and how to write a move.
pub fn write_primer(out: &mut impl Write, ruleset: &Ruleset) -> io::Result<()> {
    let text = Rulebook::of(ruleset);
    writeln!(out, "{BOLD}{}{BOLD:#}", title(ruleset))?;
    write_byline(out, ruleset)?;
    text.primer.iter().chain(&text.switches).try_for_each(|rule| writeln!(out, "{}", hang("- ", rule)))?;
    if matches!(text.text, FullText::Subjects(_)) && !ruleset.is_builtin() {
        writeln!(out, "Type {BOLD}rules{BOLD:#} to see what each piece does.")?;
    }
    write_notation(out, ruleset)
}

pub fn write_notation(out: &mut impl Write, ruleset: &Ruleset) -> io::Result<()> {
    let examples = Rulebook::of(ruleset).examples;
    let examples: Vec<String> =
        examples.iter().map(|(mv, meaning)| format!("{BOLD}{mv}{BOLD:#} {meaning}")).collect();
    writeln!(out, "{}", hang("", &format!("Write moves like this: {}.", examples.join(", "))))
}

pub fn write_rules(out: &mut impl Write, ruleset: &Ruleset) -> io::Result<()> {
    let (book, credit) = (Rulebook::of(ruleset), Credit::of(ruleset));
    let is_original = matches!(book.text, FullText::Original { .. });
    writeln!(out, "{BOLD}{}{BOLD:#}", title(ruleset))?;
    write_byline(out, ruleset)?;
    writeln!(out, "{}", hang("", credit.base))?;
    credit.source.iter().try_for_each(|source| writeln!(out, "{source}"))?;
    if is_original && !ruleset.is_builtin() {
        writeln!(out, "The numbers and switches below are this ruleset's own.")?;
    }

    write_table(out, ruleset, is_original)?;
    let health = if ruleset.numbers().has_hit_points() { ", with full HP" } else { "" };
    match ruleset.start().to_string() {
        start if start == Ruleset::builtin(ruleset.variant()).start().to_string() => {
            writeln!(out, "\nThe pieces start as in chess{health}.")?;
        }
        start => writeln!(out, "\nThe game starts from {start}")?,
    }

    match &book.text {
        FullText::Original { heading, rules, rulings } => {
            writeln!(out, "\n{BOLD}{heading}{BOLD:#}")?;
            for (number, rule) in (1..).zip(rules) {
                writeln!(out, "{}", hang(&format!("  {number}. "), rule))?;
            }
            write_list(out, "This ruleset's switches", &book.switches)?;
            write_list(out, "Our rulings, where those rules are silent", rulings)?;
        }
        FullText::Subjects(subjects) => {
            subjects.iter().try_for_each(|(heading, rules)| write_list(out, heading, rules))?;
        }
    }
    writeln!(out)?;
    write_notation(out, ruleset)?;
    writeln!(out)
}

/// What can be seen to be amiss without playing.
pub fn write_warnings(out: &mut impl Write, ruleset: &Ruleset) -> io::Result<()> {
    let label = format!("{NOTICE}Warning:{NOTICE:#} ");
    warnings(ruleset).iter().try_for_each(|warning| writeln!(out, "{}", hang(&label, &warning.message)))
}

fn write_table(out: &mut impl Write, ruleset: &Ruleset, is_original: bool) -> io::Result<()> {
    let (entries, has_hit_points) = (Entry::all(ruleset), ruleset.numbers().has_hit_points());
    let widths = entries.iter().map(|entry| display_width(&entry.name(ruleset)));
    let width = widths.fold(0, usize::max).clamp("bishop".len(), NAME_COLUMNS);
    let row = |letter: &str, name: &str, hp: &str, attack: &str| {
        let gap = " ".repeat((width + 2).saturating_sub(letter.len() + display_width(name)));
        let numbers = if has_hit_points { format!(" {hp:>3}  {attack:>6}") } else { String::new() };
        format!("  {letter}{name}{gap}{numbers}  ")
    };
    writeln!(out, "\n{BOLD}{}Moves{BOLD:#}", row("", "Piece", "HP", "Attack"))?;
    for entry @ Entry { color, role, .. } in entries {
        let kind = entry.kind(ruleset);
        let row = row(
            &format!("{} ", role.letter()),
            &entry.name(ruleset),
            &kind.hp().to_string(),
            &kind.attack().to_string(),
        );
        writeln!(out, "{}", hang(&row, &movement(ruleset, color, role)))?;
        if !is_original && !ruleset.is_builtin() {
            let absent =
                if entry.is_in_play(ruleset) { "" } else { " None comes into a game from this start." };
            writeln!(out, "{DIM}{}{DIM:#}", hang("    ", &(summary(ruleset, color, role) + absent)))?;
        }
    }
    Ok(())
}

fn write_list(out: &mut impl Write, heading: &str, rules: &[String]) -> io::Result<()> {
    if !rules.is_empty() {
        writeln!(out, "\n{BOLD}{heading}{BOLD:#}")?;
    }
    rules.iter().try_for_each(|rule| writeln!(out, "{}", hang("  - ", rule)))
}
