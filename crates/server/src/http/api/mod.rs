//! The JSON API, under `/api`.

mod analysis;
mod balance;
mod games;
mod lesson;
mod pgn;
mod pictures;
mod position;
mod puzzles;
mod rulesets;
mod seats;
mod stream;

use std::sync::Arc;

use axum::{
    Router, middleware,
    routing::{get, post},
};
pub use stream::STREAM_TYPE;

use super::{App, socket, transfer};
use crate::error::Code;

const PGN_TYPE: &str = "application/x-chess-pgn; charset=utf-8";

pub fn routes(app: &Arc<App>) -> Router<Arc<App>> {
    Router::new()
        .route("/games", post(games::create).get(games::list))
        .route("/games/{id}/moves", post(games::play))
        .route("/games/{id}/actions", post(games::act))
        .route("/games/{id}/join", post(seats::join))
        .route("/games/{id}/socket", get(socket::upgrade))
        .merge(questions().route_layer(middleware::from_fn_with_state(app.clone(), transfer::weigh)))
        .method_not_allowed_fallback(async || {
            Code::WrongMethod.because("this route does not take that method")
        })
        .fallback(async || Code::NotFound.because("there is no such route"))
}

/// The routes that change no game.
fn questions() -> Router<Arc<App>> {
    pictures::routes()
        .route("/games/{id}", get(games::show))
        .route("/games/{id}/pgn", get(games::pgn))
        .route("/games/{id}/hint", post(games::hint))
        .route("/games/{id}/links", get(seats::links))
        .route("/lesson", post(lesson::judge))
        .route("/position", post(position::show))
        .route("/analysis", post(analysis::analyse))
        .route("/review", post(analysis::review))
        .route("/balance", post(balance::test))
        .route("/balance/{id}/{file}", get(balance::file))
        .route("/defence", post(puzzles::defence))
        .route("/puzzles/check", post(puzzles::check))
        .route("/pgn/read", post(pgn::read))
        .route("/pgn/write", post(pgn::write))
        .route("/rulesets", get(rulesets::list))
        .route("/rulesets/keys", get(rulesets::keys))
        .route("/rulesets/read", post(rulesets::read))
}
