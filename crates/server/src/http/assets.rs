//! The browser's code and art, from inside the binary. A debug build reads them from `web/` instead, so that
//! an edit shows on reload.

use std::sync::Arc;

use axum::{
    Router,
    extract::Path,
    http::{HeaderMap, StatusCode, header},
    response::{IntoResponse, Response},
    routing::get,
};

use super::App;
use crate::error::{Code, Result};

#[derive(rust_embed::Embed)]
#[folder = "web"]
struct Web;

pub fn routes() -> Router<Arc<App>> {
    Router::new().route("/assets/{*path}", get(asset))
}

async fn asset(Path(path): Path<String>, request: HeaderMap) -> Result<Response> {
    let file = Web::get(&path).ok_or_else(|| Code::NotFound.because("there is no such file"))?;
    // Weak, because the bytes that are sent depend on compression.
    let tag = format!("W/\"{}\"", hex::encode(&file.metadata.sha256_hash()[..12]));
    let is_current = request.get(header::IF_NONE_MATCH).is_some_and(|known| *known == tag);
    // Checked at each use, so that an upgrade never mixes old modules with new.
    let caching = [(header::ETAG, tag), (header::CACHE_CONTROL, "no-cache".into())];
    if is_current {
        return Ok((StatusCode::NOT_MODIFIED, caching).into_response());
    }
    Ok((caching, [(header::CONTENT_TYPE, file.metadata.mimetype().to_owned())], file.data).into_response())
}
