//! A board with a spot on each square, whose size and depth of colour both show a count.

use maud::{Markup, html};

use super::words;

/// Counts are by square, from a1 along the rank, and each is of a `noun`.
pub fn map(title: &str, noun: &str, counts: &[u64]) -> Markup {
    let total: u64 = counts.iter().sum();
    let weights = counts.iter().take(64).map(|&count| count as f64).enumerate();
    let mut ranked: Vec<_> = weights.filter(|&(_, weight)| weight > 0.0).collect();
    ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
    let most = ranked.first().map_or(1.0, |&(_, weight)| weight);
    let busiest: Vec<_> = ranked.iter().take(3).map(|&(square, _)| name(square)).collect();
    let told = if ranked.is_empty() { "none".into() } else { format!("most on {}", busiest.join(", ")) };
    html! {
        figure {
            svg viewBox="-7 0 87 88" role="img" aria-label={ (title) ", " (noun) "s: " (told) } {
                path.ground d="M0 0h80v80H0z" {}
                path.chequer d=(chequer()) {}
                g.spots { @for &(square, weight) in &ranked { (spot(square, weight / most)) } }
                @for line in [0, 7] {
                    text x="-4" y=(77 - 10 * line) { (line + 1) }
                    text x=(5 + 10 * line) y="86.5" { (char::from(b'a' + line)) }
                }
            }
            figcaption {
                (title)
                small { (words::count(total, noun)) }
                @if let Some(square) = busiest.first() { small { "most on " (square) } }
            }
        }
    }
}

fn name(square: usize) -> String {
    format!("{}{}", char::from(b'a' + square as u8 % 8), square / 8 + 1)
}

fn chequer() -> String {
    [10, 30, 50, 70].map(|at| format!("M{at} 0h10v80h-10zM0 {at}h80v10H0z")).concat()
}

/// Its area is in proportion to its share of the greatest weight.
fn spot(square: usize, share: f64) -> Markup {
    let radius = 4.8 * share.sqrt();
    html! {
        @if radius >= 0.3 {
            circle cx=(5 + square % 8 * 10) cy=(75 - square / 8 * 10) r=(format!("{radius:.1}"))
                opacity=(format!("{:.1}", 0.6 + 0.4 * share)) {}
        }
    }
}
