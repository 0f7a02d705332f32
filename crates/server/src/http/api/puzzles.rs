//! Why a try at a puzzle fails.

use axum::{Extension, Json, extract::State};
use hpchess_lab::puzzles::{MAX_MOVES, Prover};
use serde::{Deserialize, Serialize};

use crate::{
    error::{Code, Result},
    http::{Shared, clients::Client, extract::Body},
    limits,
    pool::Urgency,
    setup::Setup,
    view::PlayedMove,
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Question {
    #[serde(flatten)]
    setup: Setup,
    /// The moves that the other side has left to win in.
    win_in: u32,
}

#[derive(Serialize)]
pub struct Answer {
    defence: Option<PlayedMove>,
}

pub async fn defence(
    State(app): Shared,
    Extension(client): Extension<Client>,
    Body(Question { setup, win_in }): Body<Question>,
) -> Result<Json<Answer>> {
    if win_in >= MAX_MOVES {
        return Err(Code::BadRequest.because(format!("win_in: it must be from 0 to {}", MAX_MOVES - 1)));
    }
    let position = *setup.game()?.position();
    if let Some(outcome) = position.outcome() {
        return Err(Code::GameOver.because(format!("the game is over: {outcome}")));
    }
    app.clients.searches.spend(client)?;
    let proof = app
        .pool
        .run(Urgency::Advice, move |_, _| Prover::new(limits::PROOF_NODES).defence(&position, win_in));
    let defence = proof.await?.map_err(|why| Code::TooLarge.because(why))?;
    Ok(Json(Answer { defence: defence.map(|mv| PlayedMove::new(&position, mv)) }))
}
