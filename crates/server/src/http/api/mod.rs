//! The JSON API, under `/api`.

mod analysis;
mod balance;
mod games;
mod handover;
mod pictures;
mod questions;
mod seats;
mod stream;

use std::sync::Arc;

use axum::{
    Router, middleware,
    routing::{get, post},
};
use hpchess_site::{answers::pgn::MEDIA_TYPE as PGN_TYPE, error::Code};
pub use stream::STREAM_TYPE;

use super::{App, Refusal, socket, transfer};

pub fn routes(app: &Arc<App>) -> Router<Arc<App>> {
    Router::new()
        .route("/games", post(games::create).get(games::list))
        .route("/games/{id}/moves", post(games::play))
        .route("/games/{id}/actions", post(games::act))
        .route("/games/{id}/join", post(seats::join))
        .route("/games/{id}/socket", get(socket::upgrade))
        .merge(unchanging().route_layer(middleware::from_fn_with_state(app.clone(), transfer::weigh)))
        .method_not_allowed_fallback(async || {
            Refusal(Code::WrongMethod.because("this route does not take that method"))
        })
        .fallback(async || Refusal(Code::NotFound.because("there is no such route")))
}

/// The routes that change no game.
fn unchanging() -> Router<Arc<App>> {
    pictures::routes()
        .route("/games/{id}", get(games::show))
        .route("/games/{id}/pgn", get(games::pgn))
        .route("/games/{id}/hint", post(games::hint))
        .route("/games/{id}/links", get(seats::links))
        .route("/challenges", get(games::challenges))
        .route("/handover", post(handover::give).get(handover::take))
        .route("/lesson", post(questions::lesson))
        .route("/position", post(questions::position))
        .route("/analysis", post(analysis::analyse))
        .route("/reply", post(questions::reply))
        .route("/review", post(analysis::review))
        .route("/balance", post(balance::test))
        .route("/balance/{id}/{file}", get(balance::file))
        .route("/sweep", post(balance::sweep))
        .route("/sweep/{id}/{file}", get(balance::file))
        .route("/defence", post(questions::defence))
        .route("/puzzles/check", post(questions::check_puzzles))
        .route("/pgn/read", post(questions::read_pgn))
        .route("/pgn/write", post(questions::write_pgn))
        .route("/rulesets", get(questions::rulesets))
        .route("/rulesets/keys", get(questions::keys))
        .route("/rulesets/read", post(questions::read_ruleset))
}
