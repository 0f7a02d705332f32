//! The sections of a comparison.

use maud::{Markup, html};

use super::{
    frame::{self, Notice, Section},
    games,
    intervals::Scale,
    opening,
    plot::{self, Axis, Mark, Plot},
    words,
};
use crate::balance::{Comparison, Figure, Histogram, Point, Report, Warning};

const LETTERS: [&str; 2] = ["A", "B"];

fn sides(comparison: &Comparison) -> [(&str, &str, &Report); 2] {
    let [a, b] = &comparison.names;
    [(LETTERS[0], a, &comparison.a), (LETTERS[1], b, &comparison.b)]
}

pub fn facts(comparison: &Comparison) -> Markup {
    html! { @for (letter, name, report) in sides(comparison) { p { b { (letter) ": " (name) } " · " (opening::facts(report)) } } }
}

pub fn findings(comparison: &Comparison) -> Section {
    // The findings already tell the warnings that only one side has.
    let is_new = |warning: &&Warning| !comparison.findings.iter().any(|told| told.contains(&warning.message));
    let warnings = sides(comparison).into_iter().flat_map(|(_, name, report)| {
        report
            .warnings
            .iter()
            .filter(is_new)
            .map(move |warning| opening::notice(&format!("{name} · "), warning))
    });
    let cautions = comparison.cautions.iter().map(|caution| Notice::Remark.markup(html! { (caution) }));
    let notices: Vec<_> = cautions.chain(warnings).collect();
    let body = html! {
        (frame::sentences(&comparison.findings))
        @if !notices.is_empty() { ul.notices { @for notice in notices { (notice) } } }
    };
    Section::new("Findings", "", body)
}

pub fn rules(comparison: &Comparison) -> Section {
    let body = html! {
        @if comparison.rule_changes.is_empty() {
            (frame::absent("The rules are the same."))
        } @else {
            table.changes {
                thead { tr {
                    th scope="col" { "Setting" }
                    @for (letter, name, _) in sides(comparison) { th scope="col" { (letter) ": " (name) } }
                } }
                tbody { @for change in &comparison.rule_changes {
                    tr { th scope="row" { (words::capital(&change.setting)) } td { (change.a) } td { b { (change.b) } } }
                } }
            }
        }
    };
    Section::new("What differs in the rules", "", body)
}

pub fn overview(comparison: &Comparison) -> Section {
    let guide =
        "These show the games as they fell. The tables below say which differences are beyond chance.";
    let reports = [&comparison.a, &comparison.b];
    let moves =
        |points: &[Point]| points.iter().map(|point| (point.ply as f64, point.estimate.value)).collect();
    let body = html! {
        div.columns {
            @for (letter, name, report) in sides(comparison) {
                (frame::figure(&format!("{letter}: {name}"), "", games::results_bar(report)))
            }
            (curves("Games still going", reports.map(|it| still_going(&it.length.histogram)), plot::percent))
            (curves("Legal moves as a game goes on", reports.map(|it| moves(&it.choice.by_ply)), plot::whole))
        }
    };
    Section::new("At a glance", guide, body)
}

/// The percentage of games that reached each edge of a histogram, which compares however wide the columns are.
fn still_going(lengths: &Histogram) -> Vec<(f64, f64)> {
    let from = |index: usize| lengths.counts[index..].iter().sum::<u64>() as f64;
    let point = |index: usize| ((index as u64 * lengths.width) as f64, 100.0 * from(index) / from(0));
    (0..=lengths.counts.len()).filter(|_| from(0) > 0.0).map(point).collect()
}

fn curves(title: &str, [a, b]: [Vec<(f64, f64)>; 2], label: fn(f64) -> String) -> Markup {
    if a.len() < 2 && b.len() < 2 {
        return frame::figure(title, "", frame::unmeasured());
    }
    let tell = |points: &[(f64, f64)]| {
        plot::sample(points, |(ply, y)| format!("at ply {ply}, {}", label(y.round())))
    };
    let plot = Plot {
        x: Axis::up_to(a.iter().chain(&b).map(|point| point.0), plot::whole),
        y: Axis::up_to(a.iter().chain(&b).map(|point| point.1), label),
        x_title: "Ply",
        words: format!("{title}. A: {}. B: {}.", tell(&a), tell(&b)),
        marks: vec![Mark::Line(a), Mark::Dashes(b)],
    };
    frame::figure(title, "A is the solid line, and B is dashed.", plot.markup())
}

/// A section for each group of figures. The first tells how to read them all.
pub fn groups(comparison: &Comparison) -> impl Iterator<Item = Section> {
    const GUIDE: &str = "The change is B less A. It is marked “beyond chance” only if it stands out even among this \
        many figures, so a range may miss zero and still go unmarked. No mark means that these games cannot tell, \
        and not that nothing changed.";
    let groups = comparison.figures.chunk_by(|a, b| a.group == b.group).enumerate();
    groups.map(|(index, figures)| {
        let body = html! {
            table.pairs {
                thead { tr {
                    th scope="col" { "Figure" }
                    td.drawing {}
                    th scope="col" { span aria-hidden="true" { "● " } "A: " (comparison.names[0]) }
                    th scope="col" { span.second aria-hidden="true" { "○ " } "B: " (comparison.names[1]) }
                    th scope="col" { "Change" }
                } }
                tbody { @for figure in figures { (row(figure)) } }
            }
        };
        Section::new(&figures[0].group, if index == 0 { GUIDE } else { "" }, body)
    })
}

fn row(figure: &Figure) -> Markup {
    let Figure { unit, a, b, difference, .. } = *figure;
    let scale = Scale::around([a, b].into_iter().flatten().flat_map(|it| [it.low, it.high]));
    let noun = if figure.key == "elo_per_doubling" { "pair" } else { "game" };
    html! {
        tr {
            th scope="row" { (words::capital(&figure.label)) " " @if figure.beyond_chance { span.beyond { "beyond chance" } } }
            td.drawing {
                svg aria-hidden="true" {
                    @if let Some(a) = a { (scale.whisker(a, 7)) }
                    @if let Some(b) = b { g.second { (scale.whisker(b, 21)) } }
                }
            }
            @for side in [a, b] {
                td { (words::estimate(unit, side)) @if let Some(side) = side { small { (words::count(side.n, noun)) } } }
            }
            td { (words::change(unit, difference)) }
        }
    }
}
