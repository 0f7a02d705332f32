//! Wording and layout for sentences and the terminal.

use hpchess_rules::Ruleset;
use textwrap::{Options, WordSplitter};

use crate::stats::{Estimate, Unit};

const COLUMNS: usize = 80;
const GAP: usize = 2;
pub(crate) const UNMEASURED: &str = "not measurable";

pub(crate) fn games(count: u64) -> String {
    format!("{count} game{}", if count == 1 { "" } else { "s" })
}

/// A ruleset's name with its fingerprint, since two that differ may share a name.
pub(crate) fn rules(ruleset: &Ruleset) -> String {
    format!("{} ({:016x})", ruleset.name(), ruleset.fingerprint())
}

pub(crate) fn percent(share: Estimate) -> String {
    Unit::Share.show_estimate(share)
}

pub(crate) fn cell(unit: Unit, figure: Option<Estimate>) -> String {
    figure.map_or(UNMEASURED.into(), |figure| unit.show_estimate(figure))
}

pub(crate) fn capital(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// Such as "a, b and c".
pub(crate) fn list(items: &[String], conjunction: &str) -> String {
    match items {
        [most @ .., last] if !most.is_empty() => format!("{} {conjunction} {last}", most.join(", ")),
        _ => items.concat(),
    }
}

/// Lines that fit the terminal, with a label before the first and as much space before the rest.
pub(crate) fn wrap(label: &str, text: &str) -> String {
    let (indent, words) = (" ".repeat(label.len()), text.split_whitespace().collect::<Vec<_>>().join(" "));
    let options = Options::new(COLUMNS).word_splitter(WordSplitter::NoHyphenation).break_words(false);
    textwrap::fill(&words, options.initial_indent(label).subsequent_indent(&indent)) + "\n"
}

/// Lines up columns. The first row is their headings, and a table with no other is left out.
pub(crate) fn table<const N: usize>(
    headings: [&str; N],
    rows: impl IntoIterator<Item = [String; N]>,
) -> String {
    let rows: Vec<_> = std::iter::once(headings.map(String::from)).chain(rows).collect();
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let widths: [usize; N] = std::array::from_fn(|column| width(column).min(COLUMNS) + GAP);
    let line = |row: &[String; N]| {
        let cells: String = row.iter().zip(widths).map(|(cell, width)| format!("{cell:width$}")).collect();
        format!("{}\n", cells.trim_end())
    };
    if rows.len() > 1 { rows.iter().map(line).collect() } else { String::new() }
}

/// Joins the parts that are not empty, with a blank line between them.
pub(crate) fn paragraphs(parts: impl IntoIterator<Item = String>) -> String {
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n")
}
