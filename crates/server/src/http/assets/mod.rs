//! The browser's code and art. Pages load them from `/assets/VERSION/`, where they may be cached for good, and
//! an upgrade cannot mix old modules with new. Plain `/assets/` has the same files, checked at each use.

mod edition;

use std::sync::Arc;

use axum::{
    Router,
    extract::{Path, rejection::PathRejection},
    http::{HeaderMap, StatusCode, header},
    response::{IntoResponse, Response},
    routing::get,
};
pub use edition::refresh;
use edition::{Asset, current};
use hpchess_site::error::{Code, Result};

use super::{App, headers};
use crate::http::Reply;

pub const PREFIX: &str = "/assets/";
const FOR_GOOD: &str = "max-age=31536000, immutable";
const UNTIL_CHANGED: &str = "no-cache";

pub fn routes() -> Router<Arc<App>> {
    Router::new().route("/assets/{*path}", get(asset))
}

pub fn version() -> String {
    current().version.clone()
}

async fn asset(path: Result<Path<String>, PathRejection>, request: HeaderMap) -> Reply {
    let missing = || Code::NotFound.because("there is no such file");
    let Path(path) = path.map_err(|_| missing())?;
    let versioned = path.split_once('/').filter(|(first, _)| edition::is_version(first));
    if versioned.is_none() {
        refresh();
    }
    let edition = current();
    let (path, caching) = match versioned {
        None => (path.as_str(), UNTIL_CHANGED),
        Some((version, path)) if version == edition.version => (path, FOR_GOOD),
        Some((_, path)) if path.starts_with("js/") || path.starts_with("css/") => {
            return Err(Code::NotFound
                .because("that file belongs to another version: reload the page")
                .into());
        }
        // A page that was open during an upgrade may yet need a piece that it has not shown.
        Some((_, path)) => (path, UNTIL_CHANGED),
    };
    Ok(answer(edition.files.get(path).ok_or_else(missing)?, caching, &request))
}

fn answer(file: &Asset, caching: &str, request: &HeaderMap) -> Response {
    let caching = [
        (header::ETAG, file.tag.as_str()),
        (header::CACHE_CONTROL, caching),
        (header::VARY, "accept-encoding"),
    ];
    if headers::already_has(request, &file.tag) {
        return (StatusCode::NOT_MODIFIED, caching).into_response();
    }
    let media_type = [(header::CONTENT_TYPE, file.media_type.as_str())];
    if headers::accepts_gzip(request) {
        (caching, media_type, [(header::CONTENT_ENCODING, "gzip")], file.gzipped()).into_response()
    } else {
        (caching, media_type, file.bytes.clone()).into_response()
    }
}
