//! Plots with axes, painted by the style sheet.

use std::ops::Range;

use maud::{Markup, html};

use super::words;
use crate::stats::Estimate;

/// Two or three times the size at which it is shown, so that whole units are fine enough.
const CANVAS: &str = "0 0 1000 560";
/// Where the ends of each axis lie on the canvas.
const ACROSS: Range<f64> = 105.0..970.0;
const UP: Range<f64> = 455.0..20.0;

pub enum Mark {
    /// Each spans a range of x.
    Columns(Vec<(Range<f64>, f64)>),
    /// A line in the band of its interval.
    Band(Vec<(f64, Estimate)>),
    Line(Vec<(f64, f64)>),
    Dots(Vec<(f64, f64)>),
    /// A dot on the line of its interval.
    Whiskers(Vec<(f64, Estimate)>),
    /// A faint line that leads the eye from dot to dot.
    Thread(Vec<(f64, f64)>),
    /// Stands beside a solid line.
    Dashes(Vec<(f64, f64)>),
    /// A level to read the others against.
    Level(f64),
}

pub struct Axis {
    pub range: Range<f64>,
    pub label: fn(f64) -> String,
}

pub struct Plot<'a> {
    pub x: Axis,
    pub y: Axis,
    pub x_title: &'a str,
    pub marks: Vec<Mark>,
    /// What the plot shows, for those who cannot see it.
    pub words: String,
}

impl Axis {
    /// From 0 to a little above the greatest value.
    pub fn up_to(values: impl Iterator<Item = f64>, label: fn(f64) -> String) -> Axis {
        let most = values.filter(|value| value.is_finite()).fold(0.0, f64::max);
        Axis { range: 0.0..if most > 0.0 { most * 1.05 } else { 1.0 }, label }
    }

    /// Round values, as many as there can be without passing `most`.
    fn ticks(&self, most: usize) -> Vec<f64> {
        let Range { start, end } = self.range;
        let counts = |step: f64| (start / step - 1e-9).ceil() as i64..=(end / step + 1e-9).floor() as i64;
        let power = 10_f64.powf(((end - start) / most as f64).log10().floor());
        let mut steps = [1.0, 2.0, 5.0, 10.0, 20.0].into_iter().map(|factor| factor * power);
        let step = steps.find(|&step| step > 0.0 && counts(step).nth(most).is_none());
        step.map_or_else(Vec::new, |step| counts(step).map(|count| count as f64 * step).collect())
    }

    /// Where a value lies, if the axis is drawn over `span`. One beyond the axis lies at its end.
    fn place(&self, value: f64, span: Range<f64>) -> i32 {
        let share = (value - self.range.start) / (self.range.end - self.range.start);
        (span.start + share.clamp(0.0, 1.0) * (span.end - span.start)).round() as i32
    }
}

/// Labels a tick, or leaves it bare if it falls between whole numbers.
pub fn whole(value: f64) -> String {
    let is_whole = (value - value.round()).abs() < 1e-6;
    if is_whole { words::minus(&format!("{:.0}", value.round() + 0.0)) } else { String::new() }
}

pub fn percent(value: f64) -> String {
    let label = whole(value);
    if label.is_empty() { label } else { label + "%" }
}

pub fn power_of_ten(exponent: f64) -> String {
    if whole(exponent).is_empty() { String::new() } else { 10_f64.powi(exponent.round() as i32).to_string() }
}

/// A handful of the items, evenly spread, to stand for them all in a plot's words.
pub fn sample<T>(items: &[T], tell: impl Fn(&T) -> String) -> String {
    items.iter().step_by(items.len().div_ceil(10).max(1)).map(tell).collect::<Vec<_>>().join("; ")
}

impl Plot<'_> {
    pub fn markup(&self) -> Markup {
        self.markup_by_name(&[])
    }

    /// Any names stand under x = 0, 1 and so on, in place of numbers.
    pub fn markup_by_name(&self, names: &[String]) -> Markup {
        let x_label = |x: f64| match names {
            [] => (self.x.label)(x),
            _ => whole(x).parse().ok().and_then(|at: usize| names.get(at)).cloned().unwrap_or_default(),
        };
        html! {
            div.plot role="img" aria-label=(self.words) {
                svg viewBox=(CANVAS) {
                    @for y in self.y.ticks(6) {
                        (self.level("grid", y))
                        text.y x=(ACROSS.start - 18.0) y=(self.y.place(y, UP)) { ((self.y.label)(y)) }
                    }
                    @for x in self.x.ticks(7.max(names.len() + 1)) {
                        text x=(self.x.place(x, ACROSS)) y=(UP.start + 36.0) { (x_label(x)) }
                    }
                    text x=(ACROSS.start.midpoint(ACROSS.end)) y=(UP.start + 88.0) { (self.x_title) }
                    @for mark in &self.marks { (self.mark(mark)) }
                }
            }
        }
    }

    fn mark(&self, mark: &Mark) -> Markup {
        let values = |points: &[(f64, Estimate)], of: fn(&Estimate) -> f64| -> Vec<(f64, f64)> {
            points.iter().map(|(x, y)| (*x, of(y))).collect()
        };
        html! {
            @match mark {
                Mark::Line(points) => (self.path("line", points)),
                Mark::Thread(points) => (self.path("thread", points)),
                Mark::Dashes(points) => (self.path("dashes", points)),
                Mark::Level(y) => (self.level("level", *y)),
                Mark::Dots(points) => (self.dots(points)),
                Mark::Whiskers(points) => {
                    @for (x, y) in points { (self.path("line", &[(*x, y.low), (*x, y.high)])) }
                    (self.dots(&values(points, |y| y.value)))
                }
                Mark::Band(points) => {
                    @let (middle, low) = (values(points, |y| y.value), values(points, |y| y.low));
                    @let outline: Vec<_> = values(points, |y| y.high).into_iter().chain(low.into_iter().rev()).collect();
                    (self.path("band", &outline))
                    @if points.len() == 1 { (self.dots(&middle)) } @else { (self.path("line", &middle)) }
                }
                Mark::Columns(columns) => {
                    @for (x, y) in columns.iter().filter(|(_, y)| *y > 0.0) {
                        @let gap = (x.end - x.start) * 0.07;
                        @let (left, right) = (x.start + gap, x.end - gap);
                        (self.path("column", &[(left, 0.0), (left, *y), (right, *y), (right, 0.0)]))
                    }
                }
            }
        }
    }

    fn level(&self, class: &str, y: f64) -> Markup {
        self.path(class, &[(self.x.range.start, y), (self.x.range.end, y)])
    }

    fn path(&self, class: &str, points: &[(f64, f64)]) -> Markup {
        let place = |&(x, y): &(f64, f64)| format!("{},{}", self.x.place(x, ACROSS), self.y.place(y, UP));
        html! { polyline class=(class) points=(points.iter().map(place).collect::<Vec<_>>().join(" ")) {} }
    }

    fn dots(&self, points: &[(f64, f64)]) -> Markup {
        html! { @for &(x, y) in points { circle cx=(self.x.place(x, ACROSS)) cy=(self.y.place(y, UP)) r="11" {} } }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ticks_are_round_and_few() {
        let ticks = |range, most| Axis { range, label: whole }.ticks(most);
        assert_eq!(ticks(0.0..100.0, 6), [0.0, 20.0, 40.0, 60.0, 80.0, 100.0]);
        assert_eq!(ticks(-0.5..2.5, 7), [-0.5, 0.0, 0.5, 1.0, 1.5, 2.0, 2.5]);
        assert_eq!(ticks(-130.0..130.0, 6), [-100.0, -50.0, 0.0, 50.0, 100.0]);
        assert!(ticks(3.0..3.0, 6).is_empty());
    }
}
