//! The browser's code and art, from inside the binary. A debug build reads them from `web/` instead, so that
//! an edit shows on reload.

use std::{
    collections::HashMap,
    sync::{Arc, LazyLock},
};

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

/// The modules of the page whose script is `js/{script}/main.js`. They are found once, not at each request.
pub fn modules_of(script: &str) -> &'static [String] {
    static MODULES: LazyLock<HashMap<String, Vec<String>>> = LazyLock::new(|| {
        let entries = Web::iter().filter(|path| path.ends_with("/main.js"));
        entries.map(|entry| (entry.to_string(), modules_needed_by(&entry))).collect()
    });
    MODULES.get(&format!("js/{script}/main.js")).map_or(&[], Vec::as_slice)
}

/// A module and all that it imports, however indirectly. The formatter ends each import with `from "path";`.
fn modules_needed_by(entry: &str) -> Vec<String> {
    let mut modules = vec![entry.to_owned()];
    let mut scanned = 0;
    while let Some(module) = modules.get(scanned).cloned() {
        let source = Web::get(&module).map(|file| file.data).unwrap_or_default();
        for line in String::from_utf8_lossy(&source).lines().filter(|line| line.starts_with(['i', '}'])) {
            let import = line.strip_suffix("\";").and_then(|line| line.rsplit_once(" from \""));
            modules.extend(
                import.map(|(_, path)| resolve(&module, path)).filter(|path| !modules.contains(path)),
            );
        }
        scanned += 1;
    }
    modules
}

fn resolve(importer: &str, relative: &str) -> String {
    let mut path: Vec<&str> = importer.split('/').collect();
    path.pop();
    for step in relative.split('/') {
        match step {
            "." => {}
            ".." => drop(path.pop()),
            name => path.push(name),
        }
    }
    path.join("/")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_page_preloads_its_indirect_imports_and_nothing_else() {
        let modules = modules_of("home");
        assert!(modules.iter().all(|module| Web::get(module).is_some()), "{modules:?}");
        assert!(modules.contains(&"js/board/geometry.js".into()));
        assert!(!modules.contains(&"js/types.js".into()) && !modules.contains(&"js/game/main.js".into()));
    }
}
