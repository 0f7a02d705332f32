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

use std::sync::Arc;

pub use analysis::STREAM_TYPE;
use axum::{
    Router,
    routing::{get, post},
};

use super::{App, socket};
use crate::error::Code;

pub fn routes() -> Router<Arc<App>> {
    Router::new()
        .route("/games", post(games::create).get(games::list))
        .route("/games/{id}", get(games::show))
        .route("/games/{id}/pgn", get(games::pgn))
        .route("/games/{id}/moves", post(games::play))
        .route("/games/{id}/actions", post(games::act))
        .route("/games/{id}/hint", post(games::hint))
        .route("/games/{id}/join", post(seats::join))
        .route("/games/{id}/links", get(seats::links))
        .route("/games/{id}/socket", get(socket::upgrade))
        .route("/lesson", post(lesson::judge))
        .route("/position", post(position::show))
        .route("/analysis", post(analysis::analyse))
        .route("/review", post(analysis::review))
        .route("/balance", post(balance::test))
        .route("/balance/{id}/{file}", get(balance::file))
        .merge(pictures::routes())
        .route("/defence", post(puzzles::defence))
        .route("/pgn/read", post(pgn::read))
        .route("/pgn/write", post(pgn::write))
        .route("/rulesets", get(position::rulesets))
        .route("/rulesets/read", post(rulesets::read))
        .method_not_allowed_fallback(async || {
            Code::WrongMethod.because("this route does not take that method")
        })
        .fallback(async || Code::NotFound.because("there is no such route"))
}
