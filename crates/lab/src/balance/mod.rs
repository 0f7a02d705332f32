//! What self-play games say about a design.

mod comparison;
mod report;

pub use comparison::*;
use hpchess_rules::{Color, Game, GameResult};
pub use report::*;

use crate::selfplay::{Plan, Played, Series, Shard};

/// Takes a run's games in order of number, in memory that does not grow with them.
#[derive(Debug)]
pub struct Tally(Report);

impl Tally {
    pub fn new(plan: &Plan, shard: Shard) -> Tally {
        let Plan { ref ruleset, games, nodes, seed, opening_plies, max_plies, skill_pairs } = *plan;
        let (name, ruleset, shard) = (ruleset.name().into(), ruleset.to_inline_toml(), shard.to_string());
        let setup = Setup { name, ruleset, games, nodes, seed, opening_plies, max_plies, skill_pairs, shard };
        Tally(Report { format: Report::FORMAT, setup, ..Report::default() })
    }

    pub fn add(&mut self, series: Series, played: &Played) {
        if series == Series::Even {
            self.0.games += 1;
            *match played.game.result() {
                GameResult::Win(Color::White) => &mut self.0.white_wins,
                GameResult::Win(Color::Black) => &mut self.0.black_wins,
                GameResult::Draw => &mut self.0.draws,
                GameResult::Undecided => &mut self.0.unfinished,
            } += 1;
        }
    }

    pub fn report(self) -> Report {
        self.0
    }
}

/// Draws a game after some of its moves, as SVG that can stand many times in one page.
pub type Diagram<'a> = &'a dyn Fn(&Game, usize) -> String;

impl Report {
    pub fn summary(&self) -> String {
        format!("{self:?}")
    }

    pub fn to_html(&self, _diagram: Diagram<'_>) -> String {
        self.summary()
    }
}
