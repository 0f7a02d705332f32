//! What a report is of, and what it found.

use hpchess_rules::Ruleset;
use maud::{Markup, html};

use super::{
    frame::{self, Notice, Section},
    intervals::{Tile, tiles},
    words::{self, count},
};
use crate::balance::{Report, Setup, Unit, Warning, WarningKind};

pub fn title(setup: &Setup, ruleset: Option<&Ruleset>) -> String {
    ruleset.filter(|it| it.is_builtin()).map_or(setup.name.as_str(), |it| it.variant().title()).into()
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
            @for warning in &report.warnings { (notice(warning)) }
            @if report.games == 0 {
                (Notice::Remark.markup(html! { "No games were played, so nothing is measured." }))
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
    Section::new("Findings", "", body)
}

fn notice(warning: &Warning) -> Markup {
    Notice::Warning
        .markup(html! { span.unseen { "Warning: " } b { (headline(warning)) ". " } (warning.message) })
}

fn headline(warning: &Warning) -> String {
    match warning.kind {
        WarningKind::Unfair => "Unfair".into(),
        WarningKind::KingRush => "King rush".into(),
        WarningKind::UselessPiece => format!("Useless {}", warning.piece.as_deref().unwrap_or("piece")),
        WarningKind::Endless => "Games do not end".into(),
        WarningKind::Drawish => "Many draws".into(),
        WarningKind::FewDistinctGames => "Few distinct games".into(),
        WarningKind::NoPlay => "No play".into(),
        _ => "Take care".into(),
    }
}

pub fn method(setup: &Setup, ruleset: Option<&Ruleset>) -> Section {
    let guide = format!(
        "Each game opens with {} of random moves, kept however uneven they leave it. The engine then plays both \
        sides, and looks at {} for each move. A game that reaches {} is stopped and counted as unfinished, never \
        as a draw.",
        count(setup.opening_plies as u64, "ply"),
        count(setup.nodes, "position"),
        words::count(setup.max_plies as u64, "ply"),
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
    let lines: Vec<_> = lines.map(|line| line.split(" #").next().unwrap_or(line).trim_end()).collect();
    html! { pre { (lines.join("\n").trim()) } }
}
