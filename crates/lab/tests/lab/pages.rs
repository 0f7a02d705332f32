//! The pages that the lab writes.

use std::{collections::HashSet, sync::LazyLock};

use hpchess_lab::{
    balance::{Comparison, Lineup, Report, Tally, Warning, WarningKind, measure},
    page,
    selfplay::Plan,
};
use hpchess_rules::{Game, Ruleset, Variant};

const STYLE: &str = concat!(
    include_str!("../../src/page/style.css"),
    include_str!("../../src/page/figures.css"),
    include_str!("../../src/page/contrast.css")
);

fn plan(variant: Variant, games: u64, skill_pairs: u64) -> Plan {
    Plan { skill_pairs, max_plies: 200, ..Plan::new(Ruleset::builtin(variant), games, 30, 1) }
}

static BATTLE: LazyLock<Report> = LazyLock::new(|| measure(&plan(Variant::Battle, 24, 2), 1, || {}));
static HITPOINT: LazyLock<Report> = LazyLock::new(|| measure(&plan(Variant::Hitpoint, 1, 0), 1, || {}));
static EMPTY: LazyLock<Report> =
    LazyLock::new(|| Tally::new(&plan(Variant::Battle, 1, 0), "2/2".parse().unwrap()).report());

fn page(report: &Report) -> String {
    page::report(report, &|_: &Game, ply| format!("<svg id=\"diagram-{ply}\"></svg>"))
}

fn values<'a>(page: &'a str, before: &'a str) -> impl Iterator<Item = &'a str> {
    page.split(before).skip(1).filter_map(|rest| rest.split('"').next())
}

/// What holds of every page, whatever it shows.
fn assert_sound(page: &str) {
    let (head, body) = page.split_once("</style>").unwrap();
    assert_eq!(head.split_once("<style>").unwrap().1, STYLE);
    for banned in ["<style", "style=", "<script", "src=", "<link", "NaN", "inf%", "inf<", "-2147483648"] {
        assert!(!body.contains(banned), "{banned}");
    }
    let mut ids = HashSet::new();
    assert!(values(body, " id=\"").all(|id| ids.insert(id)), "an id is repeated");
    for link in values(body, "href=\"") {
        assert!(link.strip_prefix('#').is_some_and(|id| ids.contains(id)), "{link}");
    }
}

#[test]
fn a_report_shows_its_findings_pieces_mechanics_and_diagrams() {
    let page = page(&BATTLE);
    assert_sound(&page);
    let findings = BATTLE.findings.iter().map(|text| maud::html! { (text) }.into_string());
    let mechanics = BATTLE.mechanics.iter().map(|mechanic| mechanic.label.clone());
    let moments = &BATTLE.typical_game.as_ref().unwrap().moments;
    let diagrams = moments.iter().map(|moment| format!("diagram-{}", moment.ply));
    let titles = ["<h1>BattleChess</h1>", "Knight", "What each doubling gains", "24\u{a0}games"];
    for text in findings.chain(mechanics).chain(diagrams).chain(titles.map(String::from)) {
        assert!(page.contains(&text), "{text}");
    }
}

#[test]
fn what_was_not_measured_is_said_to_be_so() {
    let (one, none) = (page(&HITPOINT), page(&EMPTY));
    assert_sound(&one);
    assert_sound(&none);
    assert!(
        one.contains("These games cannot tell.") && !one.contains("Depth of skill") && !one.contains("shard")
    );
    assert!(none.contains("No game between equals") && none.contains("shard 2/2"));
    assert!(!none.contains("No warnings"));
}

#[test]
fn no_warnings_is_said_only_of_a_design_that_was_cleared() {
    assert!(HITPOINT.warnings.is_empty() && page(&HITPOINT).contains("Too few games to tell"));
    assert!(!page(&HITPOINT).contains("No warnings"));
    assert!(page(&Report { doubt: None, ..HITPOINT.clone() }).contains("No warnings"));
}

#[test]
fn the_first_mover_is_the_rulesets_and_only_a_command_line_hears_of_flags() {
    let rules = "base = 'battle'\nstart = 'k7/8/8/8/8/8/8/K7 b'".parse().unwrap();
    let report = measure(&Plan { opening_plies: 1, max_plies: 4, ..Plan::new(rules, 50, 10, 1) }, 1, || {});
    let html = page::report(&report, &|_, _| String::new());
    let (_, body) = html.split_once("</style>").unwrap();
    assert!(body.contains("Black moves first") && page(&BATTLE).contains("White moves first"));
    assert!(body.contains("Games do not end") && body.contains("too few distinct openings"));
    assert!(!body.contains("--") && !serde_json::to_string(&report).unwrap().contains("--"));
    assert!(["--max-plies", "--opening-plies", "--skill"].iter().all(|flag| report.summary().contains(flag)));
}

#[test]
fn every_comparison_is_sound() {
    for (a, b) in [(&BATTLE, &BATTLE), (&BATTLE, &HITPOINT), (&EMPTY, &BATTLE), (&EMPTY, &EMPTY)] {
        let mut comparison = Comparison::new(Report::clone(a), Report::clone(b)).unwrap();
        for (index, figure) in comparison.figures.iter_mut().enumerate() {
            figure.beyond_chance = index == 0;
        }
        let page = page::comparison(&comparison);
        assert_sound(&page);
        assert_eq!(page.matches("class=\"beyond\"").count(), comparison.figures.len().min(1));
    }
}

#[test]
fn every_lineup_is_sound_and_its_names_stay_text() {
    for reports in [[&BATTLE, &HITPOINT, &EMPTY], [&EMPTY; 3]] {
        let mut lineup = Lineup::new(reports.map(|report| Report::clone(report)).into()).unwrap();
        lineup.names = ["<script>", "a", "b"].map(String::from).into();
        assert_sound(&page::lineup(&lineup));
    }
}

#[test]
fn text_from_a_file_stays_text() {
    let text = || String::from("\"><script>");
    let mut report = BATTLE.clone();
    (report.setup.name, report.setup.ruleset, report.setup.shard) = (text(), text(), text());
    (report.findings[0], report.pieces[0].name, report.endings[0].label) = (text(), text(), text());
    report.warnings.push(Warning { kind: WarningKind::UselessPiece, piece: Some(text()), message: text() });
    let mut comparison = Comparison::new(BATTLE.clone(), BATTLE.clone()).unwrap();
    comparison.b = report.clone();
    (comparison.names[0], comparison.figures[0].group) = (text(), text());
    for page in [page(&report), page::comparison(&comparison)] {
        assert_sound(&page);
        assert!(page.contains("&quot;&gt;&lt;script&gt;"));
    }
}
