//! The sections of a sweep, and of a comparison of more than two.

use maud::{Markup, html};

use super::{
    frame::{self, Notice, Section},
    plot::{self, Axis, Mark, Plot},
    words,
};
use crate::{
    balance::{Lineup, Trend},
    stats::Unit,
};

/// More characters than this do not fit under an axis.
const AXIS_CHARS: usize = 36;

pub fn findings(lineup: &Lineup) -> Section {
    let (warnings, others): (Vec<_>, Vec<_>) =
        lineup.findings.iter().cloned().partition(|finding| finding.starts_with("Warning "));
    let body = html! {
        (frame::sentences(&others))
        @if warnings.len() + lineup.cautions.len() > 0 {
            ul.notices {
                @for caution in &lineup.cautions { (Notice::Remark.markup(html! { (caution) })) }
                @for warning in &warnings { (Notice::Warning.markup(super::opening::with_gist("", warning))) }
            }
        }
    };
    Section::new("Findings", "", body)
}

/// A plot of each figure of the whole game. `subject` is what the runs differ in.
pub fn plots(lineup: &Lineup, subject: &str) -> Section {
    let guide = "A dot is the best guess, and the line through it is the interval. Where those lines overlap by much, \
        these games do not tell the runs apart.";
    let numbers: Option<Vec<f64>> =
        lineup.names.iter().map(|name| name.parse::<u16>().ok().map(f64::from)).collect();
    let is_crowded = lineup.labels().iter().map(|label| label.chars().count()).sum::<usize>() > AXIS_CHARS;
    let labels = if is_crowded {
        (0..lineup.names.len()).map(crate::balance::letter).collect()
    } else {
        lineup.labels()
    };
    let body = html! {
        @if numbers.is_none() && labels != lineup.names {
            p.note { @for (label, name) in labels.iter().zip(&lineup.names) { b { (label) } "\u{a0}" (name) ". " } }
        }
        @if lineup.headlines().next().is_none() { (frame::unmeasured()) }
        div.columns { @for figure in lineup.headlines() { (trend(figure, lineup, numbers.as_deref(), &labels, subject)) } }
    };
    Section::new("How the figures move", guide, body)
}

/// Numbers stand to scale and are joined. Other values stand in their order.
fn trend(
    figure: &Trend,
    lineup: &Lineup,
    numbers: Option<&[f64]>,
    labels: &[String],
    subject: &str,
) -> Markup {
    let (scale, label): (f64, fn(f64) -> String) =
        if figure.unit == Unit::Share { (100.0, plot::percent) } else { (1.0, plot::whole) };
    let places: Vec<f64> =
        numbers.map_or_else(|| (0..labels.len()).map(|run| run as f64).collect(), Vec::from);
    let points = places
        .iter()
        .zip(&figure.estimates)
        .filter_map(|(&x, it)| Some((x, (*it)?.rescaled(|y| scale * y)?)));
    let mut points: Vec<_> = points.collect();
    points.sort_by(|a, b| a.0.total_cmp(&b.0));

    let (least, most) = places.iter().fold((f64::MAX, f64::MIN), |(a, b), &x| (a.min(x), b.max(x)));
    let margin = if numbers.is_some() { (most - least) * 0.08 } else { 0.5 };
    let is_score = figure.key == "results.white_score";
    let mut y = Axis::up_to(points.iter().map(|(_, it)| it.high), label);
    let mut marks = Vec::new();
    if is_score {
        let reach =
            points.iter().map(|(_, it)| (it.high - 50.0).max(50.0 - it.low)).fold(5.0, f64::max) * 1.05;
        y.range = 50.0 - reach..50.0 + reach;
        marks.push(Mark::Level(50.0));
    }
    marks.extend(numbers.map(|_| Mark::Thread(points.iter().map(|(x, it)| (*x, it.value)).collect())));
    marks.push(Mark::Whiskers(points));
    let told = lineup
        .names
        .iter()
        .zip(&figure.estimates)
        .map(|(name, it)| format!("{name}, {}", crate::text::cell(figure.unit, *it)));
    let words = format!("{}: {}.", figure.label, told.collect::<Vec<_>>().join("; "));
    let x = Axis { range: least - margin..most + margin, label: plot::whole };
    let plot = Plot { x, y, x_title: subject, marks, words };
    let drawing = if numbers.is_some() { plot.markup() } else { plot.markup_by_name(labels) };
    frame::figure(&figure.label, "", drawing)
}

pub fn rules(lineup: &Lineup) -> Section {
    let rows = html! { tbody { @for change in &lineup.rule_changes {
        tr { th scope="row" { (words::capital(&change.setting)) } @for value in &change.values { td { (value) } } }
    } } };
    let is_same = lineup.rule_changes.is_empty();
    let body = if is_same { frame::absent("The rules are the same.") } else { wide(lineup, "Setting", rows) };
    Section::new("What differs in the rules", "", body)
}

pub fn table(lineup: &Lineup, subject: &str) -> Section {
    let guide = "A figure is marked ● if it differs from the first column’s by too much for chance, even among this \
        many figures. No mark means that these games cannot tell, and not that nothing changed.";
    let rows = html! {
        tbody { tr { th scope="row" { "Games" } @for report in &lineup.reports { td { (words::grouped(report.games)) } } } }
        @for group in lineup.figures.chunk_by(|a, b| a.group == b.group) {
            tbody {
                tr.group { th scope="rowgroup" { (group[0].group) } td colspan=(lineup.names.len()) {} }
                @for figure in group { tr {
                    th scope="row" { (words::capital(&figure.label)) }
                    @for (&estimate, &is_real) in figure.estimates.iter().zip(&figure.beyond_chance) {
                        td.real[is_real] {
                            @if is_real { span role="img" aria-label="beyond chance" { "●\u{a0}" } }
                            (words::estimate(figure.unit, estimate))
                        }
                    }
                } }
            }
        }
    };
    Section::new("Every figure", guide, wide(lineup, subject, rows))
}

/// A table with a column for each run, which scrolls sideways if it must.
fn wide(lineup: &Lineup, subject: &str, rows: Markup) -> Markup {
    html! {
        div.wide tabindex="0" role="group" aria-label={ "Table by " (subject) } {
            table {
                thead { tr { th scope="col" { (subject) } @for name in &lineup.names { th scope="col" { b { (name) } } } } }
                (rows)
            }
        }
    }
}
