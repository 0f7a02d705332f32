//! A board with a spot on each square, whose size and depth of colour both show a count.

use hpchess_rules::Numbers;
use maud::{Markup, html};

use super::words;

/// Counts are by square, from a1 along the rank, and each is of a `noun`.
pub fn map(title: &str, noun: &str, counts: &[u64], board: &Numbers) -> Markup {
    let (files, ranks) = (board.files(), board.ranks());
    let (width, height) = (10 * files, 10 * ranks);
    let total: u64 = counts.iter().sum();
    let weights = counts.iter().take(64).map(|&count| count as f64).enumerate();
    let mut ranked: Vec<_> = weights.filter(|&(_, weight)| weight > 0.0).collect();
    ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
    let most = ranked.first().map_or(1.0, |&(_, weight)| weight);
    let busiest: Vec<_> = ranked.iter().take(3).map(|&(square, _)| name(square)).collect();
    let told = if ranked.is_empty() { "none".into() } else { format!("most on {}", busiest.join(", ")) };
    html! {
        figure {
            // Ranks count up from y = 80, so a small board only narrows the view.
            svg viewBox={ "-7 " (80 - height) " " (width + 7) " " (height + 8) } role="img" aria-label={ (title) ", " (noun) "s: " (told) } {
                path.ground d={ "M0 " (80 - height) "h" (width) "v" (height) "H0z" } {}
                path.chequer d=(chequer(files, ranks)) {}
                @for (class, squares) in [("wall", board.walls()), ("goal", board.goal())] {
                    @for at in squares {
                        rect class=(class) x=(10 * at.file()) y=(70 - 10 * at.rank()) width="10" height="10" {}
                    }
                }
                g.spots { @for &(square, weight) in &ranked { (spot(square, weight / most)) } }
                @for (file, rank) in [(0, 0), (files - 1, ranks - 1)] {
                    text x="-4" y=(77 - 10 * rank) { (rank + 1) }
                    text x=(5 + 10 * file) y="86.5" { (char::from(b'a' + file)) }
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

/// Stripes, which cancel where they cross.
fn chequer(files: u8, ranks: u8) -> String {
    let (width, height) = (10 * files, 10 * ranks);
    let columns =
        (1..files).step_by(2).map(|file| format!("M{} {}h10v{height}h-10z", 10 * file, 80 - height));
    columns.chain((0..ranks).step_by(2).map(|rank| format!("M0 {}h{width}v10H0z", 70 - 10 * rank))).collect()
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
