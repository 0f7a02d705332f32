//! The routes that the site answers with no game stored.

use axum::{Json, extract::State, http::header, response::IntoResponse};
use hpchess_site::answers::{lesson, pgn, position, puzzles, reply, rulesets};
use serde_json::Value;

use super::PGN_TYPE;
use crate::{
    http::{Reply, Shared, client::Client, extract::Body},
    limits,
    pool::Urgency,
    random,
    width::is_wide,
};

type Large<T> = Body<T, { limits::PGN_BYTES }>;

pub async fn lesson(Body(asked): Body<lesson::Question>) -> Reply<Json<lesson::Answer>> {
    Ok(Json(asked.answer()?))
}

pub async fn position(State(app): Shared, client: Client, Body(asked): Body<position::Question>) -> Reply {
    let plies = asked.plies();
    let (game, asked) = app.replay(client, plies, move || Ok((asked.game()?, asked))).await?;
    app.show(client, plies, is_wide(&game), move || Ok(Json(asked.answer(&game)).into_response())).await
}

pub async fn read_pgn(State(app): Shared, client: Client, Body(asked): Large<pgn::Read>) -> Reply {
    app.compute(client, move || Ok(Json(asked.answer()?).into_response())).await
}

pub async fn write_pgn(State(app): Shared, client: Client, Body(asked): Large<pgn::Write>) -> Reply {
    app.compute(client, move || Ok(([(header::CONTENT_TYPE, PGN_TYPE)], asked.answer()?).into_response()))
        .await
}

pub async fn defence(
    State(app): Shared,
    client: Client,
    Body(asked): Body<puzzles::Question>,
) -> Reply<Json<puzzles::Answer>> {
    let attempt = asked.checked()?;
    app.clients.searches.spend(client)?;
    Ok(Json(app.pool.run(Urgency::Hint, move |_, _| attempt.defence()).await??))
}

pub async fn reply(
    State(app): Shared,
    client: Client,
    Body(asked): Body<reply::Question>,
) -> Reply<Json<Value>> {
    let turn = app.replay(client, asked.moves.len(), || asked.checked(random::seed())).await?;
    app.clients.searches.spend(client)?;
    Ok(Json(app.pool.run(Urgency::Hint, |engine, stop| turn.answer(engine, stop)).await?))
}

pub async fn check_puzzles(State(app): Shared, client: Client, Body(set): Large<puzzles::Set>) -> Reply {
    app.compute(client, move || Ok(Json(set.flaws()?).into_response())).await
}

pub async fn read_ruleset(State(app): Shared, client: Client, Body(upload): Body<rulesets::Upload>) -> Reply {
    app.compute(client, move || Ok(Json(upload.answer()?).into_response())).await
}

pub async fn rulesets() -> Json<Value> {
    Json(rulesets::offered())
}

pub async fn keys() -> Json<Value> {
    Json(rulesets::keys())
}
