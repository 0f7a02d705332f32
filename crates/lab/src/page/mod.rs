//! Reports, comparisons and sweeps as web pages: one file each, with no script and no outside resource.

mod contrast;
mod frame;
mod games;
mod heat;
mod intervals;
mod lineup;
mod opening;
mod pieces;
mod plot;
mod stalls;
mod story;
mod words;

use maud::html;

use crate::{
    balance::{Comparison, Lineup, Report},
    sweep::Sweep,
};

/// Draws a game after some of its moves, as SVG that can stand many times in one page.
pub type Diagram<'a> = &'a dyn Fn(&hpchess_rules::Game, usize) -> String;
use frame::Document;

/// The text of a page's only `style` element, for a content security policy to allow by its hash.
const STYLE: &str =
    concat!(include_str!("style.css"), include_str!("figures.css"), include_str!("contrast.css"));

/// `report.html`.
pub fn report(report: &Report, diagram: Diagram<'_>) -> String {
    let ruleset = report.setup.ruleset().ok();
    let ruleset = ruleset.as_ref();
    let mut sections = Vec::new();
    if report.games > 0 {
        sections.push(games::fairness(report, ruleset));
        sections.extend((!report.stalls.is_empty()).then(|| stalls::section(report, ruleset, diagram)));
        sections.extend([games::length(report), games::drama(&report.drama)]);
    }
    sections.extend((!report.skill.is_empty()).then(|| games::skill(report)));
    if report.games > 0 {
        let has_hit_points = report.has_hit_points();
        sections.extend([pieces::worth, pieces::work].map(|section| section(&report.pieces, has_hit_points)));
        sections.extend(ruleset.map(|ruleset| pieces::maps(&report.pieces, ruleset)));
        sections.push(pieces::mechanics(&report.mechanics));
    }
    sections.extend(report.typical_game.as_ref().map(|game| story::section(game, ruleset, diagram)));
    sections.push(opening::method(&report.setup, ruleset));

    let base = ruleset.filter(|it| !it.is_builtin()).map(|it| it.variant().title());
    let facts = html! { @if let Some(ruleset) = ruleset { (opening::credit(ruleset)) } p { @if let Some(base) = base { "Based on " (base) " · " } (opening::facts(report)) } };
    let title = &opening::title(&report.setup, ruleset);
    Document { kind: "Balance report", title, facts, opening: opening::findings(report), sections }
        .into_html()
}

/// `comparison.html`.
pub fn comparison(comparison: &Comparison) -> String {
    let mut sections = vec![contrast::rules(comparison), contrast::overview(comparison)];
    sections.extend(contrast::groups(comparison));
    let title = &comparison.names.join(" and ");
    let (facts, opening) = (contrast::facts(comparison), contrast::findings(comparison));
    Document { kind: "Comparison", title, facts, opening, sections }.into_html()
}

/// `comparison.html`, of more than two.
pub fn lineup(runs: &Lineup) -> String {
    let sections = vec![lineup::rules(runs), lineup::plots(runs, ""), lineup::table(runs, "Figure")];
    let facts = html! {
        @for (name, report) in runs.names.iter().zip(&runs.reports) { p { b { (name) } " · " (opening::facts(report)) } }
    };
    let title = &format!("{} and {} others", runs.names[0], runs.names.len() - 1);
    Document { kind: "Comparison", title, facts, opening: lineup::findings(runs), sections }.into_html()
}

/// `sweep.html`.
pub fn sweep(sweep: &Sweep) -> String {
    let (runs, subject) = (&sweep.lineup, &words::capital(&sweep.label));
    let (ruleset, first) = (sweep.ruleset.parse().ok(), &runs.reports[0]);
    let method = opening::method(&first.setup, ruleset.as_ref());
    let sections = vec![lineup::plots(runs, subject), lineup::table(runs, subject), method];
    let facts = html! {
        @if let Some(ruleset) = &ruleset { (opening::credit(ruleset)) }
        p { code { (sweep.key) } " at " (runs.names.len()) " values, each with " (opening::facts(&Report { games: first.setup.games, ..first.clone() })) }
    };
    let title = &format!("{}: varying {}", sweep.title, sweep.label);
    Document { kind: "Sweep", title, facts, opening: lineup::findings(runs), sections }.into_html()
}
