//! What a report is of, and what it found.

use hpchess_rules::Ruleset;
use maud::{Markup, html};

use super::{
    frame::{self, Notice, Section},
    intervals::{Tile, tiles},
    words::count,
};
use crate::{
    balance::{Report, Setup, Warning},
    stats::Unit,
};

pub fn title(setup: &Setup, ruleset: Option<&Ruleset>) -> String {
    ruleset.filter(|it| it.is_builtin()).map_or_else(|| setup.title(), |it| it.title().into())
}

/// What a ruleset says of itself.
pub fn credit(ruleset: &Ruleset) -> Markup {
    html! {
        @if let Some(description) = ruleset.description() { p { (description) } }
        @if ruleset.author().or(ruleset.link()).is_some() {
            p {
                @if let Some(author) = ruleset.author() { "By " (author) @if ruleset.link().is_some() { " · " } }
                @if let Some(link) = ruleset.web_link() {
                    a href=(link) rel="noopener noreferrer nofollow" { (link) }
                } @else if let Some(text) = ruleset.link() { (text) }
            }
        }
    }
}

/// Such as "1,000 games · 2,000 nodes a move · seed 1".
pub fn facts(report: &Report) -> String {
    let setup = &report.setup;
    let mut facts = vec![count(report.games, "game"), format!("{} a move", count(setup.nodes, "node"))];
    facts.push(format!("seed\u{a0}{}", setup.seed));
    facts.extend(is_shard(setup).then(|| format!("shard\u{a0}{}", setup.shard)));
    facts.join(" · ")
}

fn is_shard(setup: &Setup) -> bool {
    setup.shard != "1/1"
}

pub fn findings(report: &Report) -> Section {
    let body = html! {
        (frame::sentences(&report.findings))
        ul.notices {
            @for warning in &report.warnings { (notice("", warning)) }
            @if let Some(doubt) = &report.doubt {
                (Notice::Remark.markup(with_gist("", doubt)))
            } @else if report.warnings.is_empty() {
                (Notice::Clear.markup(html! { b { "No warnings. " } "These games show no sign of a broken design." }))
            }
            @if is_shard(&report.setup) {
                (Notice::Remark.markup(html! {
                    b { "This is shard " (report.setup.shard) " of a run of " (count(report.setup.games, "game")) ". " }
                    code { "hpchess report" } " merges the shards into the whole report."
                }))
            }
        }
        @if report.games > 0 {
            (tiles("game", &[
                Tile("White’s score", Unit::Share, report.results.white_score),
                Tile("Drawn", Unit::Share, report.results.draws),
                Tile("Median plies", Unit::Number, report.length.median),
                Tile("Comebacks", Unit::Share, report.drama.comebacks),
            ]))
        }
    };
    Section::new("Findings", "A range beside a figure is its 95% interval: the narrower, the surer.", body)
}

pub fn notice(about: &str, warning: &Warning) -> Markup {
    Notice::Warning.markup(html! { span.unseen { "Warning: " } (with_gist(about, &warning.message)) })
}

/// A message opens with its gist, up to a colon.
pub fn with_gist(about: &str, message: &str) -> Markup {
    let (gist, evidence) = message.split_at(message.find(':').map_or(0, |colon| colon + 1));
    html! { b { (about) (gist) } (evidence) }
}

pub fn method(setup: &Setup, ruleset: Option<&Ruleset>) -> Section {
    let guide = format!(
        "Each game opens with {} of random moves, kept however uneven they leave it. The engine then plays both \
        sides, and looks at {} for each move. A game that reaches {} is stopped and counted as unfinished, never \
        as a draw.",
        count(setup.opening_plies as u64, "ply"),
        count(setup.nodes, "position"),
        count(setup.max_plies as u64, "ply"),
    );
    Section::new(
        "Method",
        &guide,
        frame::figure(
            "The ruleset",
            "Save it as a .toml file to play it or change it.",
            rules(setup, ruleset),
        ),
    )
}

/// The ruleset as a file with every value, and without its comments.
fn rules(setup: &Setup, ruleset: Option<&Ruleset>) -> Markup {
    let file = ruleset.map_or_else(|| setup.ruleset.clone(), Ruleset::to_toml);
    let lines = file.lines().filter(|line| !line.starts_with('#'));
    let lines: Vec<_> = lines.map(uncommented).collect();
    html! { pre { (lines.join("\n").trim()) } }
}

/// A label may hold a `#` of its own.
fn uncommented(line: &str) -> &str {
    let (mut quote, mut is_escaped) = (None, false);
    for (at, letter) in line.char_indices() {
        match (quote, letter) {
            _ if is_escaped => is_escaped = false,
            (Some('"'), '\\') => is_escaped = true,
            (None, '"' | '\'') => quote = Some(letter),
            (None, '#') => return line[..at].trim_end(),
            _ if quote == Some(letter) => quote = None,
            _ => {}
        }
    }
    line
}
