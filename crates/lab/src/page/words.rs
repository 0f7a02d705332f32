//! Numbers as a page writes them.

use maud::{Markup, html};

pub(super) use crate::text::capital;
use crate::{
    stats::{Estimate, Unit},
    text::UNMEASURED,
};

/// Such as "12,000".
pub fn grouped(number: u64) -> String {
    if number < 1000 {
        number.to_string()
    } else {
        format!("{},{:03}", grouped(number / 1000), number % 1000)
    }
}

/// Such as "1 game" or "1,000 games".
pub fn count(number: u64, noun: &str) -> String {
    let noun = match (number, noun) {
        (1, _) => noun.to_owned(),
        (_, "ply") => "plies".to_owned(),
        _ => format!("{noun}s"),
    };
    format!("{}\u{a0}{noun}", grouped(number))
}

/// With a true minus sign, which is as wide as a plus and never ends a line.
pub fn minus(number: &str) -> String {
    number.replace('-', "−")
}

/// A value over its interval.
pub fn estimate(unit: Unit, estimate: Option<Estimate>) -> Markup {
    stacked(estimate, |value| unit.show(value))
}

/// The same for a difference, which always has a sign.
pub fn change(unit: Unit, estimate: Option<Estimate>) -> Markup {
    stacked(estimate, |value| match unit.show(value) {
        shown if shown.starts_with(['-', '+']) => shown,
        shown => format!("+{shown}"),
    })
}

fn stacked(estimate: Option<Estimate>, show: impl Fn(f64) -> String) -> Markup {
    html! {
        @if let Some(Estimate { value, low, high, .. }) = estimate {
            b { (minus(&show(value))) } " "
            small { (minus(show(low).trim_end_matches('%'))) " to " (minus(&show(high))) }
        } @else {
            b aria-hidden="true" { "–" } small { (UNMEASURED) }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_grouped_and_agree_with_their_nouns() {
        let told = [count(1, "ply"), count(0, "ply"), count(999, "game"), count(1_002_030, "node")];
        assert_eq!(told.join("|").replace('\u{a0}', " "), "1 ply|0 plies|999 games|1,002,030 nodes");
    }

    #[test]
    fn a_change_is_signed() {
        let shown = change(Unit::Share, Some(Estimate { value: 0.031, low: -0.02, high: 0.082, n: 9 }));
        assert_eq!(shown.into_string(), "<b>+3.1%</b> <small>−2.0 to +8.2%</small>");
    }
}
