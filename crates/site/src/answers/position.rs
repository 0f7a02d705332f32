//! The rules, with no game stored.

use hpchess_rules::Game;
use serde::{Deserialize, Serialize};

use crate::{
    error::Result,
    setup::Setup,
    view::{PlayedMove, PositionView, RulesetView},
};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Question {
    #[serde(flatten)]
    setup: Setup,
    #[serde(default)]
    moves: Vec<String>,
    /// By default, the history holds only the last move.
    history_from: Option<usize>,
    /// Answer as if the side to move had passed: for premoves and threats.
    #[serde(default)]
    swap_turn: bool,
}

#[derive(Debug, Serialize)]
pub struct Answer {
    ruleset: RulesetView,
    position: PositionView,
    history: Vec<PlayedMove>,
}

impl Question {
    pub fn plies(&self) -> usize {
        self.moves.len()
    }

    pub fn game(&self) -> Result<Game> {
        self.setup.game_after(&self.moves)
    }

    /// Of its own [`game`](Question::game).
    pub fn answer(&self, game: &Game) -> Answer {
        let position = if self.swap_turn { game.position().swap_turn() } else { *game.position() };
        let history_from = self.history_from.unwrap_or(game.moves().len().saturating_sub(1));
        Answer {
            ruleset: RulesetView::new(game.ruleset()),
            position: PositionView::new(&position, game.outcome()),
            history: PlayedMove::list(game, history_from, &[]),
        }
    }
}
