//! Why a try at a puzzle fails.

use axum::{Json, extract::State};
use hpchess_lab::puzzles::{MAX_MOVES, Prover};
use serde::{Deserialize, Serialize};

use crate::{
    error::{Code, Result, unless_over},
    http::{Shared, clients::Client, extract::Body},
    limits,
    pool::Urgency,
    setup::{Setup, within},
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
    client: Client,
    Body(Question { setup, win_in }): Body<Question>,
) -> Result<Json<Answer>> {
    let win_in = within("win_in", win_in.into(), 0..=MAX_MOVES - 1)?;
    let position = *setup.game()?.position();
    unless_over(position.outcome())?;
    app.clients.searches.spend(client)?;
    let proof =
        app.pool.run(Urgency::Hint, move |_, _| Prover::new(limits::PROOF_NODES).defence(&position, win_in));
    let defence = proof.await?.map_err(|why| Code::TooLarge.because(why))?;
    Ok(Json(Answer { defence: defence.map(|mv| PlayedMove::new(&position, mv)) }))
}
