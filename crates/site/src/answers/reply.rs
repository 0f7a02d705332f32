//! The engine's move in a game that nobody keeps, such as an embed's.

use hpchess_engine::{Engine, Request, StopHandle};
use hpchess_rules::Game;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{
    error::{Result, unless_over},
    limits,
    setup::{Setup, within},
    table::{Skill, UNTIMED_THINKING},
};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Question {
    #[serde(flatten)]
    setup: Setup,
    #[serde(default)]
    pub moves: Vec<String>,
    level: Option<i64>,
    elo: Option<u64>,
    seed: Option<u64>,
    /// In place of a time, so that the answer is the same on any machine.
    nodes: Option<u64>,
}

/// A question that has been checked, and will take a search to answer.
#[derive(Debug)]
pub struct Turn {
    pub game: Game,
    request: Request,
}

impl Question {
    /// `seed` serves if the question has none.
    pub fn checked(self, seed: u64) -> Result<Turn> {
        let request = Request::default()
            .strength(Skill::asked(self.level, self.elo)?.into())
            .seed(self.seed.unwrap_or(seed));
        let request = match self.nodes {
            Some(nodes) => request.nodes(within("nodes", nodes, 1..=limits::REVIEW_NODES_A_MOVE)?),
            None => request.movetime(UNTIMED_THINKING),
        };
        let game = self.setup.game_after(&self.moves)?;
        unless_over(game.outcome())?;
        Ok(Turn { game, request })
    }
}

impl Turn {
    pub fn answer(self, engine: &mut Engine, stop: StopHandle) -> Value {
        let analysis = engine.search(&self.game, &self.request.stop(stop)).expect("the game goes on");
        let mv = analysis.best_move();
        json!({ "uci": mv.to_string(), "san": self.game.position().san(mv), "nodes": analysis.nodes() })
    }
}
