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

/// All that these modules import, however indirectly.
pub fn imports_of(entries: &[&str]) -> Vec<&'static str> {
    static IMPORTS: LazyLock<HashMap<String, Vec<String>>> = LazyLock::new(|| {
        let modules = Web::iter().filter(|path| path.ends_with(".js"));
        modules.map(|module| (module.to_string(), direct_imports(&module))).collect()
    });
    let (mut found, mut unscanned) = (Vec::new(), entries.to_vec());
    while let Some(module) = unscanned.pop() {
        for import in IMPORTS.get(module).into_iter().flatten().map(String::as_str) {
            if !found.contains(&import) {
                found.push(import);
                unscanned.push(import);
            }
        }
    }
    found
}

/// The formatter ends each import with `"path";`, on a line that begins with `import` or `} from`.
fn direct_imports(module: &str) -> Vec<String> {
    let source = Web::get(module).map(|file| file.data).unwrap_or_default();
    let source = String::from_utf8_lossy(&source);
    let lines = source.lines().filter(|line| line.starts_with("import ") || line.starts_with("} from "));
    lines.filter_map(|line| Some(resolve(module, line.strip_suffix("\";")?.rsplit_once('"')?.1))).collect()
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
        let modules = imports_of(&["js/home/main.js"]);
        assert!(modules.iter().all(|module| Web::get(module).is_some()), "{modules:?}");
        assert!(modules.contains(&"js/board/geometry.js"));
        assert!(!modules.contains(&"js/types.js") && !modules.contains(&"js/game/main.js"));
    }
}
