//! Figures with their intervals: as a table with a bar in each row, or as a few large tiles.

use maud::{Markup, html};

use super::{frame, words};
use crate::stats::{Estimate, Unit};

pub struct Row {
    pub label: String,
    /// In small print under the label.
    pub detail: String,
    pub estimate: Option<Estimate>,
}

impl Row {
    pub fn new(label: &str, estimate: Option<Estimate>) -> Row {
        Row { label: words::capital(label), detail: String::new(), estimate }
    }

    pub fn detail(self, detail: String) -> Row {
        Row { detail, ..self }
    }
}

#[derive(Clone, Copy)]
pub struct Table<'a> {
    /// What the rows are.
    pub subject: &'a str,
    pub unit: Unit,
    /// What each `n` counts.
    pub sample: &'a str,
    /// Where the bars start.
    pub origin: f64,
}

impl Table<'_> {
    pub fn new(subject: &str, unit: Unit) -> Table<'_> {
        Table { subject, unit, sample: "game", origin: 0.0 }
    }

    pub fn figure(self, title: &str, note: &str, rows: impl IntoIterator<Item = Row>) -> Markup {
        let rows: Vec<Row> = rows.into_iter().collect();
        let is_measured = rows.iter().any(|row| row.estimate.is_some());
        frame::figure(title, note, if is_measured { self.markup(&rows) } else { frame::unmeasured() })
    }

    fn markup(self, rows: &[Row]) -> Markup {
        let estimates = || rows.iter().filter_map(|row| row.estimate);
        let scale = Scale::around(estimates().flat_map(|it| [it.low, it.high]).chain([self.origin]));
        let shared = estimates().map(|it| it.n).next().filter(|&n| estimates().all(|it| it.n == n));
        html! {
            table.intervals {
                thead { tr {
                    th scope="col" { (self.subject) }
                    td {}
                    th scope="col" { @if let Some(n) = shared { "In " (words::count(n, self.sample)) } @else { "Figure" } }
                } }
                tbody { @for Row { label, detail, estimate } in rows { tr {
                    th scope="row" {
                        (label) " "
                        @if !detail.is_empty() { small { (detail) } }
                        @if let (Some(it), None) = (estimate, shared) { small { (words::count(it.n, self.sample)) } }
                    }
                    td { @if let Some(estimate) = estimate { (scale.bar(self.origin, *estimate)) } }
                    td { (words::estimate(self.unit, *estimate)) }
                } } }
            }
        }
    }
}

/// Places values in percent of a drawing's width, so that it stretches to fit and its dots stay round.
#[derive(Clone, Copy)]
pub struct Scale {
    least: f64,
    most: f64,
}

impl Scale {
    pub fn around(values: impl Iterator<Item = f64>) -> Scale {
        let widen =
            |scale: Scale, value| Scale { least: scale.least.min(value), most: scale.most.max(value) };
        values.fold(Scale { least: f64::INFINITY, most: f64::NEG_INFINITY }, widen)
    }

    fn percent(self, value: f64) -> f64 {
        if self.most > self.least { 100.0 * (value - self.least) / (self.most - self.least) } else { 0.0 }
    }

    fn place(self, value: f64) -> String {
        format!("{:.1}%", self.percent(value))
    }

    fn bar(self, origin: f64, estimate: Estimate) -> Markup {
        let width = (self.percent(estimate.value) - self.percent(origin)).abs();
        html! {
            svg aria-hidden="true" {
                rect.bar x=(self.place(origin.min(estimate.value))) y="6" width=(format!("{width:.1}%")) height="16" {}
                line.zero x1=(self.place(origin)) x2=(self.place(origin)) y2="28" {}
                (self.whisker(estimate, 14))
            }
        }
    }

    pub fn whisker(self, estimate: Estimate, y: u8) -> Markup {
        html! {
            line.whisker x1=(self.place(estimate.low)) x2=(self.place(estimate.high)) y1=(y) y2=(y) {}
            circle.dot cx=(self.place(estimate.value)) cy=(y) r="4.5" {}
        }
    }
}

pub struct Tile<'a>(pub &'a str, pub Unit, pub Option<Estimate>);

/// Each `n` counts a `sample`.
pub fn tiles(sample: &str, tiles: &[Tile<'_>]) -> Markup {
    html! {
        dl.tiles { @for &Tile(label, unit, estimate) in tiles {
            div {
                dt { (label) }
                dd {
                    (words::estimate(unit, estimate))
                    @if let Some(estimate) = estimate { small { (words::count(estimate.n, sample)) } }
                }
            }
        } }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn table(estimates: &[(f64, f64, f64, u64)]) -> String {
        let row = |&(low, value, high, n): &_| Row::new("rook", Some(Estimate { value, low, high, n }));
        Table::new("Piece", Unit::Elo).figure("Worth", "", estimates.iter().map(row)).into_string()
    }

    #[test]
    fn bars_share_one_scale_that_holds_the_origin() {
        let table = table(&[(-50.0, -20.0, 10.0, 7), (50.0, 100.0, 150.0, 7)]);
        for mark in [r#"x="15.0%" y="6" width="10.0%""#, r#"x1="0.0%" x2="30.0%""#, r#"cx="75.0%""#] {
            assert!(table.contains(mark), "{mark} in {table}");
        }
    }

    #[test]
    fn a_sample_size_stands_once_if_shared_and_else_in_each_row() {
        assert_eq!(table(&[(1.0, 2.0, 3.0, 7); 2]).matches("7\u{a0}games").count(), 1);
        let mixed = table(&[(1.0, 2.0, 3.0, 7), (1.0, 2.0, 3.0, 8)]);
        assert!(mixed.contains("<small>7\u{a0}games") && mixed.contains("<small>8\u{a0}games"));
    }
}
