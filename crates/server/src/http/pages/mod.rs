//! The site's pages. Each is a shell that its script in `web/js` brings to life.

mod analysis;
mod design;
mod editor;
mod game;
mod home;
mod layout;
mod learn;
mod puzzles;
pub mod refused;
mod rules;

use std::sync::Arc;

use axum::{
    Router,
    extract::Request,
    http::StatusCode,
    middleware,
    response::{IntoResponse, Response},
    routing::get,
};
use layout::Page;
use maud::html;

use super::{App, assets};

pub fn routes(app: &Arc<App>) -> Router<Arc<App>> {
    Router::new()
        .route("/", get(home::page))
        .route("/learn", get(learn::page))
        .route("/puzzles", get(puzzles::page))
        .route("/analysis", get(analysis::page))
        .route("/editor", get(editor::page))
        .route("/design", get(design::page))
        .route("/rules", get(rules::page))
        .route("/game/{id}", get(game::page))
        .fallback(async || {
            problem(StatusCode::NOT_FOUND, "There is no such page", "The link may be cut short or mistyped.")
        })
        .layer(middleware::map_response_with_state(app.clone(), layout::finish))
        .layer(middleware::map_request(async |request: Request| {
            assets::refresh();
            request
        }))
}

fn problem(status: StatusCode, title: &str, advice: &str) -> Response {
    let body = html! {
        section.problem {
            h1 { (title) }
            p { (advice) }
            a.button.primary href="/" { "Start a game" }
        }
    };
    (status, Page { title, styles: &[], script: None, body }).into_response()
}
