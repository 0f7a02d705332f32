//! Answers that are sent while they are made.

use std::convert::Infallible;

use axum::{
    body::Body,
    http::{HeaderName, header},
    response::{IntoResponse, Response},
};
use futures_util::{Stream, StreamExt};
use hpchess_site::error::Result;
use serde::Serialize;

use crate::http::App;

pub const STREAM_TYPE: &str = "application/x-ndjson";
/// Keeps nginx from holding the parts back.
pub const UNBUFFERED: [(HeaderName, &str); 1] = [(HeaderName::from_static("x-accel-buffering"), "no")];

/// One JSON object a line. An error after the first byte can no longer be a status, so it is the last line.
pub fn json_lines<T: Serialize>(
    app: &App,
    items: impl Stream<Item = Result<T>> + Send + 'static,
) -> Response {
    let lines = items.take_until(app.closing.clone().cancelled_owned()).map(|item| {
        let json =
            item.map_or_else(|error| serde_json::to_string(&error), |item| serde_json::to_string(&item));
        Ok::<_, Infallible>(json.expect("every key in a view is text") + "\n")
    });
    ([(header::CONTENT_TYPE, STREAM_TYPE)], UNBUFFERED, Body::from_stream(lines)).into_response()
}
