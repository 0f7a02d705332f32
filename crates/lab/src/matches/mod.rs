//! Two players against each other, in pairs of games, with our rules as the referee.

mod book;
mod entrant;
mod files;
mod forfeit;
mod limit;
mod openings;
mod record;
mod referee;
mod reference;
mod runner;
mod seat;
mod standings;
mod summary;
mod terms;
mod uci;

pub use book::Book;
pub use entrant::{Entrant, Kind};
pub use limit::{Limit, TimeControl};
pub use reference::Reference;
pub use runner::Match;
pub use standings::Standings;
pub use terms::Terms;

/// Text from an engine, cut short and made fit for one line of a terminal or a tag.
fn excerpt(text: &str) -> String {
    const LENGTH: usize = 300;
    let plain: String = text.chars().take(LENGTH).map(|c| if c.is_control() { ' ' } else { c }).collect();
    plain.split_whitespace().collect::<Vec<_>>().join(" ")
}
