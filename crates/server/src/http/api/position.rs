//! The rules, with no game stored.

use axum::{
    Json,
    extract::State,
    response::{IntoResponse, Response},
};
use serde::{Deserialize, Serialize};

use crate::{
    error::Result,
    http::{Shared, clients::Client, extract::Body},
    setup::Setup,
    view::{PlayedMove, PositionView, RulesetView},
};

#[derive(Deserialize)]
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

#[derive(Serialize)]
struct Answer {
    ruleset: RulesetView,
    position: PositionView,
    history: Vec<PlayedMove>,
}

pub async fn show(State(app): Shared, client: Client, Body(question): Body<Question>) -> Result<Response> {
    app.replay(client, question.moves.len(), move || {
        let game = question.setup.game_after(&question.moves)?;
        let position = if question.swap_turn { game.position().swap_turn() } else { *game.position() };
        let history_from = question.history_from.unwrap_or(game.moves().len().saturating_sub(1));
        let answer = Answer {
            ruleset: RulesetView::new(game.ruleset()),
            position: PositionView::new(&position, game.outcome()),
            history: PlayedMove::list(&game, history_from, &[]),
        };
        Ok(Json(answer).into_response())
    })
    .await
}
