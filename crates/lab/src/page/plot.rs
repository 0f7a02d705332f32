//! Plots with axes, drawn by plotters and painted by the style sheet.

use std::{error::Error, iter, ops::Range};

use maud::{Markup, PreEscaped, html};
use plotters::{coord::types::RangedCoordf64, prelude::*};

use super::words;
use crate::stats::Estimate;

// Placeholders, which figures.css replaces with the theme's colours.
const FIRST: RGBColor = RGBColor(0, 0, 1);
const SECOND: RGBColor = RGBColor(0, 0, 2);
const GRID: RGBColor = RGBColor(0, 0, 3);
const AXIS: RGBColor = RGBColor(0, 0, 4);

/// Plotters rounds to whole units, so the canvas is two or three times the size at which it is shown.
const CANVAS: (u32, u32) = (1000, 560);

type Chart<'a, 'b> = ChartContext<'a, SVGBackend<'b>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;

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
        let mut svg = String::new();
        self.draw(&mut svg, names).expect("drawing into a string cannot fail");
        html! { div.plot role="img" aria-label=(self.words) { (PreEscaped(svg)) } }
    }

    fn draw(&self, svg: &mut String, names: &[String]) -> Result<(), Box<dyn Error>> {
        let x_label = |x: f64| match names {
            [] => (self.x.label)(x),
            _ => whole(x).parse().ok().and_then(|at: usize| names.get(at)).cloned().unwrap_or_default(),
        };
        let area = SVGBackend::with_string(svg, CANVAS).into_drawing_area();
        let mut chart = ChartBuilder::on(&area)
            .margin_top(20)
            .margin_right(30)
            .x_label_area_size(105)
            .y_label_area_size(105)
            .build_cartesian_2d(self.x.range.clone(), self.y.range.clone())?;
        chart
            .configure_mesh()
            .disable_x_mesh()
            .max_light_lines(0)
            .bold_line_style(GRID.stroke_width(2))
            .axis_style(TRANSPARENT)
            .set_all_tick_mark_size(9)
            .x_labels(7.max(names.len() + 1))
            .y_labels(6)
            .x_label_formatter(&|&x| x_label(x))
            .y_label_formatter(&|&y| (self.y.label)(y))
            .x_desc(self.x_title)
            .draw()?;
        for mark in &self.marks {
            self.draw_mark(mark, &mut chart)?;
        }
        Ok(area.present()?)
    }

    fn draw_mark(&self, mark: &Mark, chart: &mut Chart<'_, '_>) -> Result<(), Box<dyn Error>> {
        let mut line = |points: Vec<(f64, f64)>, style: ShapeStyle| {
            chart.draw_series(iter::once(PathElement::new(points, style))).map(drop)
        };
        match mark {
            Mark::Line(points) => line(points.clone(), FIRST.stroke_width(6))?,
            Mark::Thread(points) => line(points.clone(), FIRST.mix(0.35).stroke_width(4))?,
            Mark::Whiskers(points) => {
                for (x, y) in points {
                    line(vec![(*x, y.low), (*x, y.high)], FIRST.stroke_width(6))?;
                }
                self.draw_mark(&Mark::Dots(points.iter().map(|(x, y)| (*x, y.value)).collect()), chart)?;
            }
            Mark::Dashes(points) => line(points.clone(), SECOND.stroke_width(6))?,
            Mark::Level(y) => {
                line(vec![(self.x.range.start, *y), (self.x.range.end, *y)], AXIS.stroke_width(2))?;
            }
            Mark::Dots(points) => {
                chart.draw_series(points.iter().map(|&point| Circle::new(point, 11, FIRST.filled())))?;
            }
            Mark::Band(points) => {
                line(points.iter().map(|(x, y)| (*x, y.value)).collect(), FIRST.stroke_width(6))?;
                let above = points.iter().map(|(x, y)| (*x, y.high));
                let outline: Vec<_> = above.chain(points.iter().rev().map(|(x, y)| (*x, y.low))).collect();
                chart.draw_series(iter::once(Polygon::new(outline, FIRST.mix(0.2))))?;
                if let [(x, y)] = points[..] {
                    self.draw_mark(&Mark::Dots(vec![(x, y.value)]), chart)?;
                }
            }
            Mark::Columns(columns) => {
                chart.draw_series(columns.iter().filter(|(_, y)| *y > 0.0).map(|(x, y)| {
                    let gap = (x.end - x.start) * 0.07;
                    Rectangle::new([(x.start + gap, *y), (x.end - gap, 0.0)], FIRST.mix(0.7).filled())
                }))?;
            }
        }
        Ok(())
    }
}
